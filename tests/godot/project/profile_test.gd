extends "res://case.gd"


func write(path: String, text: String):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func property_of(object: Object, called: String) -> Dictionary:
	return object.get_property_list().filter(func(property): return property.name == called)[0]


func test_files_of_the_project_load_with_their_parents_and_bodies():
	ground()
	for path in ["res://profiles/hérø.toml", "res://profiles/tuned.tres"]:
		var player := character(Vector3.ZERO, {profile = path, move_input = FORWARD})
		await ticks(60)
		near(player.speed, 7.0, 0.01)
		same(player.get_active_profile().get_parameter("jump.height"), 2.5)
		player.free()
	var profile: GambolProfile = make(GambolProfile.new(), {source = "res://profiles/hérø.toml"})
	profile.set_parameter("jump/height", 4)
	same(profile.save_toml("user://mine.toml"), OK)
	same([profile.get_faults(), profile.changes, profile.get("jump/height"), profile.get("ground/walk_speed")], [PackedStringArray(), {}, 4.0, 7.0])
	same(make(GambolProfile.new(), {source = "res://profiles/courier.toml"}).get_faults(), PackedStringArray())


func test_parameters_have_units_and_ranges_and_revert_to_the_source():
	var profile: GambolProfile = make(GambolProfile.new(), {source = "res://profiles/hérø.toml"})
	var height := property_of(profile, "jump/height")
	check(height.hint == PROPERTY_HINT_RANGE and height.hint_string.ends_with("suffix:m"), height.hint_string)
	check("first_person" in property_of(profile, "camera/kind").hint_string)
	same(property_of(profile, "materials/ice/friction").type, TYPE_FLOAT)
	profile.set("jump/height", 0.3)
	same([profile.get("jump/height"), profile.property_get_revert("jump/height")], [0.3, 2.5])
	profile.set("jump/height", 2.5)
	same(profile.changes, {})


func test_every_parameter_takes_its_own_value_back():
	for source in ["basic", "manta", "everything"]:
		var profile: GambolProfile = make(GambolProfile.new(), {source = source})
		var parameters := profile.get_property_list().filter(func(property): return "/" in property.name)
		check(parameters.size() > 300)
		for property in parameters:
			context = property.name
			same(typeof(profile.get(property.name)), property.type)
			profile.set(property.name, profile.get(property.name))
		same(profile.changes, {})


func test_a_character_follows_its_profile_at_once_and_alone():
	ground()
	var players := [0, 3].map(func(x): return character(Vector3(x, 0, 0), {move_input = FORWARD}))
	await ticks(20)
	players[0].get_active_profile().set_parameter("ground.walk_speed", 2)
	await ticks(20)
	near(players[0].speed, 2.0, 0.01)
	near(players[1].speed, 5.0, 0.01)
	players[0].get_active_profile().set_parameter("body.motor", "limbs")
	await ticks(60)
	check(players[0].is_on_floor() and players[0].speed > 1)
	players[1].custom_profile = players[0].get_active_profile()
	players[1].profile = "runner"
	same(players[1].get_active_profile().source, "runner")


func test_saving_keeps_comments_and_parents():
	DirAccess.remove_absolute("user://säved.toml")
	write("user://parent.toml", "extends = 'ninja'\njump.height = 2 # Mine.\n")
	var profile: GambolProfile = make(GambolProfile.new(), {source = "user://parent.toml"})
	profile.set_parameter("jump.height", 2.2)
	same(profile.save_toml("user://parent.toml"), OK)
	same(FileAccess.get_file_as_string("user://parent.toml"), "extends = 'ninja'\njump.height = 2.2 # Mine.\n")
	profile.set_parameter("materials.tar.speed", 0.25)
	profile.set_parameter("ground.slope_speed", [Vector2(0, 1), Vector2(45, 0.5)])
	same(profile.save_toml("user://säved.toml"), OK)
	same([profile.source, profile.changes], ["user://säved.toml", {}])
	check(FileAccess.get_file_as_string(profile.source).begins_with('extends = "parent.toml"'))
	var again: GambolProfile = make(GambolProfile.new(), {source = profile.source})
	same(["jump.height", "materials.tar.speed", "ground.slope_speed"].map(again.get_parameter),
		[2.2, 0.25, PackedVector2Array([Vector2(0, 1), Vector2(45, 0.5)])])


func test_mistakes_are_named_and_lose_nothing():
	var profile := GambolProfile.new()
	profile.set_parameter("jump.height", 3)
	var mistakes := {
		"did you mean 'jump.height'": func(): profile.set_parameter("jump.hieght", 1),
		"jump.height must be": func(): profile.set_parameter("jump.height", -1),
		"must be of the type float": func(): profile.set_parameter("jump.height", "high"),
		"only in a TOML file": func(): profile.set_parameter("body.file", "a.toml"),
		"no .toml file in a folder": func(): profile.save_toml("user://none/a.toml"),
	}
	for cause in mistakes:
		mistakes[cause].call()
		told(cause)
	write("user://broken.toml", "\n[jump]\nheigth = 2")
	profile.source = "user://broken.toml"
	check("user://broken.toml:3: unknown key 'jump.heigth'" in profile.get_faults()[0])
	same(profile.save_toml("user://broken.toml"), ERR_FILE_CANT_WRITE)
	told("it was not saved")
	same([profile.changes, FileAccess.get_file_as_string("user://broken.toml")], [{"jump.height": 3.0}, "\n[jump]\nheigth = 2"])
	ground()
	var player := character(Vector3.ZERO, {profile = "ninjo", move_input = FORWARD})
	await ticks(30)
	told("did you mean 'ninja'")
	near(player.speed, 5.0, 0.01)
