## Hold game_1 to fly until the fuel runs out. It refills on the ground.
extends GambolMove

@export_range(0, 200, 0.1, "suffix:m/s²") var thrust := 30.0
@export_range(0, 60, 0.1, "suffix:s") var fuel := 2.0


func _init() -> void:
	move_name = "jetpack"
	traits = TRAIT_OWNS_GRAVITY
	starts_from = TRAIT_ANY
	lasting_memory = {burnt = TYPE_FLOAT}


func _upkeep(context: GambolMoveContext) -> void:
	if context.is_on_floor() and not context.is_active():
		context.remember("burnt", maxf(context.recall("burnt") - context.delta, 0))


func _can_start(context: GambolMoveContext) -> bool:
	return context.is_held("game_1") and context.recall("burnt") < fuel / 2


func _start(context: GambolMoveContext) -> void:
	context.emit_event("ignite")


func _update(context: GambolMoveContext) -> void:
	var change := (context.up * (thrust - context.gravity) + context.wish * 8) * context.delta
	context.leave_floor()
	context.drive(context.velocity + change, (context.velocity + change / 2) * context.delta)
	context.remember("burnt", context.recall("burnt") + context.delta)


func _is_finished(context: GambolMoveContext) -> bool:
	return not context.is_held("game_1") or context.recall("burnt") >= fuel
