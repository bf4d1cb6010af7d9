## Writes the header through which the add-on calls Godot: a function or a constant for each
## `api::Class::member` that the sources name. Arguments: extension_api.json, the header, then the sources.
extends SceneTree

const PLAIN: Dictionary[String, String] = {
	"int": "std::int64_t",
	"float": "double",
	"bool": "bool",
	"RID": "Rid",
	"Vector2": "Vec2",
	"Vector3": "Vec3",
	"Basis": "Basis",
	"Transform3D": "Transform",
	"Variant": "Variant",
}

var _api: Dictionary
var _classes: Dictionary[String, Dictionary] = {}


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	_api = JSON.parse_string(FileAccess.get_file_as_string(arguments[0]))
	for described: Dictionary in _api.classes:
		_classes[described.name] = described
	_classes["Global"] = {"enums": _api.global_enums}
	var text := "#pragma once\n\n#include \"binding/method.hpp\"\n\n// NOLINTBEGIN\nnamespace gambol::gd::api {\n"
	for used: String in _used_in(arguments.slice(2)):
		var owner_name := used.get_slice("::", 0)
		var member := _member(owner_name, used.get_slice("::", 1))
		if member.is_empty():
			printerr("This Godot has no ", used, ". The add-on needs 4.6, and the class that declares the member.")
			quit(1)
			return
		text += "namespace %s { %s }\n" % [owner_name, member]
	text += "}\n// NOLINTEND\n"
	# An untouched header spares the compiler.
	if FileAccess.get_file_as_string(arguments[1]) != text:
		FileAccess.open(arguments[1], FileAccess.WRITE).store_string(text)
	quit()


func _used_in(sources: PackedStringArray) -> Array[String]:
	var pattern := RegEx.create_from_string("\\bapi::(\\w+::\\w+)")
	var found: Dictionary[String, bool] = {}
	for source: String in sources:
		for use: RegExMatch in pattern.search_all(FileAccess.get_file_as_string(source)):
			found[use.get_string(1)] = true
	found.sort()
	return found.keys()


func _member(owner_name: String, member: String) -> String:
	var described: Dictionary = _classes.get(owner_name, {})
	var constants: Array = described.get("constants", []).duplicate()
	for enumeration: Dictionary in described.get("enums", []):
		constants.append_array(enumeration["values"])
	for constant: Dictionary in constants:
		if constant.name == member:
			return "inline constexpr int %s = %d;" % [member, constant.value]
	for method: Dictionary in described.get("methods", []):
		if method.name == member:
			return _function(owner_name, method)
	return ""


func _function(owner_name: String, method: Dictionary) -> String:
	var parameters: PackedStringArray = []
	var given: PackedStringArray = ["self"]
	var self_line := ""
	if method.is_static:
		self_line = "const gd::Object self;"
	elif _api.singletons.any(func(singleton: Dictionary) -> bool: return singleton.type == owner_name):
		self_line = "static const gd::Object self = singleton(\"%s\");" % owner_name
	else:
		parameters.append("gd::Object self")
	for argument: Dictionary in method.get("arguments", []):
		parameters.append("const %s& %s_" % [_type(argument.type), argument.name])
		given.append(argument.name + "_")
	var result: String = method.get("return_value", {}).get("type", "")
	var is_counted: bool = _classes.get(result, {}).get("is_refcounted", false)
	var returned := "void" if result.is_empty() else "Reference" if is_counted else _type(result)
	return "inline auto %s(%s) { %s static const Method method(\"%s\", \"%s\", %d); return method.call<%s>(%s); }" % [
		method.name, ", ".join(parameters), self_line, owner_name, method.name, method.hash, returned, ", ".join(given)
	]


func _type(type: String) -> String:
	if type.begins_with("enum::") or type.begins_with("bitfield::"):
		return PLAIN["int"]
	if PLAIN.has(type):
		return PLAIN[type]
	if _classes.has(type):
		return "gd::Object"
	var builtin := "Array" if type.begins_with("typedarray::") else type
	var words := RegEx.create_from_string("(?<=.)([A-Z])").sub(builtin, "_$1", true)
	return "Builtin<GDEXTENSION_VARIANT_TYPE_%s>" % words.to_upper()
