## What every test has: checks, and quick ways to build a scene.
extends Node3D

const FORWARD := Vector2(0, 1)

var failures: Array[String] = []
var checks := 0
var messages: Array[String]
var context := "" ## Which case of a sweep is running.
var as_mesh := false ## Whether boxes are made of triangles.


func check(holds: bool, what := ""):
	checks += 1
	if not holds:
		var lines := get_stack().filter(func(frame): return frame.source.ends_with("_test.gd"))
		failures.append("line %s: %s %s" % [lines[0].line if lines else "?", what, context])


func near(value, wanted, tolerance: float):
	check((absf(value - wanted) if value is float else (value - wanted).length()) <= tolerance, "%s is not %s" % [value, wanted])


func same(value, wanted):
	check(value == wanted, "%s is not %s" % [value, wanted])


## Takes the error or the warning that holds this text.
func told(text: String):
	var index := messages.find_custom(func(message): return text in message)
	check(index >= 0, "nothing said '%s'" % text)
	if index >= 0:
		messages.remove_at(index)


## Returns as a physics tick begins, before anything has stepped in it.
func ticks(count: int, each := Callable()):
	for tick in count:
		await get_tree().physics_frame
		if each:
			each.call()


func clear():
	for child in get_children():
		child.free()


func make(object: Object, values := {}):
	for key in values:
		assert(key in object, key)
		object.set(key, values[key])
	return object


func add(node: Node, values := {}):
	add_child(make(node, values))
	return node


func solid(shape: Shape3D, at := Vector3.ZERO, body: CollisionObject3D = null, values := {}):
	body = body if body else StaticBody3D.new()
	body.add_child(make(CollisionShape3D.new(), {shape = shape}))
	body.position = at
	return add(body, values)


func box_shape(size: Vector3) -> Shape3D:
	return make(BoxMesh.new(), {size = size}).create_trimesh_shape() if as_mesh else make(BoxShape3D.new(), {size = size})


func box(at: Vector3, size: Vector3, body: CollisionObject3D = null, values := {}):
	return solid(box_shape(size), at, body, values)


func ground(at := Vector3.ZERO):
	return box(at + Vector3(0, -0.5, 0), Vector3(200, 1, 200))


## A slab whose top goes through `foot`, and rises toward -Z.
func ramp(foot: Vector3, degrees: float, length: float):
	var tilt := Basis(Vector3.RIGHT, deg_to_rad(degrees))
	return box(foot + tilt * Vector3(0, -0.5, -length / 2), Vector3(20, 1, length), null, {basis = tilt})


func character(at := Vector3.ZERO, values := {}) -> GambolCharacter3D:
	return add(GambolCharacter3D.new(), values.merged({position = at}))


## The kind of each event, as it comes.
func events_of(player: GambolCharacter3D) -> Array:
	var kinds := []
	player.event_occurred.connect(func(kind, _value, _body): kinds.append(kind))
	return kinds


## Where a character that is let fall comes to rest.
func rest_height(at := Vector3(0, 4, 0)) -> float:
	var player := character(at)
	await ticks(50)
	var height := player.position.y if player.is_on_floor() else -INF
	player.free()
	return maxf(height, -1000)
