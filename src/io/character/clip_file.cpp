#include "io/character/formats.hpp"
#include "io/files/text.hpp"
#include "io/toml/fields.hpp"

#include <gambol/io/character_file.hpp>

#include <algorithm>

namespace gambol {
namespace {

using animation::Keys;

template <class Value> void read_keys(const io::Node& track, std::string_view name, Keys<Value>& keys) {
    for (const io::Node& key : track.list(name)) {
        const std::vector<double> numbers = key.numbers(1 + Value::length(), io::coordinates);
        const auto time = static_cast<float>(key.children.front().number(io::clip_times));
        if (!keys.times.empty() && time <= keys.times.back()) {
            key.fail("each key must be later than the one before it, but this is at " + io::toml_number(time) + " s");
        }
        Value value{};
        if constexpr (std::is_same_v<Value, Quat>) {
            const DQuat given = DQuat::wxyz(numbers[4], numbers[1], numbers[2], numbers[3]);
            constexpr double shortest = 1e-3;
            if (glm::length(given) < shortest) {
                key.fail("a rotation is a time and a quaternion's x, y, z and w, which cannot all be 0");
            }
            // One that is of unit length already keeps its bits.
            value = Quat(std::abs(glm::length(given) - 1) < 1e-6 ? given : glm::normalize(given));
        } else {
            value = Value(numbers[1], numbers[2], numbers[3]);
        }
        keys.add(time, value);
    }
}

template <class Value> std::string keys_text(std::string_view name, const Keys<Value>& keys) {
    std::string text;
    for (std::size_t index = 0; index < keys.times.size(); ++index) {
        const Value& value = keys.values[index];
        std::vector<float> numbers{keys.times[index], value.x, value.y, value.z};
        if constexpr (std::is_same_v<Value, Quat>) {
            numbers.push_back(value.w);
        }
        text += "    " + io::toml_list(numbers, io::toml_number) + ",\n";
    }
    return text.empty() ? "" : std::string(name) + " = [\n" + text + "]\n";
}

} // namespace

animation::Clip io::read_clip(const Source& source, const animation::Skeleton& skeleton) {
    const Node root = read_document(source);
    check_version(root);
    root.allow_keys({"version", "name", "duration", "track"});
    const Node* name = root.find("name");
    animation::Clip clip{name != nullptr ? name->text() : utf8_of(source.path.stem())};
    for (const Node& entry : root.list("track")) {
        entry.allow_keys({"joint", "position", "rotation", "scale"});
        const Node& joint = entry.require("joint");
        animation::Track track{read_joint(joint, skeleton)};
        if (std::ranges::count(clip.tracks, track.joint, &animation::Track::joint) > 0) {
            joint.fail("the joint " + in_quotes(joint.text()) + " has a track already");
        }
        read_keys(entry, "position", track.positions);
        read_keys(entry, "rotation", track.rotations);
        read_keys(entry, "scale", track.scales);
        for (const std::vector<float>* times : {&track.positions.times, &track.rotations.times, &track.scales.times}) {
            clip.duration = std::max(clip.duration, times->empty() ? 0 : times->back());
        }
        clip.tracks.push_back(std::move(track));
    }
    read_field(root, "duration", clip_times, clip.duration);
    return clip;
}

animation::Clip load_clip(std::string_view path, const animation::Skeleton& skeleton) {
    return io::read_clip(io::find_source(path, {"clip", {}}), skeleton);
}

std::string clip_file_text(const animation::Clip& clip, const animation::Skeleton& skeleton) {
    std::string text = "# A Gambol clip. Each key is a time, then x, y and z, and for a rotation w.\n"
                       "version = " +
                       std::to_string(io::format_version) + "\nname = " + io::toml_string(clip.name) +
                       "\nduration = " + io::toml_number(clip.duration) + "\n";
    for (const animation::Track& track : clip.tracks) {
        text += "\n[[track]]\njoint = " + io::toml_string(skeleton.joints[track.joint].name) + "\n" +
                keys_text("position", track.positions) + keys_text("rotation", track.rotations) +
                keys_text("scale", track.scales);
    }
    return text;
}

} // namespace gambol
