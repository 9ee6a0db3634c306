# shellcheck shell=bash
# For ./run: installing the Debian and Ubuntu packages that a command lacks.

say() { echo "run: $*" >&2; }

fail() {
    say "$@"
    exit 1
}

have() { command -v "$1" >/dev/null; }

install_packages() {
    (($#)) || return 0
    have apt-get || fail "please install what Debian calls: $*"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    local install=(install -y --no-install-recommends "$@")
    if ((EUID != 0)); then
        have sudo || fail "as root, please run: apt-get ${install[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "installing $*"
    # The package lists may be missing, which the simulation shows, or stale, which only the download does.
    if ! { apt-get --simulate "${install[@]}" &>/dev/null && "${apt[@]}" "${install[@]}" >&2; }; then
        say "updating the package lists"
        "${apt[@]}" update >&2 || say "some lists could not be updated"
        "${apt[@]}" "${install[@]}" >&2 || fail "could not install: $*"
    fi
}

# Each argument is PROGRAM, or PROGRAM:PACKAGE where the names differ. A program from any other source will do.
need_programs() {
    local entry missing=()
    for entry; do
        have "${entry%%:*}" || missing+=("${entry#*:}")
    done
    install_packages ${missing[@]+"${missing[@]}"}
}

# On other systems, CMake says what is missing.
need_libraries() {
    have apt-get || return 0
    local package missing=()
    for package; do
        [[ $(dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    install_packages "${missing[@]}"
}

# Khronos's validator, for the test of `keel run --bake`. It depends on no other package.
need_gltf_validator() {
    local version=2.0.0-dev.3.10
    need_programs node:nodejs
    ! grep -qsF "\"$version\"" build/npm/node_modules/gltf-validator/package.json || return 0
    need_programs npm
    say "installing gltf-validator $version under build/npm"
    mkdir -p build/npm
    npm install --prefix build/npm --no-save --no-audit --no-fund --ignore-scripts "gltf-validator@$version" >&2 ||
        fail "could not install gltf-validator from npm"
}

need_build_tools() {
    need_programs "${CXX:-c++}:g++" cmake ninja:ninja-build
    need_libraries libeigen3-dev libfmt-dev
    local major minor
    IFS=. read -r major minor _ < <(cmake --version | sed -n 's/^cmake[0-9]* version //p')
    ((major * 100 + minor >= 325)) || fail "CMake $major.$minor is too old; put 3.25 or later on the PATH"
}
