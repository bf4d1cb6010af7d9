## The manual's example.
extends GambolCharacter3D

@export var target: Node3D


func _ready() -> void:
	use_input_map = false
	killed.connect(func(_area: Object) -> void: teleport(Vector3.ZERO))


func _physics_process(_delta: float) -> void:
	var way := target.global_position - global_position
	look_yaw = atan2(-way.x, -way.z)
	move_input = Vector2(0, 1 if way.length() > 1.5 else 0)
	set_button("jump", is_on_floor() and move_input.y > 0 and speed < 1)
