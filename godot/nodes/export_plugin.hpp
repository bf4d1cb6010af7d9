#pragma once

namespace gambol::gd {

/// Declares GambolEditorPlugin, which puts a project's TOML profiles into its exported game.
void declare_editor_plugin();

} // namespace gambol::gd
