#pragma once

#include <gambol/world/body.hpp>

#include <algorithm>
#include <ranges>

namespace gambol::detail {

struct SoftNode {
    DVec3 position;
    DVec3 velocity;
    bool pinned;
};

/// What stands in for the pose of a soft body, in the space of its nodes.
struct SoftFrame {
    DVec3 position{0};
    DVec3 velocity{0};
    BodyKind kind = BodyKind::fixed;
};

/// The middle of its pinned nodes, or else of all. Unless those go one way together, the body only changes shape, as
/// waves do, and so a far end that flaps drags no rider. `node_at` gives the `SoftNode` of an index.
template <class NodeAt> SoftFrame soft_frame(int count, const NodeAt& node_at) {
    const auto nodes = std::views::iota(0, count) | std::views::transform(node_at);
    const bool has_pins = std::ranges::any_of(nodes, &SoftNode::pinned);
    SoftFrame sum;
    double anchors = 0;
    for (const SoftNode& node : nodes) {
        if (node.pinned == has_pins) {
            sum.position += node.position;
            sum.velocity += node.velocity;
            ++anchors;
        }
    }
    const DVec3 position = sum.position / std::max(anchors, 1.0);
    const DVec3 velocity = sum.velocity / std::max(anchors, 1.0);
    const bool travels = std::ranges::all_of(nodes, [&](const SoftNode& node) {
        return node.pinned != has_pins || 2 * glm::dot(node.velocity, velocity) > glm::dot(velocity, velocity);
    });
    return travels ? SoftFrame{position, velocity, BodyKind::dynamic} : SoftFrame{position};
}

} // namespace gambol::detail
