#!/usr/bin/env bash
# Usage: check_exports.sh INCLUDE_FOLDER BUILD_FOLDER
# Fails if a shared library there exports anything but what the public headers name, or hides a function that they name.
set -euo pipefail
export LC_ALL=C

mapfile -t libraries < <(find "$2" -name 'libkeel*.so')
if ((${#libraries[@]} == 0)); then
    echo "$2: no shared library was found to check"
    exit 1
fi

for library in "${libraries[@]}"; do
    target=$(basename "${library##*/lib}" .so)
    {
        find "$1" -type f -exec sed 's|//.*||' {} + | tr -cs 'A-Za-z0-9_' '\n' | sed 's/^/word /'
        nm --dynamic --defined-only --demangle "$library" | sed 's/^[0-9a-f]* . /exported /'
        find "$2" -path "*/$target.dir/*.o" -exec readelf --syms --wide {} + |
            awk '$4 == "FUNC" && $5 == "GLOBAL" && $6 == "HIDDEN" { print "hidden", $8 }' | c++filt
    } | awk -v file="$library" '
    function refuse(why) {
        print file ": " why
        failed = 1
    }
    # The qualified name, without a return type, arguments or template arguments.
    function nameOf(symbol) {
        sub(/operator[^a-zA-Z(]+\(.*/, "operator", symbol)
        while (gsub(/<[^<>]*>/, "", symbol)) {}
        sub(/\(.*/, "", symbol)
        sub(/operator .*/, "operator", symbol)
        sub(/.* /, "", symbol)
        gsub(/~|\[abi:[^]]*\]/, "", symbol)
        return symbol
    }
    # The C API has its internals in keel::c.
    function isApi(symbol,    name, words, count) {
        name = nameOf(symbol)
        for (count = split(name, words, "::"); count > 0; --count) {
            if (!(words[count] in public) || words[count] ~ /^(detail|c)$/)
                return 0
        }
        return name ~ /^keel/
    }
    { symbol = substr($0, length($1) + 2) }
    $1 == "word" { public[$2] = 1 }
    $1 == "exported" { ++exports }
    $1 == "exported" && !isApi(symbol) { refuse("exports " symbol ", which is not of the API") }
    $1 == "hidden" && isApi(symbol) { refuse("hides " symbol "; mark it KEEL_API") }
    END {
        if (!exports)
            refuse("exports nothing")
        if (!failed)
            print file ": " exports " exports, all of the API"
        exit failed
    }'
done
