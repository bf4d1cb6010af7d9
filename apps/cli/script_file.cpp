#include "cli/script_file.hpp"

#include "io/files/text.hpp"
#include "io/model/model_file.hpp"
#include "io/profile/profile_reader.hpp"
#include "io/toml/value_text.hpp"

namespace gambol::app {
namespace {

template <class Vector> std::string toml_list(const Vector& vector) {
    std::string list = "[";
    for (int i = 0; i < Vector::length(); ++i) {
        list.append(i > 0 ? ", " : "").append(io::exact_toml_number(vector[i]));
    }
    return list + "]";
}

/// How a file in `folder` names `source`.
std::string reference_to(const io::Source& source, const std::filesystem::path& folder) {
    if (source.built_in) {
        return io::toml_string(io::utf8_of(source.path.stem()));
    }
    // A link to a file stays a link, since a model's buffers are looked for beside it.
    const std::filesystem::path parent = proximate(absolute(source.path).parent_path(), absolute(folder / "."));
    return io::toml_string(io::utf8_of(parent / source.path.filename()));
}

std::string input_text(const InputChange& change) {
    std::string text = "\n[[input]]\nat = " + io::exact_toml_number(change.at) + "\n";
    text += change.move ? "move = " + toml_list(*change.move) + "\n" : "";
    for (const auto& [key, angle] :
         {std::pair("yaw", change.yaw), {"raw_yaw", change.raw_yaw}, {"pitch", change.pitch}}) {
        text += angle ? std::string(key) + " = " + io::exact_toml_number(*angle) + "\n" : "";
    }
    if (change.hold) {
        std::string names;
        for (const ButtonName& button : button_names) {
            if (change.hold->has(button.button)) {
                names.append(names.empty() ? "" : ", ").append(io::toml_string(button.name));
            }
        }
        text += "hold = [" + names + "]\n";
    }
    return text;
}

} // namespace

std::string setting_text(const LevelChoice& choice, const std::filesystem::path& folder, double tick_rate) {
    const io::Source level = io::find_source(choice.level, {"level", {"levels", "tours"}});
    std::string text = "tick_rate = " + io::exact_toml_number(tick_rate) + "\n";
    if (!choice.profile.empty()) {
        text += "profile = " + reference_to(io::find_profile(choice.profile), folder) + "\n";
    }
    if (!io::is_model(level)) {
        return text + "level = " + reference_to(level, folder) + "\n";
    }
    return text + "\n[[mesh]]\nfile = " + reference_to(level, folder) +
           "\nscale = " + io::exact_toml_number(choice.scale) + "\n";
}

std::string point_text(const DVec3& point) {
    return toml_list(point);
}

std::string script_text(const Spawn& spawn, std::span<const InputChange> inputs) {
    std::string text = "\n[spawn]\nposition = " + toml_list(spawn.position) +
                       "\nvelocity = " + toml_list(spawn.velocity) +
                       "\nyaw = " + io::exact_toml_number(spawn.look.yaw) +
                       "\npitch = " + io::exact_toml_number(spawn.look.pitch) + "\n";
    for (const InputChange& change : inputs) {
        text += input_text(change);
    }
    return text;
}

void check_folder(const std::string& path) {
    std::error_code error;
    if (const std::filesystem::file_status kind = status(io::path_of(path), error);
        exists(kind) && !is_directory(kind)) {
        throw FileError(path + ": --out must be a folder");
    }
}

void make_folder(const std::string& path) {
    std::error_code error;
    create_directories(io::path_of(path), error);
    if (error) {
        throw FileError(path + ": cannot make this folder: " + error.message());
    }
}

} // namespace gambol::app
