#!/usr/bin/env bash
# find_package.sh PREFIX
source "$(dirname "$0")/common.sh"
prefix=$1

# find_with ARGUMENTS [CMAKE OPTIONS]
find_with() {
    cmake -S "$here/finder" -B "$scratch/build" -U 'CMAKE_DISABLE_FIND_PACKAGE_*' -U '*_DIR' \
        -DCMAKE_PREFIX_PATH="$prefix" -DFIND="${1// /;}" "${@:2}"
}

succeeds find_with "0.1 REQUIRED COMPONENTS gambol"
said "asked for: glm."
succeeds find_with "REQUIRED COMPONENTS io"
said "asked for: assimp;draco;glm;meshoptimizer."
succeeds find_with "REQUIRED COMPONENTS jolt"
said "asked for: glm;Jolt."

refuses find_with "REQUIRED COMPONENTS jolt" -DCMAKE_DISABLE_FIND_PACKAGE_Jolt=ON
said "gambol::jolt needs jolt, which was not found"
refuses find_with "REQUIRED" -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON
said "gambol::gambol needs glm, which was not found"
refuses find_with "REQUIRED COMPONENTS physx"
said "There is no component 'physx' in this installation, which has: gambol, "
refuses find_with "1.0 REQUIRED"
said 'compatible with requested version "1.0"'

fake_packages "$scratch/old" 5.2 2.89 5.3.1
refuses find_with "REQUIRED COMPONENTS io jolt bullet" "${faked[@]}"
said "needs assimp, which is too old (5.3.1, not 5.4 or later)"
said "needs jolt, which is too old (5.2, not 5.3 or later)"
said "needs bullet, which is too old (2.89, not 3.05 or later)"
fake_packages "$scratch/oldest" 5.3 3.05 5.4.0
succeeds find_with "REQUIRED COMPONENTS io jolt bullet" "${faked[@]}"

succeeds find_with "REQUIRED COMPONENTS io OPTIONAL_COMPONENTS jolt" -DCMAKE_DISABLE_FIND_PACKAGE_Jolt=ON
said "parts: io."
succeeds find_with "REQUIRED" -DCMAKE_DISABLE_FIND_PACKAGE_Jolt=ON
said "parts: gambol;io;bullet;imgui;c;conformance."

succeeds find_with "REQUIRED"
said "parts: gambol;io;jolt;bullet;imgui;c;conformance."
succeeds cmake --build "$scratch/build"
succeeds "$scratch/build/game"
