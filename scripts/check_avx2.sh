#!/usr/bin/env bash
# Usage: check_avx2.sh FOLDER
# The linker keeps any one copy of an inline function. If it kept one from a file built for AVX2, callers elsewhere
# would crash on older CPUs. So such a file may share AVX code only under a name that has "avx2" in it, and may run
# none at start-up.
set -euo pipefail
export LC_ALL=C

mapfile -t objects < <(find "$1" -name '*_avx2.cpp.o')
if ((${#objects[@]} == 0)); then
    echo "$1: no AVX2 object was found to check"
    exit 1
fi

for object in "${objects[@]}"; do
    { nm --defined-only "$object" && objdump --disassemble --no-show-raw-insn "$object"; } | awk -v file="$object" '
    NF == 3 && $2 ~ /^[WVu]$/ && tolower($3) !~ /avx2/ { shared["<" $3 ">:"] = 1 }
    /^[0-9a-f]+ <.*>:$/ { symbol = $2 }
    symbol ~ /^<_GLOBAL__sub_I/ && !seen[symbol]++ {
        print file ": code runs at start-up, on any CPU"
        failed = 1
    }
    $1 ~ /:$/ && $2 ~ /^v/ {
        ++instructions
        if (symbol in shared && !seen[symbol]++) {
            print file ": " symbol " is shared, but holds " $2 "; make it KEEL_INLINE, or move it into namespace avx2"
            failed = 1
        }
    }
    END {
        if (!failed)
            print file ": " (instructions ? instructions " AVX instructions, none shared" : "not built for AVX2")
        exit failed || !instructions
    }' | c++filt
done
