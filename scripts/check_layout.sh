#!/usr/bin/env bash
# Usage: check_layout.sh ROOT
# Checks what the library's sources and public headers include and call.
set -euo pipefail
cd "$1"

# shellcheck disable=SC2016
find include src -type f \( -name '*.[ch]pp' -o -name '*.[ch]' -o -name '*.inl' \) -print0 | sort -z | xargs -0 awk '
BEGIN {
    # A folder includes from itself and from those of a lower rank.
    count = split("core 1 math 2 geometry 3 collision 4 dynamics 5 fluid 6 soft 6 world 7", words)
    for (i = 1; i < count; i += 2)
        rank[words[i]] = words[i + 1] + 0
    # These stand on the public API, and take only helpers from core and math.
    split("kit io c cli", words)
    for (i in words)
        onApi[words[i]] = 1

    maths = "min|max|minmax|clamp|lerp|midpoint|f?abs|fmin|fmax|fma|fmod|sqrt|cbrt|hypot|pow|exp|exp2|log|log2|log10"
    maths = maths "|a?(sin|cos|tan)h?|atan2|floor|ceil|trunc|l?l?round|l?l?rint|copysign|signbit|isfinite|isnan|isinf"
    hostMaths = "std::((" maths ")f?|[a-z_]+_distribution)([^a-zA-Z0-9_]|$)"
}

function refuse(why) {
    print FILENAME ":" FNR ": " why
    failed = 1
}

function checkPublicInclude(name, quoted) {
    if (name == "keel/eigen.hpp")
        refuse("includes " name ", which is for a game to opt in to")
    else if (FILENAME == "include/keel/eigen.hpp" && !quoted && name ~ /^Eigen\//)
        return
    else if (quoted || name !~ /^(keel\/[a-z0-9_\/]+\.h(pp)?|[a-z_]+|(std(bool|def|int)|float|limits)\.h)$/)
        refuse("includes " name "; a public header includes only <keel/...> and standard headers")
    else if (FILENAME ~ /\.h$/ && name !~ /\.h$/)
        refuse("includes " name "; a C header includes only C headers")
    else if (name ~ /^keel\/(math|keel)\.hpp$/ && FILENAME != "include/keel/keel.hpp")
        refuse("includes " name ", and so brings its inline arithmetic into the library")
}

function checkSourceInclude(name, quoted,    from) {
    from = substr(name, 1, index(name, "/") - 1)
    if (name ~ /^keel\/(math|keel|eigen)\.hpp$/)
        refuse("includes " name ", whose inline arithmetic the linker may take from the host")
    else if (from == "Eigen" && FILENAME != "src/geometry/principal_inertia.cpp")
        refuse("includes Eigen, whose results vary by build, outside its one fenced file")
    else if (name ~ /\.\./ || (quoted && !(from in rank) && !(from in onApi)))
        refuse("includes " name "; name a header by its path from src/")
    else if (from == folder)
        return
    else if (from in onApi || (from in rank && rank[from] >= (folder in rank ? rank[folder] : rank["geometry"])))
        refuse("includes " name ", but " folder "/ may not depend on " from "/")
}

FNR == 1 {
    split(FILENAME, path, "/")
    public = path[1] == "include"
    folder = path[2]
    if (!public && !(folder in rank) && !(folder in onApi))
        refuse("src/" folder " has no place in the order of folders")
}

{ sub(/\/\/.*/, "") }

/^[ \t]*#[ \t]*include/ && match($0, /[<"][^>"]+/) {
    name = substr($0, RSTART + 1, RLENGTH - 1)
    quoted = substr($0, RSTART, 1) == "\""
    if (public)
        checkPublicInclude(name, quoted)
    else
        checkSourceInclude(name, quoted)
}

!public && match($0, hostMaths) {
    refuse("uses " substr($0, RSTART, RLENGTH) ", which the linker may take from the host; use math/scalar.hpp")
}

!public && /using namespace std[^a-z_]/ { refuse("uses namespace std, which hides calls from this check") }

END { exit failed }
'
