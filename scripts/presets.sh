# shellcheck shell=bash
# For ./run: configuring and building CMake's presets.

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}
export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root} # So that one clone can use what another has compiled.

# Makes the paths in an environment variable absolute: they were written from the caller's folder.
anchor_paths() {
    [[ -n ${!1:-} ]] || return 0
    local path paths anchored=
    IFS=: read -ra paths <<<"${!1}"
    for path in "${paths[@]}"; do
        [[ -z $path || $path == /* ]] || path=$caller/$path
        anchored+=${path:+:$path}
    done
    export "$1=${anchored#:}"
}
anchor_paths CMAKE_PREFIX_PATH
anchor_paths KEEL_SAMPLE_DATA
anchor_paths KEEL_NEWEST_PREFIX

# configure PRESET [PACKAGE...]: the packages are optional ones that must be found this time.
configure() {
    local preset=$1 package log
    local stamp=build/$preset/environment environment="$root ${CXX:-} ${CXXFLAGS:-} ${CMAKE_PREFIX_PATH:-}"
    local arguments=(--preset "$preset" --no-warn-unused-cli)
    arguments+=(-DCMAKE_{C,CXX}_COMPILER_LAUNCHER="$(command -v ccache || true)")
    # CMake's cache would keep the compiler and the packages that it found first.
    [[ -f $stamp && $(<"$stamp") == "$environment" ]] || arguments+=(--fresh)
    rm -f "$stamp"
    log=$(cmake "${arguments[@]}") || fail "$log"$'\n'"could not configure the preset $preset"
    grep -- '^-- [Kk]eel' <<<"$log" || true
    echo "$environment" >"$stamp"
    for package in "${@:2}"; do
        [[ $log != *"$package is not installed"* ]] || fail "please install $package, or add it to CMAKE_PREFIX_PATH"
    done
}

# Configures a preset with every optional part.
configure_whole() {
    need_build_tools
    need_libraries catch2 nlohmann-json3-dev libcli11-dev libtbb-dev libglfw3-dev libgl-dev libimgui-dev
    need_programs python3
    configure "$1" Catch2 nlohmann_json CLI11 TBB Python3 glfw3 OpenGL ImGui
}

# build PRESET [TARGET...]: goes on after an error, to show them all.
build() {
    say "building $*"
    cmake --build --preset "$1" --parallel "$jobs" ${2:+--target} "${@:2}" -- -k 0
}
