extends "res://case.gd"


func cube_points(half: float):
	return make(BoxMesh.new(), {size = Vector3.ONE * 2 * half}).get_faces()


func level_map(side: int, height: float) -> HeightMapShape3D:
	var heights := PackedFloat32Array()
	heights.resize(side * side)
	heights.fill(height)
	return make(HeightMapShape3D.new(), {map_width = side, map_depth = side, map_data = heights})


## Each has its top at y = 1.
func shapes() -> Array:
	return [
		make(BoxShape3D.new(), {size = Vector3(2, 2, 2)}),
		make(SphereShape3D.new(), {radius = 1.0}),
		make(CapsuleShape3D.new(), {radius = 0.6, height = 2.0}),
		make(CylinderShape3D.new(), {radius = 1.5, height = 2.0}),
		make(ConvexPolygonShape3D.new(), {points = cube_points(1)}),
		make(ConvexPolygonShape3D.new(), {points = [Vector3(-2, 1, -2), Vector3(2, 1, -2), Vector3(2, 1, 2), Vector3(-2, 1, 2)]}),
		make(ConcavePolygonShape3D.new(), {data = cube_points(1)}),
		level_map(40, 1),
	]


func test_it_stands_on_every_shape_at_any_scale():
	for size in [1.0, 2.5, 0.4]:
		for shape in shapes():
			context = "%s at %s" % [shape.get_class(), size]
			solid(shape, Vector3.ZERO, null, {scale = Vector3.ONE * size})
			near(await rest_height(), size, 0.02)
			clear()
	solid(make(WorldBoundaryShape3D.new(), {plane = Plane(Vector3.UP, 1.5)}))
	near(await rest_height(Vector3(300, 4, -200)), 1.5, 0.02)


func test_stretched_and_mirrored_shapes_are_as_they_are_drawn():
	for stretch in [Vector3(3, 0.5, 2), Vector3(-2, 2, 1.5)]:
		for shape in shapes():
			context = "%s at %s" % [shape.get_class(), stretch]
			solid(shape, Vector3.ZERO, null, {basis = Basis.from_scale(stretch)})
			near(await rest_height(), stretch.y, 0.02)
			clear()
	# Jolt says which of these it cannot stretch for its own bodies.
	messages.assign(messages.filter(func(message): return not "Failed to correctly scale" in message))


func test_a_sheet_blocks_from_behind_too():
	for corners in [[0, 1, 2], [0, 2, 1]]:
		var points := [Vector3(-9, 0, -9), Vector3(9, 0, -9), Vector3(0, 0, 9)]
		solid(make(ConcavePolygonShape3D.new(), {data = PackedVector3Array(corners.map(func(at): return points[at]))}))
		near(await rest_height(), 0.0, 0.02)
		clear()


func test_a_height_map_has_the_triangles_and_holes_of_godot():
	var map := level_map(70, 0)
	var heights := map.map_data
	var dice := RandomNumberGenerator.new()
	dice.seed = 1
	for index in heights.size():
		heights[index] = dice.randf()
	map.map_data = heights
	solid(map)
	var probe = load("res://probe_layer.gd").new()
	var player := character(Vector3(0, 3, 0), {moves = [probe]})
	await ticks(2)
	for shot in 40:
		var from := Vector3(dice.randf_range(-34, 34), 3, dice.randf_range(-34, 34))
		var theirs := get_world_3d().direct_space_state.intersect_ray(
			PhysicsRayQueryParameters3D.create(from, from - Vector3(0, 9, 0), 1, [player.get_rid()]))
		probe.work = func(move): near(move.cast_ray(from, from - Vector3(0, 9, 0)).position, theirs.position, 0.01)
		await ticks(1)
	player.free()
	for index in [34 * 70 + 34, 34 * 70 + 35, 35 * 70 + 34, 35 * 70 + 35]:
		heights[index] = NAN
	map.map_data = heights
	same(await rest_height(), -1000.0)


