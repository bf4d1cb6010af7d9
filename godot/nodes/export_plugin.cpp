#include "nodes/export_plugin.hpp"

#include "io/profile/settings.hpp"
#include "nodes/profile.hpp"

#include <gambol/io/profile_file.hpp>

#include <godot_api.hpp>

namespace gambol::gd {
namespace {

using Files = std::map<std::string, std::string>;

/// A TOML file that is no profile may be private, so only those that load are taken, with the files that they name.
void add_profiles(const std::string& folder, Files& files) {
    if (api::FileAccess::file_exists(folder + ".gdignore")) {
        return;
    }
    for (const Variant& name : api::DirAccess::get_files_at(folder).items()) {
        if (name.call("get_extension"_name).call("to_lower"_name).text() != "toml") {
            continue;
        }
        Files read;
        try {
            const Profile profile = load_profile(folder + name.text(), {}, [&](const std::string& path) {
                const std::optional<std::string> bytes = read_project_file(path);
                return bytes ? std::optional(read[path] = *bytes) : bytes;
            });
            // One of comments alone loads too.
            if (!io::differences(load_profile("basic"), profile).empty() ||
                read.begin()->second.find("extends") != std::string::npos) {
                files.merge(read);
            }
        } catch (const FileError&) { // NOLINT(bugprone-empty-catch): a character that uses it has a warning.
        }
    }
    for (const Variant& name : api::DirAccess::get_directories_at(folder).items()) {
        add_profiles(folder + name.text() + "/", files);
    }
}

class EditorPlugin final : public Instance {
public:
    using Instance::Instance;

    void notify(int what) override {
        if (what == api::Node::NOTIFICATION_ENTER_TREE) {
            exporter_ = instantiate("GambolExportPlugin"_name);
            api::EditorPlugin::add_export_plugin(self, exporter_.object());
        } else if (what == api::Node::NOTIFICATION_EXIT_TREE) {
            api::EditorPlugin::remove_export_plugin(self, std::exchange(exporter_, {}).object());
        }
    }

private:
    Variant exporter_;
};

} // namespace

void declare_editor_plugin() {
    Class("GambolExportPlugin", "EditorExportPlugin", Class::make<Instance>)
        .implement("_get_name", [](Instance& /*own*/) { return std::string("Gambol"); })
        .implement("_export_begin", [](Instance& own) {
            Files files;
            add_profiles("res://", files);
            for (const auto& [path, bytes] : files) {
                if (path.starts_with("res://")) {
                    api::EditorExportPlugin::add_file(own.self, path, Variant::bytes(std::as_bytes(std::span(bytes))),
                                                      false);
                }
            }
        });
    const Class plugin("GambolEditorPlugin", "EditorPlugin", Class::make<EditorPlugin>);
}

} // namespace gambol::gd
