## Hands its context to a test, once.
extends GambolMove

var work := Callable()


func _init():
	move_name = "probe"


func _apply(context):
	var once := work
	work = Callable()
	if once:
		once.call(context)
	return false
