#!/usr/bin/env bash
# Builds the reference of the tree at $1. Fails if Doxygen warns, or if anything public has no comment.
set -euo pipefail
cd "$1"
status=0

# Doxygen passes over the global declarations of a header that is not itself documented.
while read -r header; do
    echo "$header: has no @file comment"
    status=1
done < <(grep -rL '@file' include/keel)

rm -rf build/reference
mkdir -p build/reference
doxygen Doxyfile || status=1

# Doxygen 1.9.4 has no warning for an enumerator, so its XML is searched for those without text.
awk '
    /<enumvalue / { inside = 1; name = ""; described = 0 }
    inside && /<name>/ { name = $0; gsub(/ *<\/?name>/, "", name) }
    inside && /<para>/ { described = 1 }
    /<\/enumvalue>/ { inside = 0; if (!described) bare[++count] = name }
    count && /<location / {
        split($0, quoted, "\"")
        for (i = 1; i <= count; ++i) print "include/" quoted[2] ":" quoted[4] ": enumerator " bare[i] " is not documented"
        count = 0
        failed = 1
    }
    END { exit failed }
' build/reference/xml/*.xml | sort -u || status=1

exit "$status"
