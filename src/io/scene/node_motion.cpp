#include "io/scene/node_motion.hpp"

#include "io/files/limits.hpp"
#include "io/files/text.hpp"

#include <algorithm>

namespace gambol::io {
namespace {

/// Of a length, or of a rotation's components. Exporters that sample every object leave this much noise.
constexpr double least_change = 1e-4;

class MotionFinder {
public:
    MotionFinder(const Model& model, std::vector<std::string>& notes)
        : model_(model), notes_(notes), is_joint_(model.nodes.size()) {
        for (const ModelSkin& skin : model.skins) {
            for (const SkinJoint& joint : skin) {
                is_joint_[joint.node] = true;
            }
        }
    }

    void add(const ModelClip& clip) {
        double first = limits::ticks;
        double last = 0;
        std::vector<std::pair<std::size_t, Path::Link>> found;
        for (const ModelTrack& track : clip.tracks) {
            const ModelNode& node = model_.nodes[track.node];
            if (is_joint_[track.node] || links.contains(track.node)) {
                continue;
            }
            if (changes(track.scales, 10 * glm::length(node.parts.scale))) {
                notes_.push_back("The size of " + in_quotes(node.name) + " is animated, which a body's cannot be.");
            }
            Path::Link link{.positions = changes(track.positions) ? track.positions : nullptr,
                            .rotations = changes(track.rotations) ? track.rotations : nullptr,
                            .position = node.parts.position,
                            .rotation = node.parts.rotation,
                            .scale = node.parts.scale};
            for (const Keyframes* keys : {link.positions.get(), link.rotations.get()}) {
                first = keys != nullptr ? std::min(first, keys->times.front()) : first;
                last = keys != nullptr ? std::max(last, keys->times.back()) : last;
            }
            if (link.positions || link.rotations) {
                found.emplace_back(track.node, std::move(link));
            }
        }
        for (auto& [node, link] : found) {
            link.first = first;
            link.last = last;
            link.reverses = !comes_back(link);
            links.emplace(node, std::move(link));
        }
    }

    std::map<std::size_t, Path::Link> links;

private:
    static bool comes_back(const Path::Link& link) {
        constexpr double near = 10 * least_change;
        return (!link.positions ||
                glm::distance(link.positions->vector_at(link.first), link.positions->vector_at(link.last)) < near) &&
               (!link.rotations || std::abs(glm::dot(link.rotations->rotation_at(link.first),
                                                     link.rotations->rotation_at(link.last))) > 1 - near * near);
    }

    bool changes(const std::shared_ptr<const Keyframes>& keys, double leeway = 1) {
        const auto [entry, is_new] = changing_.try_emplace(keys.get(), false);
        if (!keys || !is_new) {
            return entry->second;
        }
        const std::size_t each = keys->values.size() / keys->times.size();
        for (std::size_t index = 0; index < keys->values.size(); ++index) {
            const glm::dvec4& value = keys->values[index];
            if (const double size = glm::length(value); !std::isfinite(size) || size > limits::distance) {
                notes_.emplace_back("An animation has a value that is out of range, and is left out.");
                return entry->second = false;
            }
            const glm::dvec4 still = index % each == each / 2 ? keys->values[each / 2] : glm::dvec4(0);
            entry->second = entry->second || glm::distance(value, still) > least_change * leeway;
        }
        return entry->second;
    }

    const Model& model_;
    std::vector<std::string>& notes_;
    std::vector<bool> is_joint_;
    std::map<const Keyframes*, bool> changing_;
};

} // namespace

Path NodePlace::path() const {
    return motion ? Path{motion->links, DVec3(from_motion[3])} : Path{};
}

std::vector<NodePlace> place_nodes(const Model& model, const DVec3& scale, bool with_motion,
                                   std::vector<std::string>& notes) {
    MotionFinder finder(model, notes);
    for (const ModelClip& clip : with_motion ? std::span(model.clips) : std::span<const ModelClip>()) {
        finder.add(clip);
    }
    const glm::dmat4 scaling = Trs{.scale = scale}.matrix();
    const NodePlace top{.transform = scaling, .from_motion = scaling};
    std::vector<NodePlace> places;
    places.reserve(model.nodes.size());
    for (const ModelNode& node : model.nodes) {
        const NodePlace& parent = node.parent ? places[*node.parent] : top;
        const auto found = finder.links.find(places.size());
        const bool is_too_deep = parent.motion && parent.motion->links.size() == limits::nested_animations;
        if (found != finder.links.end() && is_too_deep) {
            notes.push_back("The animation of " + in_quotes(node.name) + " is left out: it is within " +
                            std::to_string(limits::nested_animations) + " others.");
        }
        if (found == finder.links.end() || is_too_deep) {
            places.push_back(
                {parent.transform * node.transform, false, parent.motion, parent.from_motion * node.transform});
            continue;
        }
        Path path = parent.motion ? *parent.motion : Path{};
        Path::Link& link = path.links.emplace_back(found->second);
        link.parent = parent.from_motion;
        const glm::dmat4 start = link.transform_at(0);
        places.push_back({parent.transform * start, true, std::make_shared<const Path>(std::move(path))});
    }
    return places;
}

} // namespace gambol::io
