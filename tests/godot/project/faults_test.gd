## The main scenes of the fault course, with boxes and with triangles.
extends "res://case.gd"


func each_kind(scene: Callable, cases := [null]):
	for mesh in [false, true]:
		for one in cases:
			as_mesh = mesh
			context = "%s %s" % ["mesh" if mesh else "boxes", one]
			await scene.callv([] if one == null else [one])
			clear()


func test_wall_seams():
	await each_kind(func(degrees):
		ground()
		for index in 30:
			box(Vector3(0.82, 1.5, -index), Vector3(1, 3, 1))
		var player := character(Vector3.ZERO, {move_input = FORWARD, look_yaw = deg_to_rad(-degrees)})
		await ticks(30)
		var speed := player.speed
		var x := player.position.x
		check(speed > 2)
		await ticks(240, func(): near(player.speed, speed, speed * 0.02); near(player.position.x, x, 0.002)), [10, 30, 60])


func test_floor_seams_near_and_far_away():
	await each_kind(func(away):
		for index in 100:
			box(away + Vector3(0, -0.5, 2 - index), Vector3(4, 1, 1))
		var player := character(away, {move_input = FORWARD})
		player.get_active_profile().set_parameter("ground.walk_speed", 18)
		await ticks(40)
		var height := player.position.y
		await ticks(240, func(): check(player.is_on_floor()); near(player.speed, 18.0, 0.18); near(player.position.y, height, 0.002)),
		[Vector3.ZERO, Vector3(4000, 0, 3000)])


func test_corners():
	await each_kind(func(degrees):
		ground()
		for side in [-1, 1]:
			var turn := Basis(Vector3.UP, side * deg_to_rad(degrees / 2.0))
			box(Vector3(0, 2, -8) + turn * Vector3(side * 0.5, 0, 7), Vector3(1, 4, 16), null, {basis = turn})
		var player := character(Vector3.ZERO, {move_input = FORWARD})
		player.set_button("sprint", true)
		await ticks(100)
		var rest := player.position
		near(rest.z, -8 + 0.3 / sin(deg_to_rad(degrees / 2.0)), 0.15)
		await ticks(30, func(): near(player.position, rest, 0.001))
		player.move_input = -FORWARD
		await ticks(15)
		check(player.position.z > rest.z + 1), [10, 45, 90, 170])


func test_rest_on_slopes():
	await each_kind(func(degrees):
		ramp(Vector3.ZERO, degrees, 10)
		var player := character(Vector3(0, 3 * tan(deg_to_rad(degrees)) + 0.2, -3))
		await ticks(30)
		var rest := player.position
		await ticks(600)
		check(player.is_on_floor())
		near(player.position, rest, 0.001), [2, 25, 44])


func test_crests():
	await each_kind(func():
		ground()
		ramp(Vector3(0, 0, -2), 30, 4)
		box(Vector3(0, 1, -4 - sqrt(12)), Vector3(20, 2, 4))
		ramp(Vector3(0, 2, -6 - sqrt(12)), -30, 4)
		var player := character(Vector3.ZERO, {move_input = FORWARD})
		player.set_button("sprint", true)
		await ticks(150, func(): check(player.is_on_floor()))
		check(player.position.z < -15))


func test_steep_slopes():
	await each_kind(func(degrees):
		ground()
		ramp(Vector3(0, 0, -1), degrees, 20)
		var player := character(Vector3.ZERO, {move_input = FORWARD})
		var heights := []
		for tick in 360:
			player.set_button("jump", tick % 6 == 0)
			await ticks(1)
			heights.append(player.position.y)
			check(not player.is_on_floor() or player.position.y < 0.05)
		check(heights.slice(120).max() <= heights.slice(0, 120).max() + 0.02), [46, 60, 75])


func test_stairs_at_any_tick_rate():
	await each_kind(func(rate):
		Engine.physics_ticks_per_second = rate
		ground()
		for index in 10:
			box(Vector3(0, 0.1 + 0.2 * index, -11 - 0.3 * index), Vector3(4, 0.2, 20))
		var player := character()
		await ticks(rate / 10)
		for way in [1, -1]:
			player.move_input = FORWARD * way
			await ticks(rate * 3 / 2, func(): check(player.is_on_floor()))
			near(player.position.y, 1.0 + way, 0.02), [30, 60, 240])


func test_slow_and_glancing_steps():
	await each_kind(func(case):
		ground()
		box(Vector3(0, 0.125, -40.5), Vector3(200, 0.25, 80))
		var player := character(Vector3.ZERO, {move_input = FORWARD * case.stick, look_yaw = deg_to_rad(case.yaw)})
		var heading := Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(case.yaw))
		await ticks(480, func(): check(player.speed <= 5 * case.stick + 0.01 and absf(player.position.cross(heading).y) < 0.1))
		near(player.position.y, 0.25, 0.02), [{stick = 0.03, yaw = 0}, {stick = 0.5, yaw = 0}, {stick = 1, yaw = 85}, {stick = 1, yaw = 45}])


func test_the_ground_flag_holds_at_a_wall():
	await each_kind(func(stick):
		ground()
		box(Vector3(0, 2, -0.9), Vector3(9, 4, 1))
		var player := character(Vector3.ZERO, {move_input = FORWARD * stick})
		await ticks(3)
		var events := events_of(player)
		await ticks(120, func(): check(player.is_on_floor()))
		same(events, []), [0.02, 1])


