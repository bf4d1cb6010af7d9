extends "res://case.gd"


## Records in each drawn frame, after the characters and cameras.
class Watcher extends Node:
	var each: Callable

	func _process(delta):
		each.call(delta)


func key(code: Key, down: bool):
	Input.parse_input_event(make(InputEventKey.new(), {physical_keycode = code, pressed = down}))
	Input.flush_buffered_events()


func test_the_default_keys_and_gamepad_move_it():
	ground()
	var player := character(Vector3.ZERO, {rotation = Vector3(0, -PI / 2, 0)})
	var other := character(Vector3(0, 0, 5), {use_input_map = false})
	var events := events_of(player)
	key(KEY_W, true)
	key(KEY_SHIFT, true)
	await ticks(30)
	near(player.velocity, Vector3(8, 0, 0), 0.01)
	near(other.velocity, Vector3.ZERO, 0.01)
	key(KEY_W, false)
	key(KEY_SHIFT, false)
	# A tap between two ticks.
	await get_tree().process_frame
	key(KEY_SPACE, true)
	key(KEY_SPACE, false)
	await ticks(90)
	same(events.count(&"jump"), 1)
	for tilt in [1.0, 0.0]:
		Input.parse_input_event(make(InputEventJoypadMotion.new(), {axis = JOY_AXIS_LEFT_X, axis_value = tilt}))
		await ticks(30)
		near(player.velocity, Vector3(0, 0, 5 * tilt), 0.01)


func test_a_prefix_reads_the_projects_own_actions():
	ground()
	InputMap.add_action("p2_forward")
	var player := character(Vector3.ZERO, {action_prefix = "p2_"})
	Input.action_press("p2_forward", 0.5)
	await ticks(30)
	near(player.speed, 2.5, 0.01)
	InputMap.erase_action("p2_forward")
	player.action_prefix = "p3_"
	told("no action p3_forward")
	await ticks(2)


func test_a_scripts_tap_and_signals():
	ground()
	var player := character()
	var heard := []
	player.jumped.connect(func(speed): heard.append(snappedf(speed, 0.1)))
	player.landed.connect(func(speed): heard.append(-snappedf(speed, 0.1)))
	await ticks(5)
	heard.clear()
	player.move_changed.connect(func(from, to): heard.append(from + ">" + to))
	player.set_button("jump", true)
	player.set_button("jump", false)
	await ticks(90)
	same(str(heard), str(["idle>air", 6.3, "air>idle", -6.3]))


func test_it_runs_on_a_wall():
	ground()
	box(Vector3(1.2, 4, -20), Vector3(1, 8, 40))
	for profile in ["runner", "pilot"]:
		var player := character(Vector3.ZERO, {profile = profile, move_input = FORWARD, look_yaw = -0.05})
		var events := events_of(player)
		player.set_button("sprint", true)
		await ticks(60)
		player.set_button("jump", true)
		await ticks(30)
		same(player.get_move(), "wall_run")
		check(&"wall_run" in events)
		player.free()


func test_every_built_in_profile_walks_and_is_followed():
	ground()
	for profile in ["arena", "basic", "climber", "everything", "manta", "ninja", "pilot", "platformer", "runner", "surf"]:
		context = profile
		var player := character(Vector3(0, 0.5, 0), {profile = profile, move_input = FORWARD})
		var camera := GambolCamera3D.new()
		player.add_child(camera)
		await ticks(180)
		check(player.position.z < -3 and absf(player.position.y) < 0.1, str(player.position))
		check(camera.global_position.distance_to(player.position) < 15)
		check(camera.is_position_in_frustum(player.position + Vector3(0, 1, -4)))
		player.free()


func test_moving_the_node_teleports_and_turns_it():
	ground()
	box(Vector3(0, 2, -5), Vector3(9, 4, 1))
	var player := character()
	await ticks(5)
	player.global_position = Vector3(0, 0, -10)
	await ticks(5)
	near(player.position, Vector3(0, 0, -10), 0.02)
	await get_tree().process_frame
	player.rotate_y(PI / 2)
	player.move_input = FORWARD
	await ticks(30)
	near(player.velocity, Vector3(-5, 0, 0), 0.01)
	player.transform = Transform3D(Basis(Vector3.UP, PI), Vector3(20, 0, 0))
	player.velocity = Vector3.ZERO
	await ticks(30)
	near(player.velocity, Vector3(0, 0, 5), 0.01)
	near(player.position.x, 20.0, 0.001)


