# shellcheck shell=bash
# What the scripts in this folder share. Each works in a folder of its own, which is removed when it ends.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
log=$scratch/log
: >"$log"
export CMAKE_GENERATOR=Ninja

# CMake options that hide every installed package.
# shellcheck disable=SC2034
no_packages=(-DCMAKE_FIND_ROOT_PATH="$scratch/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,INCLUDE,LIBRARY}"=ONLY")

fail() {
    cat "$log" >&2
    echo "FAILED: $*" >&2
    exit 1
}

# Runs a command with its output in the log.
succeeds() {
    "$@" >"$log" 2>&1 || fail "$*"
}

refuses() {
    ! "$@" >"$log" 2>&1 || fail "it should have failed: $*"
}

# The last command printed this, however CMake broke its lines.
said() {
    [[ $(tr -s ' \n' ' ' <"$log") == *"$1"* ]] || fail "it should have said: $1"
}

# Makes a prefix with Jolt, Bullet and Assimp packages that have only a version: fake_packages PREFIX JOLT BULLET ASSIMP
fake_packages() {
    mkdir -p "$1"/{Jolt/Core,LinearMath,lib/cmake/{Jolt,assimp}}
    printf '#define JPH_VERSION_MAJOR %s\n#define JPH_VERSION_MINOR %s\n' "${2%.*}" "${2#*.}" >"$1/Jolt/Core/Core.h"
    echo "#define BT_BULLET_VERSION ${3/./}" >"$1/LinearMath/btScalar.h"
    echo "set(PACKAGE_VERSION $4)" >"$1/lib/cmake/assimp/assimpConfigVersion.cmake"
    echo "add_library(assimp::assimp INTERFACE IMPORTED)" >"$1/lib/cmake/assimp/assimpConfig.cmake"
    echo "add_library(Jolt::Jolt INTERFACE IMPORTED)
        target_include_directories(Jolt::Jolt INTERFACE \"$1\")" >"$1/lib/cmake/Jolt/JoltConfig.cmake"
    # shellcheck disable=SC2034
    faked=(-DJolt_DIR="$1/lib/cmake/Jolt" -Dassimp_DIR="$1/lib/cmake/assimp" -DGAMBOL_BULLET_INCLUDE_DIR="$1")
}

# Builds one of the examples against an installed Gambol and runs its test: try_example PREFIX NAME [CMAKE OPTIONS]
try_example() {
    local build=$scratch/example-$2
    succeeds cmake -S "$root/examples/$2" -B "$build" -DCMAKE_PREFIX_PATH="$1" "${@:3}"
    succeeds cmake --build "$build"
    succeeds ctest --test-dir "$build" --output-on-failure --no-tests=error
}

# Prints the flags that the host project in a build folder gives to a file: flags_of BUILD PATTERN
flags_of() {
    grep -m 1 -e "\"command\".*$2" "$1/compile_commands.json" | sed 's/ -o .*//' | tr -s ' ' '\n' | tail -n +4
}