func test_csg_collides_and_follows_its_edits():
	var block: CSGBox3D = add(CSGBox3D.new(), {size = Vector3(6, 2, 6), use_collision = true})
	var player := character(Vector3(0, 3, 0))
	await ticks(50)
	near(player.position.y, 1.0, 0.02)
	same(player.get_floor_body(), block)
	block.add_child(make(CSGBox3D.new(), {operation = CSGShape3D.OPERATION_SUBTRACTION, size = Vector3(2, 2, 2), position = Vector3(0, 1.5, 0)}))
	await ticks(30)
	near(player.position.y, 0.5, 0.02)
	block.use_collision = false
	await ticks(30)
	check(player.position.y < -1)


func test_a_grid_map_collides_and_follows_its_edits():
	var library := MeshLibrary.new()
	for item in 2:
		library.create_item(item)
		library.set_item_mesh(item, BoxMesh.new())
		library.set_item_shapes(item, [box_shape(Vector3(2, 2.0 - item, 2)), Transform3D()])
	var grid: GridMap = add(GridMap.new(), {mesh_library = library})
	for x in range(-3, 3):
		for z in range(-30, 3):
			grid.set_cell_item(Vector3i(x, -1, z), 0)
	var player := character(Vector3(1, 0.5, 1))
	await ticks(30)
	player.move_input = FORWARD
	await ticks(480, func(): check(player.is_on_floor() and absf(player.position.y) < 0.02))
	near(player.position.z, -39.0, 0.5)
	same(player.get_floor_body(), grid)
	player.move_input = Vector2.ZERO
	await ticks(10)
	var cell := grid.local_to_map(player.position + Vector3.DOWN)
	grid.set_cell_item(cell, 1)
	await ticks(30)
	near(player.position.y, -0.5, 0.02)
	grid.clear()
	await ticks(30)
	check(player.position.y < -2)
	# In an octant that was not there.
	grid.set_cell_item(cell + Vector3i(0, -5, 0), 0)
	await ticks(60)
	near(player.position.y, -10.0, 0.02)


func test_a_body_of_the_server_alone_comes_moves_and_goes():
	var shape := box_shape(Vector3(4, 2, 4))
	var body := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(body, shape.get_rid())
	PhysicsServer3D.body_set_space(body, get_world_3d().space)
	var player := character(Vector3(0, 2, 0))
	await ticks(40)
	near(player.position.y, 1.0, 0.02)
	shape.size.y = 1
	player.refresh_shapes()
	await ticks(30)
	near(player.position.y, 0.5, 0.02)
	PhysicsServer3D.free_rid(body)
	await ticks(30)
	check(player.position.y < -1)


func test_each_change_to_a_body_shows_in_the_next_tick():
	var changes := {
		freed = func(wall): wall.free(),
		removed = func(wall): remove_child(wall); wall.queue_free(),
		layer = func(wall): wall.collision_layer = 2,
		disabled = func(wall): wall.get_child(0).disabled = true,
		no_shape = func(wall): wall.get_child(0).shape = null,
		shape_freed = func(wall): wall.get_child(0).free(),
		shape_moved = func(wall): wall.get_child(0).position.x = 30,
		shape_resized = func(wall): wall.get_child(0).shape.size.z = 0.1,
		shape_replaced = func(wall): wall.get_child(0).shape = SphereShape3D.new(),
		scaled = func(wall): wall.scale = Vector3.ONE * 0.1,
		teleported = func(wall): wall.position.z = 40,
		stopped = func(wall): wall.process_mode = PROCESS_MODE_DISABLED,
	}
	for other_shapes in [0, 40]:
		for change in changes:
			context = "%s among %d" % [change, other_shapes]
			ground()
			var wall = box(Vector3(0, 0.5, -2), Vector3(4, 4, 2))
			for index in other_shapes:
				wall.add_child(make(CollisionShape3D.new(), {shape = BoxShape3D.new(), position = Vector3(50 + index, 50, 0)}))
			var player := character(Vector3.ZERO, {move_input = FORWARD})
			await ticks(30)
			near(player.position.z, -0.7, 0.02)
			changes[change].call(wall)
			await ticks(2)
			check(player.position.z < -0.71)
			await ticks(8)
			check(player.position.z < -1.2 and player.position.z > -1.7)
			clear()


