extends "res://case.gd"

const DT := 1.0 / 60
const KINDS := ["AnimatableBody3D", "StaticBody3D", "CharacterBody3D", "CSGBox3D", "GridMap"]


func platform(kind: String, at: Vector3) -> Node3D:
	const SIZE := Vector3(4, 1, 4)
	if kind == "CSGBox3D":
		return add(CSGBox3D.new(), {name = "Car", use_collision = true, size = SIZE, position = at})
	if kind == "GridMap":
		var library := MeshLibrary.new()
		library.create_item(0)
		library.set_item_shapes(0, [box_shape(SIZE), Transform3D(Basis(), -Vector3.ONE)])
		var grid = add(GridMap.new(), {name = "Car", mesh_library = library, position = at})
		grid.set_cell_item(Vector3i.ZERO, 0)
		return grid
	var body = ClassDB.instantiate(kind)
	body.set("sync_to_physics", false)
	return box(at, SIZE, body, {name = "Car"})


## Plays 30 ticks, in each of which `prepare(tick)` moves the scene and gives input, and then the last 20 again at once.
func check_replay(player: GambolCharacter3D, prepare: Callable):
	var saved := PackedByteArray()
	var hashes := []
	var play := func(tick):
		prepare.call(tick)
		player.step(DT)
		return player.get_state_hash()
	for tick in 30:
		await ticks(1)
		saved = player.save_state() if tick == 10 else saved
		hashes.append(play.call(tick))
	await ticks(1)
	prepare.call(9)
	player.restore_state(saved)
	check(range(10, 30).map(play) == hashes.slice(10))


func test_a_rewind_gives_the_same_bits_on_a_moving_platform():
	ground(Vector3(0, -3, 0))
	var lift = box(Vector3(0, -0.5, 0), Vector3(9, 1, 9), AnimatableBody3D.new(), {sync_to_physics = false})
	var players := [0, 1].map(func(x): return character(Vector3(x, 0, 0), {profile = "ninja", auto_step = false}))
	var events := events_of(players[0])
	var place := func(tick): lift.transform = Transform3D(Basis(Vector3.UP, tick * 0.01), Vector3(tick * 0.05, sin(tick * 0.05) - 0.5, 0))
	var play := func(tick, mood):
		place.call(tick + 1)
		for player in players:
			player.move_input = Vector2.from_angle(tick * 0.1 * mood + players.find(player) * PI)
			player.look_yaw = mood
			player.set_button("jump", tick % 50 < 20)
			player.set_button("dodge", tick % 70 == 30 * mood)
			player.step(1.0 / 60)
		return players.map(func(player): return player.get_state_hash())
	var saved := []
	var hashes := []
	for tick in 200:
		await ticks(1)
		saved.append(players.map(func(player): return player.save_state()))
		hashes.append(play.call(tick, 1))
	check(&"dodge" in events and &"land" in events)
	for from in range(5, 200, 13):
		context = "from %d" % from
		for mood in [2, 1]:
			place.call(from)
			for index in 2:
				same(players[index].restore_state(saved[from][index]), OK)
			var replayed := range(from, 200).map(func(tick): return play.call(tick, mood))
			same(replayed == hashes.slice(from), mood == 1)


func test_every_kind_of_platform_replays():
	var ways := {
		leaves = func(tick): return 0 if tick < 15 else 30,
		loops = func(tick): return 0.05 * tick + (30 if tick >= 28 else 0),
		starts_and_stops = func(tick): return 0.05 * clampi(tick - 10, 0, 8),
	}
	for kind in KINDS:
		for way in ways:
			context = "%s %s" % [kind, way]
			for index in 100:
				box(Vector3(index, 0, 300), Vector3.ONE)
			var car := platform(kind, Vector3(0, -0.5, 0))
			await ticks(3)
			await check_replay(character(Vector3.ZERO, {auto_step = false}), func(tick): car.position.x = ways[way].call(tick))
			clear()


func test_a_moving_line_and_a_tap_replay():
	var path = add(Path3D.new(), {curve = Curve3D.new()})
	path.curve.add_point(Vector3(0, 2.2, 1))
	path.curve.add_point(Vector3(0, -6, -40))
	path.add_to_group("gambol_zip_line")
	var rider := character(Vector3.ZERO, {auto_step = false, profile = "platformer"})
	await check_replay(rider, func(tick): path.position.x = 0.02 * tick)
	same(rider.get_move(), "zip_line")
	clear()
	ground()
	var player := character(Vector3.ZERO, {auto_step = false})
	await check_replay(player, func(tick): player.set_button("jump", tick == 10); player.set_button("jump", false))
	check(player.position.y > 0.5)


func test_a_peer_that_joins_late_gets_the_same_bits():
	for kind in KINDS:
		context = kind
		var saved := PackedByteArray()
		var hashes := []
		for first in [0, 40]:
			var car := platform(kind, Vector3(0.1 * maxi(first - 1, 0), -0.5, 0))
			await ticks(3)
			var player := character(Vector3.ZERO, {auto_step = false, name = "Player"})
			if saved:
				player.restore_state(saved)
			for tick in range(first, 60):
				await ticks(1)
				saved = player.save_state() if tick == 40 else saved
				car.position.x = 0.1 * tick
				player.step(DT)
			same(player.get_floor_body(), car)
			hashes.append(player.get_state_hash())
			clear()
		same(hashes[0], hashes[1])


func test_a_rider_is_not_disturbed_by_anothers_rewinds_or_long_ticks():
	for how in ["restored", "restored and stepped", "long ticks"]:
		context = how
		var car := platform("AnimatableBody3D", Vector3(0, -0.5, 0))
		var rider := character()
		var other := character(Vector3(300, 0, 0), {auto_step = false})
		await ticks(3)
		var saved := other.save_state()
		for tick in 40:
			car.position.x += 0.05
			if "restored" in how:
				other.restore_state(saved)
			if "stepped" in how or (how == "long ticks" and tick % 4 == 0):
				other.step(DT if "stepped" in how else 4 * DT)
			await ticks(1)
			if tick > 20:
				near(rider.velocity.x, 3.0, 0.001)
		clear()
