## Times GambolCharacter3D.step against CharacterBody3D.move_and_slide, in the same scenes and with the same random play.
extends "res://case.gd"

const TICKS := 600
const HALF := 20.0


func hills(x: float, z: float) -> float:
	return sin(x * 0.5) * cos(z * 0.4) * 0.8 + sin(x * 3 + z * 2) * 0.03


func flat():
	ground()


func boxes():
	ground()
	var dice := RandomNumberGenerator.new()
	dice.seed = 1
	for index in 400:
		var size := Vector3(dice.randf_range(0.5, 2), dice.randf_range(0.1, 1.5), dice.randf_range(0.5, 2))
		box(Vector3(dice.randf_range(-HALF, HALF), size.y / 2, dice.randf_range(-HALF, HALF)), size).rotate_y(dice.randf())


func grid_map():
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_shapes(0, [box_shape(Vector3.ONE), Transform3D()])
	var grid: GridMap = add(GridMap.new(), {mesh_library = library, cell_size = Vector3.ONE})
	for x in range(-25, 25):
		for z in range(-25, 25):
			grid.set_cell_item(Vector3i(x, 0 if (x * 7 + z * 13) % 17 == 0 else -1, z), 0)


func height_map():
	var heights := PackedFloat32Array()
	for z in 101:
		for x in 101:
			heights.append(hills(x / 2.0, z / 2.0) * 2)
	solid(make(HeightMapShape3D.new(), {map_width = 101, map_depth = 101, map_data = heights}), Vector3.ZERO, null, {scale = Vector3.ONE / 2})


func dense_mesh():
	var faces: PackedVector3Array = make(PlaneMesh.new(), {size = Vector2(50, 50), subdivide_width = 399, subdivide_depth = 399}).get_faces()
	for index in faces.size():
		faces[index].y = hills(faces[index].x, faces[index].z)
	solid(make(ConcavePolygonShape3D.new(), {data = faces}))


func godot_body(at: Vector3) -> CharacterBody3D:
	var body: CharacterBody3D = solid(make(CapsuleShape3D.new(), {radius = 0.3, height = 1.8}), at, CharacterBody3D.new(), {collision_layer = 2})
	body.get_child(0).position.y = 0.9
	return body


## Microseconds for one call.
func play(count: int, is_gambol: bool) -> float:
	var dice := RandomNumberGenerator.new()
	dice.seed = 2
	var bodies := []
	var wishes := []
	for index in count:
		var at := Vector3(dice.randf_range(-HALF, HALF), 3, dice.randf_range(-HALF, HALF))
		bodies.append(character(at, {auto_step = false, use_input_map = false, collision_layer = 2}) if is_gambol else godot_body(at))
		wishes.append(Vector2.ZERO)
	var total := 0
	var timed := TICKS * (8 if count == 1 else 1)
	for tick in timed + 60:
		await ticks(1)
		for index in count:
			var body = bodies[index]
			var angle := dice.randf() * TAU
			var jumps := dice.randf() < 0.005
			if (tick + index) % 45 == 0:
				var place := Vector2(body.position.x, -body.position.z)
				wishes[index] = Vector2.from_angle(angle) if place.length() < HALF - 2 else -place.normalized()
			if is_gambol:
				body.move_input = wishes[index]
				body.set_button("jump", jumps)
			else:
				var rise: float = 6.3 if jumps and body.is_on_floor() else body.velocity.y - 20.0 / 60
				body.velocity = Vector3(wishes[index].x * 5, rise, -wishes[index].y * 5)
		var start := Time.get_ticks_usec()
		if is_gambol:
			for body: GambolCharacter3D in bodies:
				body.step(1.0 / 60)
		else:
			for body: CharacterBody3D in bodies:
				body.move_and_slide()
		total += Time.get_ticks_usec() - start if tick >= 60 else 0
	for body in bodies:
		if body.position.y < -5:
			printerr("one fell out of the scene")
		body.free()
	return float(total) / timed / count


func _ready():
	print("%s, µs a call: move_and_slide, step, and their ratio" % ProjectSettings.get_setting("physics/3d/physics_engine"))
	var wanted := Array(OS.get_cmdline_user_args())
	for scene in ["flat", "boxes", "grid_map", "height_map", "dense_mesh"]:
		if wanted and not scene in wanted:
			continue
		call(scene)
		var line := "%-11s" % scene
		for count in [1, 32]:
			var theirs := await play(count, false)
			var ours := await play(count, true)
			line += " | %2d: %7.1f %5.1f %5.1f" % [count, theirs, ours, theirs / ours]
		print(line)
		clear()
	get_tree().quit()