func test_a_far_body_that_comes_near_blocks():
	var changes := {
		teleported = func(wall): wall.position.x = 0,
		shape_moved = func(wall): wall.get_child(0).position.x = -80,
		shape_resized = func(wall): wall.get_child(0).shape.size.x = 170,
		shape_added = func(wall): wall.add_child(make(wall.get_child(0).duplicate(), {position = Vector3(-80, 0, 0)})),
	}
	for change in changes:
		context = change
		ground()
		var wall = box(Vector3(80, 2, -2), Vector3(4, 4, 2))
		# So many that looking at each in turn would come too late.
		for index in 100:
			box(Vector3(index, 60, 0), Vector3.ONE)
		var player := character(Vector3.ZERO)
		await ticks(5)
		changes[change].call(wall)
		player.move_input = FORWARD
		await ticks(40)
		near(player.position, Vector3(0, 0, -0.7), 0.02)
		clear()


func test_layers_masks_exceptions_and_children():
	ground()
	var walls := [1, 2, 3].map(func(index): return box(Vector3(0, 2, -3 * index), Vector3(4, 4, 1), null, {collision_layer = 1 << (10 * index + 1)}))
	var player := character(Vector3.ZERO, {move_input = FORWARD, collision_mask = 1 | 1 << 21 | 1 << 31})
	box(Vector3(0, 1, -0.5), Vector3.ONE).reparent(player)
	await ticks(90)
	near(player.position.z, -5.2, 0.02)
	player.add_collision_exception_with(walls[1])
	await ticks(60)
	near(player.position.z, -8.2, 0.02)
	player.collision_mask = 1
	await ticks(60)
	check(player.position.z < -12)


func test_it_rides_whatever_moves():
	for kind in ["synced", "unsynced", "StaticBody3D", "CharacterBody3D", "csg"]:
		context = kind
		var lift: Node3D
		if kind == "csg":
			lift = add(CSGBox3D.new(), {size = Vector3(4, 1, 4), use_collision = true})
		else:
			lift = box(Vector3.ZERO, Vector3(4, 1, 4), make(AnimatableBody3D.new(), {sync_to_physics = kind == "synced"}) if "synced" in kind else ClassDB.instantiate(kind))
		var player := character(Vector3(1, 0.6, 0))
		await ticks(20)
		for tick in 120:
			lift.position = Vector3(6, 2, 0) * (tick + 1) / 60
			await get_tree().process_frame
			await ticks(1)
			check(player.is_on_floor())
		near(player.velocity, Vector3(6, 2, 0), 0.05)
		await ticks(3)
		near(player.position, Vector3(13, 4.5, 0), 0.02)
		clear()


func test_a_fast_wall_from_afar_is_met():
	ground()
	var wall = box(Vector3(0, 2, -101), Vector3(9, 4, 0.05), AnimatableBody3D.new(), {sync_to_physics = false})
	var player := character()
	await ticks(30, func(): wall.position.z += 4)
	await ticks(1)
	check(player.position.z > wall.position.z, "%s" % player.position)


func test_it_pushes_rigid_bodies_by_their_mass():
	var gone := []
	for mass in [10, 60, 5000]:
		ground()
		var crate = box(Vector3(0, 0.5, -2), Vector3.ONE, RigidBody3D.new(), {mass = mass, lock_rotation = true})
		var player := character(Vector3.ZERO, {move_input = FORWARD})
		await ticks(120, func(): check(player.position.z - crate.position.z > 0.7))
		gone.append(-2 - crate.position.z)
		clear()
	check(gone[0] > 4 and gone[1] < gone[0] and absf(gone[2]) < 0.02, str(gone))


