# shellcheck shell=bash
# For ./run: the parts of `./run check`. They share their presets, so each build is made once.

parts=(format layout manual guards warnings fused avx2 hashes sanitize threads tidy)

code_files() { find include src tests bench examples -name '*.cpp' -o -name '*.hpp' | sort; }

need_x86_64() { [[ $(uname -sm) == "Linux x86_64" ]] || fail "this check runs on x86-64 Linux only"; }
need_cross_compiler() { need_programs aarch64-linux-gnu-g++:g++-aarch64-linux-gnu; }

# build_variant PRESET TARGET...: for the presets that build the library another way.
build_variant() {
    need_x86_64
    need_build_tools
    case $1 in
        gcc-*) need_programs g++ ;;
        clang-*) need_programs clang++:clang ;;
        aarch64) need_cross_compiler ;;
    esac
    [[ $* != *keel_io* ]] || need_libraries nlohmann-json3-dev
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

# compare_hashes PRESET...
compare_hashes() {
    printf 'build/%s\n' "$@" | xargs -t -n 1 -P "$jobs" \
        ctest --tests-regex '^hash_sequence$' --no-tests=error --output-on-failure --test-dir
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

check_hashes() {
    need_programs qemu-aarch64:qemu-user
    local preset presets=(aarch64 {clang,gcc}-debug clang-portable {gcc,clang}-host release) # The slowest run first.
    for preset in "${presets[@]}"; do
        build_variant "$preset" hash_sequence
    done
    compare_hashes "${presets[@]}"
}

check_sanitize() { test_sanitized sanitize; }

check_threads() { test_sanitized threads; }

check_tidy() {
    need_x86_64
    need_programs clang-tidy
    need_cross_compiler
    configure_whole tidy
    code_files | scripts/check_tidy.sh build/tidy "$jobs"
}

run_check() {
    local part
    for part; do
        [[ " ${parts[*]} " == *" $part "* ]] || fail "there is no check '$part'; choose from: ${parts[*]}"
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
        summary+=$(printf '\n  %-9s %s %4d s' "$part" "$outcome" $((SECONDS - start)))
    done
    say "checks:$summary"
    return "$status"
}
