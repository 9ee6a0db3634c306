#!/usr/bin/env bash
# Usage: check_fused.sh OBJDUMP FILE...
# Fails on machine code whose results vary between CPUs: a fused multiply-add, an estimate of a reciprocal or a root,
# or a call to one of libm's inexact functions.
set -euo pipefail

for file in "${@:2}"; do
    LC_ALL=C "$1" --disassemble --reloc --demangle --no-show-raw-insn "$file" | awk -v file="$file" '
    function refuse(what) {
        if (!seen[object symbol what]++)
            print file ": " object " " symbol " " what
        failed = 1
    }
    / file format / { object = $1 }
    /^[0-9a-f]+ <.*>:$/ { symbol = substr($0, index($0, "<")) }
    $2 ~ /^(v?mul[sp][sd]|fmul)$/ { ++multiplies }
    $2 ~ /^(v?fn?m(add|sub)|fml[as])/ { refuse("fused instruction " $2) }
    $2 ~ /^(v?r(cp|sqrt)|fr(ecp|sqrt))/ { refuse("estimating instruction " $2) }
    $2 ~ /^R_/ && $3 ~ /^(a?(sin|cos|tan)h?|sincos|atan2|exp(2|m1)?|log(2|10|1p)?|pow|cbrt|hypot|fma)f?([-+]|$)/ {
        refuse("call to libm: " $3)
    }
    END {
        if (!failed && !multiplies) {
            print file ": no arithmetic was found to check"
            exit 1
        }
        if (!failed)
            print file ": " multiplies " multiplications, none fused"
        exit failed
    }'
done
