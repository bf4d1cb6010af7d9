## Runs each test_ function of each *_test.gd in a scene of its own, or those whose names hold an argument after "--".
## An error or a warning that a test has not asked for fails it.
extends Node


class Log extends Logger:
	var messages: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _traces):
		# Godot's thread pool says this when a busy machine runs ticks without a pause.
		if not code.begins_with("Jolt Physics job system exceeded"):
			messages.append(rationale if rationale else code)


func _ready():
	var errors := Log.new()
	OS.add_logger(errors)
	var wanted := Array(OS.get_cmdline_user_args())
	var passed := 0
	var failed := 0
	for file in ResourceLoader.list_directory("res://"):
		if not file.ends_with("_test.gd"):
			continue
		var suite: GDScript = load(file)
		failed += 0 if suite.can_instantiate() else 1
		for method in suite.get_script_method_list():
			var title: String = file.get_basename() + "." + method.name
			if not method.name.begins_with("test_") or (wanted and not wanted.any(title.contains)):
				continue
			var test: Node = suite.new()
			test.name = "Test"
			test.messages = errors.messages
			await get_tree().physics_frame
			add_child(test)
			await test.call(method.name)
			var faults: Array = test.failures + errors.messages + ([] if test.checks > 0 else ["it checked nothing"])
			for fault in faults.slice(0, 6):
				print("FAILED ", title, ": ", fault)
			failed += 1 if faults else 0
			passed += 0 if faults else 1
			errors.messages.clear()
			test.queue_free()
			Engine.physics_ticks_per_second = 60
			await get_tree().process_frame
			await get_tree().process_frame
	print("%s: %d passed, %d failed" % [ProjectSettings.get_setting("physics/3d/physics_engine"), passed, failed])
	OS.remove_logger(errors)
	get_tree().quit(0 if passed > 0 and failed == 0 else 1)
