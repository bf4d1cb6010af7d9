#!/usr/bin/env bash
# Tests the add-on inside Godot, in a project outside the checkout: run.sh GODOT BUILD_FOLDER test|bench [NAMES]
set -euo pipefail

godot=$1
built=$2
job=$3
shift 3
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d -t 'gambol gödot.XXXXXX')
trap 'rm -rf "$work"' EXIT
# Godot's settings and user:// folders go with it.
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache
# glibc then spoils what is freed, so that a use of it shows.
[[ $job == bench ]] || export MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0

# Godot exits with 0 after most errors, so its output decides too.
cleanly() {
    if ! timeout 300 "$godot" --headless --no-header "$@" >"$work/log" 2>&1 || grep -qE 'ERROR|WARNING' "$work/log"; then
        grep -v "% \]" "$work/log"
        echo "godot $* failed" >&2
        exit 1
    fi
}

# The runner itself fails a test for each error that it did not ask for.
run_tests() {
    timeout 300 "$godot" --headless --no-header --fixed-fps 60 "$@" 2>"$work/log" || {
        grep -A 20 -E 'SCRIPT ERROR|crash' "$work/log" | head -n 60 || true
        exit 1
    }
}

make_project() {
    cp -R "$1" "$2"
    cp -R "$built/addons" "$2"
    mkdir "$2/.godot"
    (cd "$2" && find . -name '*.gdextension' | sed 's#^\./#res://#' >.godot/extension_list.cfg)
}

project=$work/tests
make_project "$root/tests/godot/project" "$project"
cp "$built/libgambol_godot_conformance.so" "$root/godot/demo/jetpack.gd" "$project"
cp "$root"/examples/body/courier* "$project/profiles"
echo 'token = "private"' >"$project/secret.toml"
cleanly --path "$project" --import

for engine in GodotPhysics3D "Jolt Physics"; do
    printf '[physics]\n3d/physics_engine="%s"\n' "$engine" >"$project/override.cfg"
    if [[ $job == bench ]]; then
        "$godot" --headless --no-header --fixed-fps 60 --path "$project" bench.tscn -- "$@"
    else
        run_tests --path "$project" -- "$@"
    fi
done
[[ $job == bench || $# -gt 0 ]] && exit

# Not by default: in this mode Godot 4.6 now and then deadlocks, with no extension too.
if [[ -n ${GAMBOL_TEST_PHYSICS_THREAD:-} ]]; then
    echo "With physics on a thread of its own:"
    printf '[physics]\n3d/physics_engine="Jolt Physics"\n3d/run_on_separate_thread=true\n' >"$project/override.cfg"
    run_tests --path "$project" -- built_in_profile grid_map rigid_bodies camera_stays
fi
rm "$project/override.cfg"

echo "From an exported pack:"
mkdir -p "$work/game/addons/gambol"
cleanly --path "$project" --export-pack Linux "$work/game/game.pck"
if grep -q 'token = "private"' "$work/game/game.pck"; then
    echo "a TOML file that is no profile was exported" >&2
    exit 1
fi
cp -R "$built/addons/gambol/bin" "$work/game/addons/gambol"
cp "$built/libgambol_godot_conformance.so" "$work/game"
(cd "$work/game" && run_tests --main-pack game.pck -- files_of_the_project)

echo "The demo, in the editor and played:"
demo=$work/demo
make_project "$root/godot/demo" "$demo"
cp "$root/tests/godot/project/mistakes.tscn" "$demo"
cleanly --path "$demo" --import
cleanly --path "$demo" --editor --quit-after 30 demo.tscn
cleanly --path "$demo" --editor --quit-after 30 mistakes.tscn
cleanly --path "$demo" --fixed-fps 60 --script "$root/tests/godot/demo_tour.gd"

# Godot's own analyser is the linter: any warning, or a missing type, is an error.
cp "$root/godot/generate_api.gd" "$demo"
for warning in untyped_declaration unused_variable unused_parameter unused_local_constant shadowed_variable \
    shadowed_variable_base_class shadowed_global_identifier unreachable_code narrowing_conversion integer_division; do
    printf '[debug]\ngdscript/warnings/%s=2\n' "$warning"
done >"$demo/override.cfg"
for script in "$demo"/*.gd; do
    cleanly --path "$demo" --check-only --script "$script"
done
echo "all passed"
