#!/usr/bin/env bash
# Shows that the checks of layout, comments, fused instructions, AVX2 symbols, exports and lint accept sound code and
# refuse each fault.
set -euo pipefail
scripts=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expect WORDS COMMAND...: it must fail and print the words or, if they are "sound", succeed.
expect() {
    local output status=0
    output=$("${@:2}" 2>&1) || status=$?
    if [[ $1 == sound && $status == 0 ]] || [[ $1 != sound && $status != 0 && $output == *"$1"* ]]; then
        return
    fi
    echo "expected '$1' from: ${*:2}"$'\n'"but it gave status $status and: $output"
    exit 1
}

# layout FILE CODE
layout() {
    rm -rf tree
    mkdir -p tree/include tree/src "tree/${1%/*}"
    echo "$2" >"tree/$1"
    "$scripts/check_layout.sh" tree
}

expect sound layout src/world/a.cpp '#include "dynamics/b.hpp"  // not std::min()'
expect sound layout src/io/a.cpp '#include "math/b.hpp"'
expect 'may not depend on world/' layout src/dynamics/joints/a.cpp '#include "world/b.hpp"'
expect 'may not depend on soft/' layout src/fluid/a.cpp '#include <soft/b.hpp>'
expect 'may not depend on geometry/' layout src/io/a.cpp '#include "geometry/b.hpp"'
expect 'may not depend on io/' layout src/world/a.cpp '#include "io/b.hpp"'
expect 'path from src/' layout src/core/a.cpp '#include "core/../world/b.hpp"'
expect 'no place in the order' layout src/misc/a.cpp 'int a;'
expect 'inline arithmetic' layout src/world/a.cpp '#include <keel/keel.hpp>'
expect 'inline arithmetic' layout include/keel/a.hpp '#include <keel/math.hpp>'
expect 'fenced' layout src/world/a.cpp '#include <Eigen/Core>'
expect sound layout include/keel/eigen.hpp '#include <Eigen/Core>'
expect 'a public header' layout include/keel/a.hpp '#include <Eigen/Core>'
expect 'opt in' layout include/keel/keel.hpp '#include <keel/eigen.hpp>'
expect 'inline arithmetic' layout src/io/a.cpp '#include <keel/eigen.hpp>'
expect 'uses std::max' layout src/world/a.cpp 'float a = std::max<float>(1, 2);'
expect 'a public header' layout include/keel/a.hpp '#include <fmt/core.h>'
expect sound layout include/keel/a.h '#include <stdint.h>'
expect 'a public header' layout include/keel/a.h '#include <unistd.h>'
expect 'a C header' layout include/keel/a.h '#include <cstdint>'
expect 'a C header' layout include/keel/a.h '#include <keel/world.hpp>'
expect 'may not depend on world/' layout src/c/a.c '#include "world/b.hpp"'
expect 'a public header' layout include/keel/a.hpp '#include "core/base.hpp"'

# manual CODE [FIRST_LINE]
manual() {
    rm -rf tree
    mkdir -p tree/include/keel
    cp "$scripts/../Doxyfile" tree
    printf '%s\n' "${2-/// @file}" '' '/// Keel.' 'namespace keel {' "$1" '}' >tree/include/keel/a.hpp
    "$scripts/check_manual.sh" tree
}

expect sound manual $'/// A size.\nstruct Size {\nfloat width;  ///< m\n};'
expect 'Member width (variable)' manual $'/// A size.\nstruct Size {\nfloat width;\n};'
expect 'Compound keel::Size is not documented' manual $'struct Size {\nfloat width;  ///< m\n};'
expect 'Member area() (function)' manual 'KEEL_API float area();'
expect 'enumerator Left' manual $'/// A side.\nenum class Side { Left };'
expect "argument 'depth'" manual $'/// @param depth m\nvoid dig(float width);'
expect 'no @file' manual '' ''

# fused OBJDUMP EXPRESSION COMPILER...
fused() {
    echo "float f(float a, float b, float c) { return $2; }" | "${@:3}" -O2 -x c++ -c - -o fused.o
    "$scripts/check_fused.sh" "$1" fused.o
}

for compiler in g++ clang++; do
    host=("$compiler" -march=haswell -ffast-math)
    expect sound fused objdump 'a * b + c' "$compiler" -march=haswell -ffp-contract=off
    expect 'fused instruction' fused objdump 'a * b + c' "${host[@]}"
    expect 'estimating instruction' fused objdump '1 / __builtin_sqrtf(a)' "${host[@]}"
    expect 'call to libm' fused objdump 'a * __builtin_sinf(b)' "$compiler"
    expect 'no arithmetic' fused objdump 'a' "$compiler"
done
expect sound fused aarch64-linux-gnu-objdump 'a * b + c' aarch64-linux-gnu-g++ -ffp-contract=off
expect 'fused instruction' fused aarch64-linux-gnu-objdump 'a * b + c' aarch64-linux-gnu-g++

# avx2 COMPILER NAMESPACE [CODE]
avx2() {
    echo "namespace $2 { inline float half(float a) { return a / 2; } } float f(float a) { return $2::half(a); } ${3:-}" |
        "$1" -mavx2 -x c++ -c - -o kernel_avx2.cpp.o
    "$scripts/check_avx2.sh" .
}

expect 'no AVX2 object' "$scripts/check_avx2.sh" .
for compiler in g++ clang++; do
    expect sound avx2 "$compiler" avx2
    expect 'is shared' avx2 "$compiler" common
    expect 'at start-up' avx2 "$compiler" avx2 'float early = f(1);'
done

# exports CODE: beside a sound function, in a library whose header names only `area` and `volume`.
exports() {
    rm -rf tree
    mkdir -p tree/include tree/keel.dir
    echo 'namespace keel { namespace detail {} int area(); int volume(); }  // secret' >tree/include/a.hpp
    echo "#define API __attribute__((visibility(\"default\")))"$'\n'"namespace keel { API int area() { return 1; } } $1" |
        g++ -fPIC -fvisibility=hidden -x c++ -c - -o tree/keel.dir/a.o
    g++ -shared tree/keel.dir/a.o -o tree/libkeel.so
    "$scripts/check_exports.sh" tree/include tree
}

expect 'no shared library' "$scripts/check_exports.sh" . .
expect sound exports 'namespace keel::detail { int volume() { return 1; } }'
expect 'exports keel::detail::volume' exports 'namespace keel::detail { API int volume() { return 1; } }'
expect 'exports keel::secret' exports 'namespace keel { API int secret() { return 1; } }'
expect 'exports volume' exports 'API int volume() { return 1; }'
expect 'hides keel::volume' exports 'namespace keel { int volume() { return 1; } }'

# tidy CODE [LISTED_FILE]: the code is the second source of a unity build.
tidy() {
    mkdir -p src/math build
    cp "$scripts/../.clang-tidy" .
    touch src/math/{lanes.hpp,a.cpp}
    echo "$1" >src/math/b.cpp
    printf '#include "%s"\n' "$PWD"/src/math/{a,b}.cpp >build/unity.cxx
    printf '[{\n"directory": "%s",\n"command": "c++ -c build/unity.cxx",\n"file": "%s"\n}]\n' \
        "$PWD" "$PWD/build/unity.cxx" >build/compile_commands.json
    "$scripts/check_tidy.sh" build 1 <<<"${2:-src/math/b.cpp}"
}

expect sound tidy 'int* pointer = nullptr;'
expect 'b.cpp:1:16: error: use nullptr' tidy 'int* pointer = 0;'
expect 'no target builds it' tidy '' src/math/c.cpp
expect 'no target builds it' tidy '' src/math/c.c