func test_a_parent_neither_drags_nor_turns_it():
	ground()
	var parent: Node3D = add(Node3D.new(), {position = Vector3(3, 0, 0), rotation = Vector3(0, 1, 0)})
	var player := character()
	var events := events_of(player)
	await ticks(5)
	events.clear()
	player.reparent(parent)
	await ticks(30, func(): parent.position.x += 0.1; parent.rotate_y(0.1))
	await ticks(1)
	near(player.global_position, Vector3.ZERO, 0.02)
	near(player.look_yaw, 0.0, 0.001)
	same(events, [])


func test_gravity_may_point_any_way():
	box(Vector3(5.5, 0, 0), Vector3(1, 40, 40))
	var player := character(Vector3.ZERO, {gravity_direction = Vector3.RIGHT})
	await ticks(120)
	check(player.is_on_floor())
	near(player.position.x, 5.0, 0.02)
	near(player.basis.y, Vector3.LEFT, 0.001)


func test_drawing_is_smooth_between_ticks():
	ground()
	for interpolated in [false, true]:
		for rate in [17, 25, 60, 144]:
			context = "%d Hz %s" % [rate, interpolated]
			get_tree().physics_interpolation = interpolated
			Engine.physics_ticks_per_second = rate
			var player := character(Vector3.ZERO, {profile = "ninja", move_input = FORWARD})
			var camera := GambolCamera3D.new()
			player.add_child(camera)
			await ticks(rate * 4)
			var drawn := []
			add(Watcher.new(), {process_priority = 2000, each = func(_delta): drawn.append([player.global_position, camera.global_position])})
			await ticks(rate)
			for frame in range(1, drawn.size()):
				near(drawn[frame - 1][0].z - drawn[frame][0].z, player.speed / 60, 0.002)
				near(drawn[frame][1] - drawn[frame][0], drawn[0][1] - drawn[0][0], 0.002)
			get_child(-1).free()
			player.free()
	get_tree().physics_interpolation = false


func test_bad_input_is_named_and_changes_nothing():
	ground()
	var player := character()
	await ticks(5)
	var before := player.get_state_hash()
	for bytes in [PackedByteArray(), player.save_state().slice(0, -1), player.save_state() + PackedByteArray([0])]:
		same(player.restore_state(bytes), ERR_INVALID_DATA)
		told("the state was not restored")
	var mistakes := {
		"did you mean 'jump'": func(): player.set_button("jumo", true),
		"did you mean 'wall_run'": func(): player.set_move_allowed("wallrun", false),
		"NaN or infinite": func(): player.move_input = Vector2(NAN, 0),
		"is NaN": func(): player.teleport(Vector3.INF),
		"more than 0": func(): player.step(0),
		"from 0 to 1000": func(): player.speed_scale = -1,
		"must be a GambolProfile": func(): player.set("custom_profile", Curve.new()),
	}
	for cause in mistakes:
		mistakes[cause].call()
		told(cause)
	same(player.get_state_hash(), before)
	var loose := GambolCharacter3D.new()
	loose.step(0.1)
	told("in the tree")
	same(loose.get_move(), "")
	loose.free()
	add(GambolCamera3D.new())
	await ticks(2)
	told("no character to follow")


func test_a_handler_may_take_it_away():
	ground()
	for remove in [func(node): node.queue_free(), func(node): remove_child(node); node.queue_free()]:
		var player := character(Vector3(0, 1, 0))
		player.add_child(GambolCamera3D.new())
		player.landed.connect(func(_speed): remove.call(player))
		await ticks(40)
		check(not is_instance_valid(player))


func test_it_is_saved_in_a_scene_and_duplicated():
	var profile := GambolProfile.new()
	profile.source = "ninja"
	profile.set("jump/height", 1.0)
	var player := character(Vector3.ZERO, {custom_profile = profile, collision_mask = 5, use_input_map = false})
	await ticks(2)
	var packed := PackedScene.new()
	packed.pack(player)
	same(ResourceSaver.save(packed, "user://player.tscn"), OK)
	for copy in [player.duplicate(), load("user://player.tscn").instantiate()]:
		add(copy)
		await ticks(2)
		same([copy.collision_mask, copy.use_input_map, copy.get_active_profile().source], [5, false, "ninja"])
		same(copy.get_active_profile().changes, {"jump.height": 1.0})
		same(copy.find_children("*", "", true, false).size(), 1)