func test_ceilings_and_standing_up():
	await each_kind(func():
		ground()
		box(Vector3(0, 2.6, 0), Vector3(9, 1, 12))
		box(Vector3(0, 1.7, -12), Vector3(9, 1, 6))
		var player := character(Vector3.ZERO, {move_input = FORWARD})
		await ticks(15)
		player.set_button("jump", true)
		await ticks(22, func(): near(player.speed, 5.0, 0.05); check(player.position.y < 0.31))
		check(player.is_on_floor())
		player.set_button("crouch", true)
		while player.position.z > -10:
			await ticks(1)
		player.set_button("crouch", false)
		await ticks(200, func(): check(player.height < 1.21 or player.position.z < -15))
		near(player.height, 1.8, 0.001))


func test_tunnelling():
	Engine.physics_ticks_per_second = 20
	await each_kind(func(speed):
		box(Vector3(0, 0, -30), Vector3(60, 60, 0.02))
		var player := character()
		player.launch(Vector3(0, 0, -speed))
		await ticks(16)
		near(player.position.z, -29.69, 0.02), [50, 300, 1000])


func test_turntables():
	await each_kind(func(spin):
		var table = box(Vector3(0, -0.5, 0), Vector3(9, 1, 9), AnimatableBody3D.new(), {sync_to_physics = false})
		var turn := func(): table.rotate_y(spin / 60.0); table.orthonormalize()
		await ticks(3, turn)
		var player := character(Vector3(3, 0, 0))
		await ticks(30, turn)
		var spot: Vector3 = table.to_local(player.position)
		var facing: float = player.rotation.y - table.rotation.y
		await ticks(3600, turn)
		near(table.to_local(player.position), spot, 0.01)
		near(angle_difference(player.rotation.y, table.rotation.y + facing), 0.0, 0.02), [1, 3])


func test_lifts():
	await each_kind(func():
		var lift = box(Vector3(0, -0.5, 0), Vector3(4, 1, 4), AnimatableBody3D.new(), {sync_to_physics = false})
		var player := character()
		await ticks(10)
		var gap: float = player.position.y - lift.position.y
		for tick in 300:
			lift.position.y = 2.5 - 3 * cos(2 * (tick + 1) / 60.0)
			await ticks(1)
			check(player.is_on_floor())
			near(player.position.y - lift.position.y, gap, 0.005))


func test_crushing():
	await each_kind(func():
		ground()
		var slab = box(Vector3(0, 3, 0), Vector3(20, 1, 20), AnimatableBody3D.new(), {sync_to_physics = false})
		var player := character()
		var crushers := []
		player.crushed.connect(func(body): crushers.append(body))
		for way in [-1, 1]:
			await ticks(60, func(): slab.position.y += way * 2 / 60.0; check(player.position.y > -0.005))
		same(crushers, [slab])
		player.move_input = FORWARD
		await ticks(30)
		near(player.speed, 5.0, 0.01))


func test_spawning_inside():
	for start in [Vector3(5, -0.05, 5), Vector3(5, -0.4, 5), Vector3(0, 0, -0.9)]:
		ground()
		box(Vector3(0, 2, -2), Vector3(4, 4, 2))
		var player := character(start)
		await ticks(16)
		near(player.position, Vector3(start.x, 0, maxf(start.z, -0.7)), 0.02)
		near(player.velocity, Vector3.ZERO, 0.001)
		clear()


func test_bad_triangles():
	var faces := make(PlaneMesh.new(), {size = Vector2(40, 40), subdivide_width = 20, subdivide_depth = 20}).get_faces() as PackedVector3Array
	for index in 20:
		var at := Vector3(0, 0, -index)
		faces.append_array([at, at, at, at, at + Vector3.LEFT, at + Vector3.RIGHT, at, at + Vector3.LEFT, at + Vector3(1, 0, 1e-6)])
	solid(make(ConcavePolygonShape3D.new(), {data = faces}))
	var player := character(Vector3.ZERO, {move_input = FORWARD})
	await ticks(15)
	await ticks(180, func(): check(player.is_on_floor()); near(player.speed, 5.0, 0.01))


func test_a_jump_is_the_same_at_any_tick_rate():
	for rate in [30, 60, 240]:
		Engine.physics_ticks_per_second = rate
		ground()
		var player := character()
		await ticks(5)
		var heights := []
		player.set_button("jump", true)
		await ticks(rate, func(): heights.append(player.position.y))
		near(heights.max() - heights[-1], 1.0, 0.01)
		clear()


func test_the_camera_stays_out_of_walls():
	await each_kind(func():
		ground()
		box(Vector3(0, 2.7, 0), Vector3(20, 1, 20))
		box(Vector3(1, 1, 0), Vector3(1, 4, 20))
		box(Vector3(0, 1, 1), Vector3(20, 4, 1))
		var player := character(Vector3.ZERO, {profile = "ninja"})
		var camera := GambolCamera3D.new()
		player.add_child(camera)
		for turn in 240:
			player.look_yaw = turn * 0.13
			player.look_pitch = 1.5 * sin(turn * 0.05)
			await ticks(2)
			var size := get_viewport().get_visible_rect().size
			for corner in [Vector2.ZERO, size, Vector2(size.x, 0), Vector2(0, size.y)]:
				var at := camera.project_position(corner, camera.near)
				check(at.x < 0.5 and at.z < 0.5 and at.y > 0 and at.y < 2.2, str(at)))
