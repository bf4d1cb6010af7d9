#!/usr/bin/env bash
# Configures a game with Gambol as its subproject, in several ways. The host project makes checks of its own.
source "$(dirname "$0")/common.sh"

packages=$(dirname "$(dirname "$CXX")")
[[ -d $packages/include/glm ]] || packages=/usr

# host NAME [CMAKE OPTIONS]
host() {
    cmake -S "$here/host" -B "$scratch/$1" -DSOURCE="$root" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"
}

# Linking to Gambol adds include folders to a game's command line, and nothing else.
adds_no_flags() {
    local target
    for target in with without; do
        flags_of "$1" "/${target}_gambol.dir/" | grep -v -e '^-isystem$' -e '^/' | sort >"$scratch/$target"
    done
    succeeds diff "$scratch/without" "$scratch/with"
}

succeeds host installed -DCMAKE_CXX_STANDARD=20
said "parts: gambol;io;jolt;bullet;imgui;c;conformance."
said "asked for: assimp;Bullet;glm;Jolt;nlohmann_json;tomlplusplus."
refuses grep -iE '^(cpack|[a-z_]*(asio|implot|font|pkg_config|install_libdir))[a-z_]*:' "$scratch/installed/CMakeCache.txt"
adds_no_flags "$scratch/installed"
# The game's own build and install leave out what it does not link.
succeeds ninja -C "$scratch/installed" -t commands all
said "gambol_motor.dir"
[[ $(<"$log") != *gambol_io.dir* ]] || fail "it builds gambol::io, which the game does not use"
succeeds cmake --install "$scratch/installed" --prefix "$scratch/prefix"
[[ ! -e $scratch/prefix ]] || fail "it installs files with the game"

succeeds host installed -DGAMBOL_READ_{FBX,GLTF}=OFF
said "asked for: Bullet;glm;Jolt;tomlplusplus."

succeeds host installed -DGAMBOL_BUILD_{IO,BULLET}=OFF
said "parts: gambol;jolt;conformance."
said "asked for: glm;Jolt."
refuses host installed -DGAMBOL_BUILD_IMGUI=ON
said "gambol::imgui needs gambol::io"

fake_packages "$scratch/old" 5.2 2.89 5.3.1
succeeds host outdated "${faked[@]}"
said "gambol::jolt is left out: Jolt is too old (5.2, not 5.3 or later)"
said "gambol::bullet is left out: Bullet is too old (2.89, not 3.05 or later)"
said "FBX reading is left out: Assimp is too old (5.3.1, not 5.4 or later)"
refuses host outdated -DGAMBOL_BUILD_JOLT=ON
said "GAMBOL_BUILD_JOLT is on, but Jolt is too old"

refuses host bare "${no_packages[@]}"
said "Gambol needs glm 1.0 or later"

succeeds host bare -DOWN_PACKAGES="$packages" -DCMAKE_CXX_STANDARD=20
said "gambol::io is left out"
said "parts: gambol;jolt;bullet;conformance."
said "asked for: tomlplusplus."
adds_no_flags "$scratch/bare"
succeeds flags_of "$scratch/bare" /gambol_jolt.dir/
said "-DHOSTS_OWN_Jolt -DHOSTS_OWN_glm -DJPH_DOUBLE_PRECISION -DJPH_ENABLE_ASSERTS -DJPH_OBJECT_LAYER_BITS=32 -I"
said -msse4.2
succeeds flags_of "$scratch/bare" /gambol_bullet.dir/
said -DHOSTS_OWN_BulletDynamics

refuses host bare -DGAMBOL_BUILD_IO=ON
said "GAMBOL_BUILD_IO is on, but Toml was not found: gambol::io needs toml++ 3.3"

succeeds cmake -S "$here/c_host" -B "$scratch/c" -DSOURCE="$root"
