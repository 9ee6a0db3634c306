# shellcheck shell=bash
# For ./run: the checks that run tests/hash_sequence on each platform.

# Each list has its slowest first. The long scene takes minutes on the slow ones.
slow_presets=(aarch64 clang-debug gcc-debug)
quick_presets=(clang-portable wasm gcc-host clang-host)

build_hash_sequence() {
    local preset
    for preset; do
        case $preset in
            aarch64) need_programs qemu-aarch64:qemu-user ;;
            wasm) need_programs node:nodejs ;;
            windows) need_libraries wine wine64 ;;
        esac
        build_variant "$preset" hash_sequence
    done
}

# hash_sequence PRESET ARGUMENT...: prints when it is done, so that runs side by side do not mix their lines.
hash_sequence() {
    local output status=0
    output=$(sh build/"$1"/tests/hash_sequence/run_*.sh "${@:2}" 2>&1) || status=1
    printf '%s, after %d s:\n%s\n' "$1" "$SECONDS" "$output"
    return "$status"
}

# Runs a line of standard input, PRESET ARGUMENT..., for each job.
hash_sequences() {
    export -f hash_sequence
    xargs -L 1 -P "$jobs" bash -c 'hash_sequence "$@"' bash
}

# exchange_saves 'PRESET ARGUMENT...'...: each writes a save and loads the release build's, which then loads them all.
exchange_saves() {
    local run saves=$root/build/saves loads=()
    rm -rf "$saves"
    mkdir -p "$saves"
    hash_sequences <<<"release --save '$saves/release'"
    for run; do
        echo "$run --save '$saves/${run%% *}' --load '$saves/release'"
    done | hash_sequences
    for run; do
        loads+=("--load '$saves/${run%% *}'")
    done
    hash_sequences <<<"release ${loads[*]}"
}

check_hashes() {
    build_hash_sequence release "${slow_presets[@]}" "${quick_presets[@]}"
    exchange_saves "${slow_presets[@]}" "${quick_presets[@]/%/ --long}"
    hash_sequences <<<'release --long --thorough'
}

check_long() {
    build_hash_sequence "${slow_presets[@]}"
    printf '%s\n' 'aarch64 --long --thorough' {clang,gcc}'-debug --long' | hash_sequences
}

check_windows() {
    build_hash_sequence release windows
    exchange_saves 'windows --long'
}
