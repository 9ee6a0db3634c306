#!/usr/bin/env bash
# Usage: header_size.sh INCLUDE_FOLDER
# Keeps keel.hpp quick to include. Its time follows its size once preprocessed, which is taken against that of <vector>
# so that the limit holds for any standard library.
set -euo pipefail
limit=170 # per cent

size_of() { "${CXX:-c++}" -std=c++20 -I"$include" -E -P -x c++ - <<<"#include <$1>" | wc -c; }

include=$1
share=$((100 * $(size_of keel/keel.hpp) / $(size_of vector)))
echo "keel.hpp is $share% of the size of <vector>; the limit is $limit%"
((share > 100 && share <= limit))
