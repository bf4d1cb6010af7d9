#include "nodes/camera.hpp"
#include "nodes/character.hpp"
#include "nodes/export_plugin.hpp"
#include "nodes/script_move.hpp"

namespace gambol::gd {
namespace {

std::size_t classes_of_games = 0;

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        ProfileResource::declare();
        declare_script_moves();
        CharacterNode::declare();
        declare_camera();
        classes_of_games = Class::count();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        Class::load_help();
        declare_editor_plugin();
        GODOT(EditorAddPlugin, editor_add_plugin)(&"GambolEditorPlugin"_name);
    }
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        GODOT(EditorRemovePlugin, editor_remove_plugin)(&"GambolEditorPlugin"_name);
        Class::keep_only(classes_of_games);
    } else if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        Scene::forget_all();
        Class::keep_only(0);
    }
}

} // namespace
} // namespace gambol::gd

GODOT_ENTRY(gambol_godot_entry, gambol::gd::initialize, gambol::gd::deinitialize)
