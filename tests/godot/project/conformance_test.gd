extends "res://case.gd"


func test_the_world_keeps_its_contract():
	var suite: Node = add(ClassDB.instantiate("ConformanceSuite"))
	var report := ""
	while not report:
		await ticks(1)
		report = suite.resume()
	print(report.strip_edges())
	# Only one thread may ask the scene tree, and Godot has no material for a triangle.
	var skipped := Array(report.split("\n")).filter(func(line): return line.begins_with("skipped"))
	same(skipped.map(func(line): return line.get_slice(":", 0)), ["skipped same-bits/threads", "skipped surface/mesh"])
	check(" 0 failed" in report, report)
