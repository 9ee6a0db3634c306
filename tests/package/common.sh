# shellcheck shell=bash
# For the packaging tests: a scratch folder outside the checkout, with copies of the games, and a way to build them.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$here"/{game,c_game} "$scratch"
cd "$scratch"
export CXX=${CXX:-c++} CC=${CC:-cc}

fail() {
    echo "$*"
    exit 1
}

# build_game FLAGS CMAKE_ARGUMENT...: builds game/ in Debug, in build/, and runs it.
build_game() {
    local flags=$1 word words
    cmake --fresh --no-warn-unused-cli --log-level=WARNING -S game -B build -DCMAKE_BUILD_TYPE=Debug \
        -DCMAKE_CXX_FLAGS="$flags" -DCMAKE_CXX_FLAGS_DEBUG= -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"

    # Keel may add only its headers and the standard to the game's command line.
    words=$(sed -n 's|^ *"command": ".* -o CMakeFiles/game\.dir/|&|p' build/compile_commands.json)
    [[ -n $words ]] || fail "the game has no compile command"
    for word in $words; do
        [[ $word != -* || " $flags -isystem -o -c " == *" $word "* || $word == -I*/include || $word == -std=*++2[0a] ]] ||
            fail "Keel gave the game the flag $word"
    done

    cmake --build build
    build/game
}
