#!/usr/bin/env bash
# Follows the manual's first steps with the add-on's archive, in an empty project: addon.sh ARCHIVE GODOT
source "$(dirname "$0")/common.sh"

archive=$1
godot=$2
export XDG_DATA_HOME=$scratch/data XDG_CONFIG_HOME=$scratch/config XDG_CACHE_HOME=$scratch/cache
mkdir -p "$scratch/game/.godot"
cd "$scratch/game"
cmake -E tar xf "$archive"

# Each library must need only the system's own, know nothing of this checkout, and have the function that Godot looks for.
for library in addons/gambol/bin/libgambol_godot.{so,dll}; do
    dump=objdump
    [[ $library == *.dll ]] && dump=x86_64-w64-mingw32-objdump
    succeeds cmake -DLIBRARY="$library" -DOBJDUMP="$dump" -P "$root/tests/c_library/check_needs.cmake"
    refuses grep -qaF "$root" "$library"
    succeeds grep -qa gambol_godot_entry "$library"
done

echo 'config_version=5' >project.godot
echo res://addons/gambol/gambol.gdextension >.godot/extension_list.cfg
cat >main.tscn <<'END'
[gd_scene format=3]
[sub_resource type="GDScript" id="1"]
script/source = "extends Node3D
func _ready():
	$Player.move_changed.connect(func(_from, to): print(to))
	Input.action_press('gambol_forward')
	await get_tree().create_timer(1).timeout
	Input.action_press('gambol_right')
	Input.action_press('gambol_jump')
"
[node name="Main" type="Node3D"]
script = SubResource("1")
[node name="Floor" type="CSGBox3D" parent="."]
position = Vector3(0, -0.5, 0)
use_collision = true
size = Vector3(100, 1, 100)
[node name="Wall" type="CSGBox3D" parent="."]
position = Vector3(1.5, 3, -20)
use_collision = true
size = Vector3(1, 6, 40)
[node name="Player" type="GambolCharacter3D" parent="."]
profile = "runner"
[node name="Camera" type="GambolCamera3D" parent="Player"]
END
succeeds "$godot" --headless --fixed-fps 60 --quit-after 150 main.tscn
said wall_run
! grep -qE 'ERROR|WARNING' "$log" || fail "Godot complained"
echo "the add-on's archive runs on a wall"