func test_areas_and_rays_see_it():
	ground()
	var area = box(Vector3(0, 1, -4), Vector3(2, 2, 2), Area3D.new(), {collision_mask = 4})
	var seen := []
	area.body_entered.connect(func(body): seen.append(body))
	area.body_exited.connect(func(body): seen.append(body))
	var player := character(Vector3.ZERO, {move_input = FORWARD, collision_layer = 4})
	await ticks(90)
	same(seen, [player, player])
	player.move_input = Vector2.ZERO
	for crouched in [false, true]:
		player.set_button("crouch", crouched)
		await ticks(30)
		var hit := get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(player.position + Vector3(0, 5, 0), player.position, 4))
		same(hit.collider, player)
		near(hit.position.y, 1.0 if crouched else 1.8, 0.03)


func test_characters_keep_apart_by_their_layers():
	for mask in [3, 1]:
		ground()
		var a := character(Vector3.ZERO, {move_input = FORWARD, collision_layer = 2, collision_mask = mask})
		var b := character(Vector3(0.1, 0, -4), {move_input = -FORWARD, collision_layer = 2, collision_mask = mask})
		var gaps := []
		await ticks(90, func(): gaps.append(a.position.distance_to(b.position)))
		same(gaps.min() > 0.45, mask == 3)
		clear()


func test_characters_that_are_gone_block_nobody():
	ground()
	for again in 2:
		var players := [9, 0].map(func(x): return character(Vector3(x, 0, 0), {move_input = FORWARD * again}))
		await ticks(1)
		near(players[1].velocity, players[0].velocity, 0.001)
		await ticks(3)
		near(players[1].position.x, 0.0, 0.001)
		for player in players:
			player.free()


func test_another_world_is_apart():
	ground()
	var view: SubViewport = add(SubViewport.new(), {own_world_3d = true})
	var player := character()
	await ticks(5)
	check(player.is_on_floor())
	player.reparent(view)
	await ticks(30)
	check(player.position.y < -1)


func test_groups_and_metadata_give_surfaces():
	var slab = ground()
	var player := character()
	var speed_on := func(surface):
		slab.set_meta("gambol_surface", surface)
		player.teleport(Vector3.ZERO)
		player.move_input = FORWARD
		await ticks(90)
		return player.speed
	near(await speed_on.call("Mud"), 3.0, 0.01)
	near(await speed_on.call(""), 5.0, 0.01)
	player.move_input = Vector2.ZERO
	slab.constant_linear_velocity = Vector3(3, 0, 0)
	await ticks(30)
	near(player.velocity, Vector3(3, 0, 0), 0.01)
	slab.set_meta("gambol_launch", Vector3(0, 10, 0))
	await ticks(25)
	check(player.position.y > 1.5)


func test_a_ladder_is_marked_on_its_body_its_shape_or_a_parent():
	for marked in ["body", "shape", "parent", "none"]:
		context = marked
		ground()
		var wall = box(Vector3(0, 5, -1.5), Vector3(2, 10, 1))
		var folder = add(Node3D.new())
		wall.reparent(folder)
		{body = wall, shape = wall.get_child(0), parent = folder, none = add(Node.new())}[marked].add_to_group("gambol_ladder")
		var player := character(Vector3.ZERO, {move_input = FORWARD})
		await ticks(90)
		same(player.get_move() == "climb" and player.position.y > 1, marked != "none")
		clear()


