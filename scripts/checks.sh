# shellcheck shell=bash
# For ./run: the parts of `./run check`. They share their presets, so each build is made once.

parts=(format layout manual guards warnings fused avx2 hashes shared subproject sanitize threads tidy)
slow_parts=(long windows newest) # Only under --all, or by name.

code_files() { find include src tests bench examples -name '*.[ch]pp' -o -name '*.[ch]' | sort; }

need_x86_64() { [[ $(uname -sm) == "Linux x86_64" ]] || fail "this check runs on x86-64 Linux only"; }
need_cross_compiler() { need_programs aarch64-linux-gnu-g++:g++-aarch64-linux-gnu; }

need_wasm_compiler() {
    need_programs clang++:clang wasm-ld:lld llvm-ar:llvm
    need_libraries wasi-libc libc++-dev-wasm32 libclang-rt-dev-wasm32
}

# build_variant PRESET TARGET...: for the presets that build the library another way.
build_variant() {
    need_x86_64
    need_build_tools
    # Whatever the targets, so that a later part does not configure the preset otherwise and build it again.
    need_libraries nlohmann-json3-dev libcli11-dev
    case $1 in
        gcc-*) need_programs g++ ;;
        clang-*) need_programs clang++:clang ;;
        aarch64) need_cross_compiler ;;
        wasm) need_wasm_compiler ;;
        windows) need_programs x86_64-w64-mingw32-g++-posix:g++-mingw-w64-x86-64-posix ;;
    esac
    configure "$1"
    build "$@"
}

test_sanitized() {
    need_programs clang++:clang
    need_libraries libclang-rt-dev
    configure_whole "$1"
    build "$1"
    # Before LLVM 18, the sanitizers crash at random under the wider address randomisation of recent kernels.
    local fixed_addresses=(setarch --addr-no-randomize)
    "${fixed_addresses[@]}" true 2>/dev/null || fixed_addresses=(env)
    "${fixed_addresses[@]}" ctest --preset "$1" --parallel "$jobs"
}

check_format() {
    need_programs clang-format
    code_files | xargs -d '\n' clang-format --dry-run --Werror
}

check_layout() { scripts/check_layout.sh .; }

check_manual() {
    need_programs doxygen
    scripts/check_manual.sh .
}

check_guards() {
    need_x86_64
    need_programs g++ clang++:clang clang-tidy doxygen
    need_cross_compiler
    need_wasm_compiler
    scripts/check_guards.sh
}

check_warnings() {
    build_variant gcc-host keel keel_io
    build_variant clang-host keel keel_io
}

check_fused() {
    check_warnings
    build_variant aarch64 keel
    scripts/check_fused.sh objdump build/{gcc,clang}-host/src/{libkeel.a,io/libkeel_io.a}
    scripts/check_fused.sh aarch64-linux-gnu-objdump build/aarch64/src/libkeel.a
}

check_avx2() {
    local preset
    for preset in {gcc,clang}-{host,debug}; do
        build_variant "$preset" keel
        scripts/check_avx2.sh "build/$preset/src"
    done
}

check_shared() {
    need_programs pkg-config:pkgconf
    build_variant gcc-debug src/all
    build_variant clang-portable keel
    scripts/check_exports.sh include build/gcc-debug/src
    scripts/check_exports.sh include build/clang-portable/src
    ctest --test-dir build/gcc-debug --tests-regex '^package_' --no-tests=error --output-on-failure --parallel "$jobs"
}

check_subproject() {
    need_build_tools
    need_programs git
    CMAKE_BUILD_PARALLEL_LEVEL=$jobs tests/package/subproject.sh
}

# Builds everything against the newest dependencies, and runs the tests.
check_newest() {
    local prefix=${KEEL_NEWEST_PREFIX:-$root/build/newest-packages}
    if [[ -z ${KEEL_NEWEST_PREFIX:-} && ! -f $prefix/include/fmt/format.h ]]; then
        have micromamba || fail "please install micromamba, or set KEEL_NEWEST_PREFIX to where Eigen 5, Catch2 3 and fmt 12 are"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge eigen=5 catch2=3 fmt=12
    fi
    CMAKE_PREFIX_PATH=$prefix configure_whole newest
    build newest
    ctest --preset newest --parallel "$jobs"
}

check_sanitize() { test_sanitized sanitize; }

check_threads() { test_sanitized threads; }

check_tidy() {
    need_x86_64
    need_programs clang-tidy
    need_cross_compiler
    need_wasm_compiler
    configure_whole tidy
    code_files | scripts/check_tidy.sh build/tidy "$jobs"
}

run_check() {
    local part known="${parts[*]} ${slow_parts[*]}"
    [[ $* != --all ]] || set -- "${parts[@]}" "${slow_parts[@]}"
    for part; do
        [[ " $known " == *" $part "* ]] || fail "there is no check '$part'; give --all alone, or choose from: $known"
    done
    if (($# == 1)); then
        "check_$1"
        say "$1 passed"
        return
    fi
    (($#)) || set -- "${parts[@]}"

    # Each part has its own process, so that it stops at its first failure and the others still run.
    local start outcome summary='' status=0
    for part; do
        say "checking $part"
        start=$SECONDS
        outcome=passed
        ./run check "$part" || outcome=FAILED status=1
        summary+=$(printf '\n  %-10s %s %4d s' "$part" "$outcome" $((SECONDS - start)))
    done
    say "checks:$summary"
    return "$status"
}