func test_a_capsule_stands_in_for_a_model():
	var player := character()
	var camera := GambolCamera3D.new()
	player.add_child(make(camera, {kind = GambolCamera3D.KIND_ORBIT}))
	await ticks(2)
	var capsule: MeshInstance3D = player.get_child(-1, true)
	check(capsule.visible)
	near(capsule.get_aabb().size, Vector3(0.6, 1.8, 0.6), 0.001)
	var model := MeshInstance3D.new()
	camera.add_child(model)
	camera.model = camera.get_path_to(model)
	await ticks(20)
	check(model.visible and not capsule.visible)
	camera.kind = GambolCamera3D.KIND_FIRST_PERSON
	await ticks(120)
	check(not model.visible)


func test_it_drives_an_animation_tree():
	ground()
	var library := AnimationLibrary.new()
	library.add_animation("clip", Animation.new())
	var clip := func(): return make(AnimationNodeAnimation.new(), {animation = "clip"})
	var walk := AnimationNodeBlendSpace2D.new()
	for corner in [Vector2(-1, -1), Vector2(1, -1), Vector2(0, 1)]:
		walk.add_blend_point(clip.call(), corner)
	var air := AnimationNodeBlendSpace1D.new()
	air.add_blend_point(clip.call(), 0)
	var machine := AnimationNodeStateMachine.new()
	machine.add_node("idle", clip.call())
	machine.add_node("walk", walk)
	machine.add_node("air", air)
	machine.add_transition("walk", "air", make(AnimationNodeStateMachineTransition.new(), {advance_condition = "in_air"}))
	var tree: AnimationTree = add(AnimationTree.new(), {tree_root = machine})
	tree.add_animation_library("", library)
	var player := character(Vector3.ZERO, {animation_tree = tree.get_path()})
	await ticks(10)
	same(tree["parameters/playback"].get_current_node(), &"idle")
	player.move_input = FORWARD
	await ticks(40)
	same(tree["parameters/playback"].get_current_node(), &"walk")
	near(tree["parameters/walk/blend_position"], Vector2(0, 5), 0.01)
	near(player.direction, FORWARD, 0.01)
	player.set_button("jump", true)
	await ticks(10)
	same([tree["parameters/playback"].get_current_node(), tree["parameters/conditions/in_air"]], [&"air", true])
	near(tree["parameters/air/blend_position"], 5.0, 0.01)


func test_configuration_warnings_name_each_mistake():
	var player: GambolCharacter3D = add(load("res://mistakes.tscn").instantiate(), {process_mode = PROCESS_MODE_DISABLED}).get_node("Unknown")
	same(character().get_faults(), PackedStringArray())
	for cause in ["did you mean 'ninja'", "node's scale", "mask is empty", "CollisionShape3D", "entry of moves", "animation_tree"]:
		check(cause in "\n".join(player.get_faults()), cause)


func test_the_manuals_script_follows_its_target_over_a_wall():
	ground()
	box(Vector3(4, 0.4, 0), Vector3(1, 0.8, 20))
	var chaser = add(load("res://chaser.gd").new(), {target = add(Node3D.new(), {position = Vector3(10, 0, 2)})})
	await ticks(300)
	near(chaser.position, chaser.target.position, 1.5)


func test_stopped_time_a_pause_and_a_disabled_parent_hold_it_still():
	ground()
	var area = box(Vector3.ZERO, Vector3(99, 9, 99), Area3D.new(), {collision_mask = 2})
	var parent = add(Node3D.new())
	var player := character(Vector3.ZERO, {move_input = FORWARD, collision_layer = 2})
	player.reparent(parent)
	for way in [[Engine, "time_scale", 0.0, 1.0], [get_tree(), "paused", true, false], [parent, "process_mode", PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT]]:
		context = way[1]
		await ticks(20)
		near(player.speed, 5.0, 0.01)
		same(area.get_overlapping_bodies(), [player])
		way[0].set(way[1], way[2])
		await ticks(2)
		var rest := player.position
		await ticks(10)
		same(player.position, rest)
		same(area.has_overlapping_bodies(), way[0] != parent)
		way[0].set(way[1], way[3])
	player.set_physics_process(false)
	var last := player.position
	await ticks(10)
	same(player.position, last)