func test_areas_are_water_and_kill_zones():
	var pool = box(Vector3(0, -5, 0), Vector3(40, 10, 40), Area3D.new(), {collision_layer = 0})
	pool.add_to_group("gambol_water")
	pool.set_meta("gambol_flow", Vector3(1, 0, 0))
	var pit = box(Vector3(0, -30, 0), Vector3(90, 0.02, 90), Area3D.new())
	pit.add_to_group("gambol_kill")
	var player := character(Vector3(0, 1, 0))
	var killers := []
	player.killed.connect(func(body): killers.append(body))
	await ticks(300)
	same(player.get_move(), "swim")
	near(player.position.y, -1.35, 0.02)
	near(player.velocity.x, 1.0, 0.02)
	pool.monitoring = false
	await ticks(2)
	same(player.get_move(), "air")
	pool.monitoring = true
	await ticks(20)
	same(player.get_move(), "swim")
	pool.collision_mask = 2
	await ticks(150)
	same(killers, [pit])


func test_a_path_is_a_zip_line_and_a_node_a_hook():
	ground()
	var path: Path3D = add(Path3D.new(), {curve = Curve3D.new(), position = Vector3(0, 10, 0)})
	path.curve.add_point(Vector3.ZERO)
	path.curve.add_point(Vector3(0, -4, -30))
	path.add_to_group("gambol_zip_line")
	var rider := character(Vector3(0, 8.5, -1), {profile = "platformer"})
	await ticks(120)
	same(rider.get_move(), "zip_line")
	check(rider.position.z < -3, str(rider.position))

	var hook: Marker3D = add(Marker3D.new(), {position = Vector3(20, 5, -12)})
	var player := character(Vector3(20, 0, 0), {profile = "runner", look_pitch = 0.3})
	await ticks(5)
	same(player.get_aimed_hook(), null)
	hook.add_to_group("gambol_hook")
	await ticks(2)
	same(player.get_aimed_hook(), hook)
	player.set_button("grapple", true)
	await ticks(20)
	same(player.get_move(), "hook_pull")
	hook.free()
	await ticks(200)
	check(player.is_on_floor())


func test_mistakes_in_markup_are_named():
	var slab = ground()
	slab.add_to_group("gambol_lader")
	slab.add_to_group("gambol_water")
	slab.add_to_group("gambol_zip_line")
	slab.set_meta("gambol_launch", 20)
	slab.set_meta("gambol_surface", "tar")
	character(Vector3(0, 1, 0), {profile = "platformer"})
	await ticks(60)
	told("did you mean 'gambol_ladder'")
	told("only an Area3D can be water")
	told("only a Path3D can be in the group gambol_zip_line")
	told("gambol_launch must be a finite Vector3")
	told("not one of the materials of the profile platformer")


func test_a_kill_zone_on_any_layer_acts_as_soon_as_it_is_there():
	var changes := {
		moved = func(area): area.position.x = 0,
		grown = func(area): area.get_child(0).shape.size.x = 200,
		new_shape = func(area): area.get_child(0).shape = box_shape(Vector3(200, 2, 2)),
		shape_moved = func(area): area.get_child(0).position.x = -50,
	}
	for change in changes:
		for off in [[], ["monitoring", false, true], ["process_mode", PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT]]:
			context = "%s %s" % [change, off]
			ground()
			for index in 100:
				box(Vector3(index, 0, 300), Vector3.ONE)
			var area = box(Vector3(50, 1, 0), Vector3(2, 2, 2), Area3D.new(), {collision_layer = 2})
			area.add_to_group("gambol_kill")
			var events := events_of(character())
			await ticks(2)
			if off:
				area.set(off[0], off[1])
			await ticks(120)
			changes[change].call(area)
			if off:
				area.set(off[0], off[2])
			await ticks(1)
			check(&"killed" in events)
			clear()


func test_a_pooled_body_returns_as_another_takes_its_name():
	var pooled = box(Vector3(0, -0.5, 0), Vector3(2, 1, 2), null, {name = "Crate"})
	var players := [0, 9].map(func(x): return character(Vector3(x, 3, 0)))
	await ticks(3)
	remove_child(pooled)
	await ticks(1)
	var other = box(Vector3(9, -0.5, 0), Vector3(2, 1, 2), null, {name = "Crate"})
	add_child(pooled)
	await ticks(60)
	same(players.map(func(player): return player.get_floor_body()), [pooled, other])
