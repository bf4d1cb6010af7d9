## The number keys choose a profile, and go to a place that suits it.
extends Node3D

const HINTS: Dictionary[String, String] = {
	"basic": "Stairs, a ladder, crates, a lift, ice and a pool. Shift sprints, and C crouches.",
	"ninja": "Q rolls. C slides; jump out of a slide for a bullet jump. The right mouse button glides.",
	"runner": "Run at the hurdle and jump to vault. Jump along the wall to run on it. E pulls to the hook.",
	"pilot": "Jump along a wall to run on it, and again to leave it. E swings from the gantry.",
	"platformer": "Hold Space to jump higher. Q dashes, and C in the air pounds. Jump to the zip line.",
	"climber": "Jump at a ledge to mantle it. Z lies down, to crawl.",
	"arena": "Keep jumping, and turn into A or D to gain speed.",
	"surf": "Drop on to the ramp, let go of W, and hold D into it.",
	"manta": "Hold Space to charge a jump. F dives under the sand.",
	"everything": "All the moves that go together.",
}

var _seconds := 0.0

@onready var _player: GambolCharacter3D = $Player
@onready var _camera: GambolCamera3D = $Player/Camera
@onready var _model: Node3D = $Player/Model
@onready var _rope: Node3D = $Rope
@onready var _lift: Node3D = $Level/Lift
@onready var _tint: ColorRect = $Tint
@onready var _help: Label = $Help


func _ready() -> void:
	_player.killed.connect(func(_area: Object) -> void: _start(_player.profile))
	_start("basic")


func _start(profile: String) -> void:
	_player.profile = profile
	_player.teleport(($Starts.get_node(profile) as Node3D).position)
	_player.look_yaw = 0
	_player.look_pitch = 0


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).physical_keycode
	if not event.is_pressed() or event.is_echo():
		return
	if key >= KEY_0 and key <= KEY_9:
		_start(HINTS.keys()[key - KEY_1])
	elif key == KEY_R:
		_start(_player.profile)
	elif key == KEY_V:
		_camera.kind = (_camera.kind + 1) % (GambolCamera3D.KIND_FOLLOW + 1)


func _physics_process(delta: float) -> void:
	_seconds += delta
	_lift.position.y = 3 - 2.9 * cos(_seconds * 0.7)


func _process(_delta: float) -> void:
	_tint.visible = _camera.is_under_water()
	_model.position.y = _player.height * (-0.3 if _player.move == "burrow" else 0.5)
	_model.basis = _player.attitude.scaled_local(Vector3(1, _player.height / 1.8, 1))
	_rope.visible = _player.move in ["swing", "hook_pull"]
	if _rope.visible:
		var hand := _player.to_global(Vector3(0.2, 1.2, 0))
		var far_end: Vector3 = _player.get_grip_position()
		_rope.look_at_from_position((hand + far_end) / 2, far_end, Vector3.RIGHT)
		_rope.scale = Vector3(0.03, 0.03, hand.distance_to(far_end))
	_help.text = "%s: %s, %.1f m/s\n%s\n" % [_player.profile, _player.move, _player.speed, HINTS[_player.profile]]
	_help.text += "Click, then WASD and Space. 1 to 0: profiles. V: camera. R: back. G: a jetpack in GDScript."
