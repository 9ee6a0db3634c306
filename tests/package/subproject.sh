#!/usr/bin/env bash
# Builds the game with Keel as a subproject, under a host's flags: by FetchContent from a local Git repository of the
# working tree, and then by add_subdirectory of what that fetched, which reuses the objects.
source "$(dirname "$0")/common.sh"

mkdir origin
cp -R "$here"/../../{CMakeLists.txt,LICENSE,bench,cmake,examples,include,src,tests} origin
unset "${!GIT_@}" # Under a Git hook, these would name the checkout's repository.
export GIT_CONFIG_GLOBAL=/dev/null
git -C origin init --quiet --initial-branch=main
git -C origin add .
git -C origin -c user.name=Keel -c user.email= commit --quiet --message=Keel

flags="-march=native -ffast-math -fno-exceptions -fno-rtti -Wall -Wextra -Werror"
options=(-G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache || true)")
build_game "$flags" "${options[@]}" -DWAY=fetched -DURL="file://$scratch/origin"
build_game "$flags" "${options[@]}" -DWAY=subdirectory

cmake --install build --prefix installed
[[ ! -e installed ]] || fail "Keel added to the game's install: $(find installed -type f)"
