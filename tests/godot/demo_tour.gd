## Plays the demo with its own keys: each profile must do what its place is there for.
extends SceneTree

## A profile, the move or event to be seen, and keys to hold from given ticks on.
const PLAYS := [
	["basic", "jetpack", {0: [KEY_W], 150: [KEY_W, KEY_G]}],
	["ninja", "bullet_jump", {0: [KEY_W, KEY_SHIFT], 50: [KEY_W, KEY_C], 70: [KEY_W, KEY_C, KEY_SPACE]}],
	["runner", "vault", {0: [KEY_W], 66: [KEY_W, KEY_SPACE]}],
	["pilot", "wall_run", {0: [KEY_W, KEY_SHIFT], 95: [KEY_W, KEY_SHIFT, KEY_A], 110: [KEY_W, KEY_A, KEY_SPACE], 130: [KEY_W]}],
	["platformer", "dash", {0: [KEY_W], 30: [KEY_W, KEY_SPACE], 50: [KEY_W, KEY_Q]}],
	["climber", "mantle", {0: [KEY_W], 100: [KEY_W, KEY_SPACE]}],
	["arena", "jump", {0: [KEY_W], 30: [KEY_W, KEY_SPACE]}],
	["surf", "fall", {0: [KEY_W], 70: [KEY_D]}],
	["manta", "burrow", {0: [KEY_W], 100: [KEY_W, KEY_F]}],
	["everything", "swim", {0: [KEY_W, KEY_SHIFT]}],
]


func hold(keys: Array, down: bool):
	for code in keys:
		var event := InputEventKey.new()
		event.physical_keycode = code
		event.pressed = down
		Input.parse_input_event(event)


## With a folder after "--", it saves a frame of each play there.
func _initialize():
	var demo: Node = load("res://demo.tscn").instantiate()
	root.add_child(demo)
	var player: GambolCharacter3D = demo.get_node("Player")
	var seen := []
	player.event_occurred.connect(func(kind, _value, _body): seen.append(String(kind)))
	player.move_changed.connect(func(_from, to): seen.append(to))
	for index in PLAYS.size():
		var play: Array = PLAYS[index]
		var held := [KEY_0 + (index + 1) % 10]
		hold(held, true)
		for tick in 10:
			await physics_frame
		seen.clear()
		var since := 0
		for tick in 240:
			if tick in play[2]:
				hold(held.filter(func(code): return code not in play[2][tick]), false)
				hold(play[2][tick].filter(func(code): return code not in held), true)
				held = play[2][tick]
			await physics_frame
			since += 1 if play[1] in seen else 0
			if since == 15:
				break
		for folder in OS.get_cmdline_user_args():
			root.get_texture().get_image().save_png("%s/%d.png" % [folder, index])
		hold(held, false)
		if player.profile != play[0] or play[1] not in seen:
			push_error("%s did not show %s, but %s" % [play[0], play[1], seen])
	quit()
