extends "res://case.gd"

const Jetpack := preload("res://jetpack.gd")


## Holds on to a wall, and climbs it at 2 m/s while game_2 is held.
class Gecko extends GambolMove:
	func _init():
		move_name = "gecko"
		traits = TRAIT_OWNS_GRAVITY | TRAIT_NO_JUMP
		memory = {climbed = TYPE_FLOAT}

	func _can_start(context):
		return context.is_held("game_2") and not context.find_wall(context.look).is_empty()

	func _start(context):
		context.find_wall(context.look)
		context.hold_wall()

	func _update(context):
		if context.follow_wall():
			context.leave_floor()
			context.drive_on_wall(context.up * 2, context.up * 2 * context.delta)
			context.remember("climbed", context.recall("climbed") + 2 * context.delta)

	func _is_finished(context):
		return not context.is_held("game_2")


func test_a_scripts_move_flies_the_same_at_any_rate_and_rewinds():
	ground()
	for rate in [30, 144]:
		var player := character(Vector3.ZERO, {moves = [Jetpack.new()], auto_step = false})
		var events := events_of(player)
		await ticks(1)
		player.step(1.0 / rate)
		var start := player.save_state()
		var hashes := []
		for again in 2:
			player.restore_state(start)
			player.set_button("game_1", true)
			for tick in rate:
				player.step(1.0 / rate)
			hashes.append(player.get_state_hash())
		same([player.get_move(), hashes[0], events.count(&"ignite")], ["jetpack", hashes[1], 2])
		near(player.position.y, 5.0, 0.02)
		near(player.recall("jetpack", "burnt"), 1.0, 0.001)
		player.set_move_allowed("jetpack", false)
		player.step(1.0 / rate)
		same(player.get_move(), "air")
		player.free()


func test_a_scripts_move_holds_a_moving_wall():
	var car = box(Vector3(0, -0.5, 0), Vector3(9, 1, 9), AnimatableBody3D.new(), {sync_to_physics = false})
	car.add_child(make(CollisionShape3D.new(), {shape = box_shape(Vector3(2, 20, 1)), position = Vector3(0, 10, -1)}))
	var player := character()
	player.moves.append(Gecko.new())
	await ticks(20, func(): car.position.x += 0.1)
	player.set_button("game_2", true)
	await ticks(120, func(): car.position.x += 0.1)
	same(player.get_move(), "gecko")
	near(player.position.y, player.recall("gecko", "climbed"), 0.05)
	near(player.position, Vector3(car.position.x - 0.1, 4, -0.2), 0.15)


func test_probes_and_grips():
	ground()
	var ledge = box(Vector3(0, 0.6, -2), Vector3(4, 1.2, 2))
	var probe = load("res://probe_layer.gd").new()
	character(Vector3.ZERO, {moves = [probe]})
	await ticks(5)
	probe.work = func(move):
		near(move.cast_sphere(Vector3(0, 0.6, 0), Vector3(0, 0.6, -2), 0.2).fraction, 0.4, 0.005)
		same(move.cast_ray(Vector3(0, 3, 0), Vector3(0, 3, -9)), {})
		var edge: Dictionary = move.find_ledge(Vector3.FORWARD, 1.5, 2)
		same(edge.collider, ledge)
		near(edge.position, Vector3(0, 1.2, -1), 0.05)
	await ticks(2)


func test_mistakes_in_a_move_are_named():
	ground()
	var probe = load("res://probe_layer.gd").new()
	probe.lasting_memory = {count = TYPE_INT}
	var player := character(Vector3.ZERO, {moves = [probe, null, GambolMove.new(), make(Jetpack.new(), {memory = {fuel = "full"}})]})
	var kept := []
	probe.work = func(move):
		kept.append(move)
		move.recall("cuont")
		move.remember("count", "many")
		move.drive(Vector3.INF, Vector3.ZERO)
		move.hold_wall()
		move.character.step(0.1)
		move.character.position.y = 9
	await ticks(3)
	kept[0].leave_floor()
	for cause in ["is empty", "no move_name", "must be TYPE_FLOAT", "nothing named 'cuont'", "holds the type int", "NaN or infinite",
			"there is no wall", "use its context", "use its context", "only during the call"]:
		told(cause)
	check(player.is_on_floor())


func test_memory_and_bans_stay_with_their_moves_when_others_go():
	ground()
	var moves := ["first", "banned", "jetpack"].map(func(called): return make(Jetpack.new(), {move_name = called}))
	var player := character(Vector3.ZERO, {moves = moves})
	player.set_move_allowed("first", false)
	player.set_move_allowed("banned", false)
	player.set_button("game_1", true)
	await ticks(30)
	player.moves.pop_front()
	await ticks(6)
	same(player.get_move(), "jetpack")
	near(player.recall("jetpack", "burnt"), 0.6, 0.001)


func test_a_move_may_free_its_character():
	var probe = load("res://probe_layer.gd").new()
	var player := character(Vector3.ZERO, {moves = [probe], auto_step = false})
	probe.work = func(move):
		move.character.free()
		same(move.character, null)
	player.step(0.01)
	check(not is_instance_valid(player))
