#!/usr/bin/env bash
# Usage: installed.sh WAY BUILD_FOLDER CONFIG
# Installs a build, moves the install, and builds the games against it in one way: find_package, archive, pkg_config or
# bare. CXXFLAGS are those of the build, for its sanitizers; the games are unoptimised, whatever the build is.
source "$(dirname "$0")/common.sh"
way=$1 build=$2 config=$3
read -ra flags <<<"${CXXFLAGS:-} -Wall -Wextra -Werror"

if [[ $way == archive ]]; then
    cpack --config "$build/CPackConfig.cmake" -C "$config" -B packed
    mkdir first
    tar -xzf packed/keel-*.tar.gz -C first --strip-components=1
    rm -r packed
else
    cmake --install "$build" --config "$config" --prefix first >/dev/null
fi
prefix="$scratch/moved here"
[[ $way != pkg_config ]] || prefix=$scratch/moved # The shell would split pkg-config's answer at a space.
mv first "$prefix"
libraries=$(dirname "$(find "$prefix" -name 'libkeel.*' -print -quit)")
! grep -rIlF -e "$build" -e "${here%/tests/package}/" "$prefix" || fail "those files name the checkout or the build"

has() { compgen -G "$libraries/libkeel_$1.*" >/dev/null; }

# With Keel's own dependencies hidden.
by_cmake() {
    build_game "${flags[*]} $1" -DWAY=installed -DCMAKE_PREFIX_PATH="$prefix" \
        -DCMAKE_DISABLE_FIND_PACKAGE_{Eigen3,fmt,nlohmann_json,CLI11}=ON
    ! has io || build/level
}

with_find_package() {
    by_cmake "-fno-exceptions -fno-rtti"
    if has c; then
        cmake --log-level=WARNING -S c_game -B c_build -DCMAKE_C_FLAGS="${flags[*]}" -DCMAKE_PREFIX_PATH="$prefix"
        cmake --build c_build
        c_build/game
    fi
}

with_archive() {
    by_cmake "-fexceptions -frtti"
    [[ -z ${KEEL_HAS_COMMAND:-} ]] || "$prefix/bin/keel" --help | grep replay
}

# by_pkg_config PACKAGE COMPILER ARGUMENT...
by_pkg_config() {
    local answer
    answer=$(PKG_CONFIG_LIBDIR=$libraries/pkgconfig pkg-config --cflags --libs "$1")
    # shellcheck disable=SC2086
    "${@:2}" "${flags[@]}" $answer -Wl,-rpath,"$libraries" -o program
    ./program
}

with_pkg_config() {
    by_pkg_config keel "$CXX" -std=c++20 game/main.cpp
    ! has io || by_pkg_config keel-io "$CXX" -std=c++20 game/level.cpp
    ! has c || by_pkg_config keel-c "$CC" -std=c99 c_game/main.c
}

by_hand() {
    "$CXX" -std=c++20 "${flags[@]}" "$@" -I"$prefix/include" game/main.cpp -L"$libraries" -lkeel -pthread \
        -Wl,-rpath,"$libraries" -o program
}

with_bare() {
    by_hand -g -fno-exceptions
    ./program
    # libstdc++'s debug mode changes the layout of containers, so such a game must not link.
    if [[ $("$CXX" "${flags[@]}" -E -dM -x c++ -include version /dev/null) == *__GLIBCXX__* ]]; then
        ! by_hand -D_GLIBCXX_DEBUG 2>errors || fail "a game with _GLIBCXX_DEBUG linked to a Keel without it"
        grep -m 1 'abi:_GLIBCXX_DEBUG' errors || fail "the error does not name the mismatch: $(<errors)"
    fi
}

"with_$way"