func test_keeping_it_within_bounds_spares_its_move_and_its_other_axes():
	ground()
	for rate in [25, 60, 144]:
		for in_frames in [false, true]:
			context = "%d Hz %s" % [rate, in_frames]
			Engine.physics_ticks_per_second = rate
			var players := [0, 1].map(func(_index): return character(Vector3.ZERO, {profile = "ninja", collision_layer = 0, move_input = Vector2(1, 1)}))
			var changes := [[], []]
			for index in 2:
				players[index].move_changed.connect(func(_from, to): changes[index].append(to))
			var hold := func(_delta = 0): players[0].position.x = minf(players[0].position.x, 0)
			var watcher = add(Watcher.new(), {each = hold if in_frames else func(_delta): pass})
			for jumps in [false, true, false, true]:
				for player in players:
					player.set_button("jump", jumps)
				await ticks(rate / 5, Callable() if in_frames else hold)
			check(players[0].position.x < 0.3 and players[1].position.x > 1.5 and players[1].position.y > 0.5)
			near(players[0].position * Vector3(0, 1, 1), players[1].position * Vector3(0, 1, 1), 0.001)
			same(changes[0], changes[1])
			for node in players + [watcher]:
				node.free()


func test_it_rides_in_a_seat_while_it_does_not_step():
	ground()
	for off in [["auto_step", false, true], ["process_mode", PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT]]:
		context = off[0]
		var seat: Node3D = add(Node3D.new())
		var player := character()
		await ticks(5)
		player.set(off[0], off[1])
		player.reparent(seat)
		await ticks(3)
		await ticks(60, func(): seat.position.x += 0.5; seat.rotate_y(0.01))
		await ticks(1)
		near(player.global_position, Vector3(30, 0, 0), 0.02)
		player.reparent(self)
		player.set(off[0], off[2])
		await ticks(10)
		near(player.global_position, Vector3(30, 0, 0), 0.02)
		near(player.look_yaw, 0.6, 0.001)
		check(player.is_on_floor())
		player.free()


func test_its_own_casts_pass_through_it():
	var slab = ground()
	var player := character()
	player.set_collision_layer_value(3, true)
	same([player.collision_layer, player.get_collision_mask_value(3)], [5, false])
	for cast in [RayCast3D.new(), make(ShapeCast3D.new(), {shape = SphereShape3D.new()})]:
		player.add_child(make(cast, {position = Vector3(0, 3, 0), target_position = Vector3(0, -4, 0)}))
		await ticks(5)
		same(cast.get_collider() if cast is RayCast3D else cast.get_collider(0), slab)


func test_it_starts_on_a_floor_that_came_with_it():
	var view: SubViewport = add(SubViewport.new(), {own_world_3d = true})
	for again in 2:
		var slab = ground()
		var player := character()
		slab.reparent(view)
		player.reparent(view)
		same(player.get_floor_body(), slab)
		await ticks(2)
		slab.free()
		player.free()
		player = character()
		player.reparent(view)
		check(not player.is_on_floor())
		player.free()


func test_a_pooled_character_comes_back_only_at_its_new_place():
	ground()
	var area = box(Vector3.ZERO, Vector3(2, 2, 2), Area3D.new(), {collision_mask = 2})
	for place in [func(node): node.teleport(Vector3(20, 0, 0)), func(node): node.position.x = 20]:
		var player := character(Vector3.ZERO, {collision_layer = 2})
		await ticks(5)
		remove_child(player)
		await ticks(5)
		place.call(player)
		add_child(player)
		await ticks(5, func(): check(not area.has_overlapping_bodies()))
		near(player.position, Vector3(20, 0, 0), 0.02)
		player.free()


func test_growing_from_nothing_keeps_its_heading():
	ground()
	var player := character(Vector3.ZERO, {rotation = Vector3(0, 1, 0)})
	await ticks(3)
	for step in 11:
		player.scale = Vector3.ONE * step / 10.0
		await ticks(1)
	near(player.scale, Vector3.ONE, 0.001)
	near(player.look_yaw, 1.0, 0.001)


func test_the_camera_goes_on_after_any_switch():
	for how in ["cutscene", "reparent", "other character"]:
		context = how
		ground()
		var players := [0, 50].map(func(x): return character(Vector3(x, 0, 0), {profile = "runner", move_input = FORWARD}))
		var camera = add(GambolCamera3D.new(), {character = players[0].get_path()})
		await ticks(5)
		if how == "cutscene":
			add(Camera3D.new()).make_current()
			await ticks(5)
			camera.make_current()
		elif how == "reparent":
			camera.reparent(add(Node3D.new()))
		else:
			players.reverse()
			camera.character = players[0].get_path()
		await ticks(120)
		check(camera.global_position.distance_to(players[0].position) < 2)
		same(players.map(func(player): return player.get_child(-1, true).visible), [false, true])
		clear()
