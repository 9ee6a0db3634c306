#!/usr/bin/env bash
# Usage: check_tidy.sh BUILD_FOLDER JOBS < FILE_LIST
# Runs clang-tidy on all that a unity build compiles, which must take in every listed source.
set -euo pipefail

mapfile -t units < <(sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$1/compile_commands.json")
compiled=$(printf '%s"\n' "${units[@]}" && grep -hE '^#include ".*\.c(pp)?"' "${units[@]}")

status=0
while read -r file; do
    if [[ $file == *.h || $file == *.hpp || $compiled == *"/$file\""* ]]; then
        continue
    elif [[ $file == bench/engines/* ]]; then
        echo "$file: skipped, since its engine is not installed"
    else
        echo "$file: no target builds it"
        status=1
    fi
done

# Leaves out the count of warnings in system headers, which clang-tidy prints even when it is quiet.
findings() { grep -Ev '^[0-9]+ warnings? generated\.$' || true; }

printf '%s\n' "${units[@]}" | xargs -d '\n' -n 1 -P "$2" clang-tidy --quiet -p "$1" 2>&1 | findings || status=1

# The lane types that an x86-64 build leaves out.
for variant in -DKEEL_PORTABLE_LANES --target=aarch64-linux-gnu '--target=wasm32-wasi -msimd128'; do
    # shellcheck disable=SC2086
    clang-tidy --quiet src/math/lanes.hpp -- -std=c++20 -Iinclude -Isrc $variant 2>&1 | findings || status=1
done
exit "$status"
