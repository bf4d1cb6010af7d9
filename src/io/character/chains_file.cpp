#include "io/character/chains_file.hpp"

#include "io/character/formats.hpp"
#include "io/toml/fields.hpp"

#include <algorithm>

namespace gambol::io {
namespace {

using animation::Chain;
using animation::Spring;

constexpr std::array<std::string_view, 2> part_names{"body", "tail"};
constexpr Range strength_scales{0.01, 100};

std::vector<int> read_joints(std::span<const Node> names, const animation::Skeleton& skeleton) {
    std::vector<int> joints;
    for (const Node& name : names) {
        joints.push_back(read_joint(name, skeleton));
    }
    return joints;
}

Spring read_spring(const Node& node) {
    node.allow_keys({"strength", "damping", "drag", "limit", "stretch", "part"});
    Spring spring;
    read_field(node, "strength", {0.01, 1000}, spring.strength);
    read_field(node, "damping", {0.01, 1}, spring.damping);
    read_field(node, "drag", {0, 1000}, spring.drag);
    read_field(node, "limit", {0, 90}, spring.limit);
    read_field(node, "stretch", {0, 1}, spring.stretch);
    if (const Node* part = node.find("part")) {
        spring.part = static_cast<Spring::Part>(part->choice("part", part_names));
    }
    return spring;
}

Chain read_chain(const Node& node, const animation::Skeleton& skeleton) {
    node.allow_keys({"name", "joints", "control_sizes", "tip", "spring"});
    Chain chain{node.require("name").text(), read_joints(node.require("joints").items(), skeleton)};
    read_axes(node, "control_sizes", {0.001, 100}, chain.control_sizes);
    read_field(node, "tip", coordinates, chain.tip);
    if (const Node* spring = node.find("spring")) {
        chain.spring = read_spring(*spring);
    }
    if (const Status status = animation::Character{.skeleton = skeleton, .chains = {chain}}.check(); !status.ok()) {
        node.require("joints").fail(status.error);
    }
    return chain;
}

void read_curve(const Node& table, std::string_view key, Curve& curve) {
    const Node* node = table.find(key);
    if (node == nullptr) {
        return;
    }
    std::vector<Curve::Point> points;
    if (node->type == Node::Type::number) {
        points.push_back({0, value_as<float>(*node, strength_scales)});
    }
    for (const Node& point : node->type == Node::Type::number ? std::span<const Node>() : node->items()) {
        const float speed = value_as<Vec2>(point, {0, 10'000}).x;
        points.push_back({speed, value_as<float>(point.children.back(), strength_scales)});
    }
    curve = Curve(points);
    if (!curve.valid()) {
        node->fail(node->key + " must have 1 to " + std::to_string(Curve::max_points) +
                   " points, in order of rising speed");
    }
}

std::string curve_text(const Curve& curve) {
    return toml_list(curve.points(), [](const Curve::Point& point) { return toml_vector(Vec2{point.x, point.y}); });
}

} // namespace

void read_chains(const Node& root, animation::Character& character) {
    std::vector<Chain> chains;
    for (const Node& node : root.list("chain")) {
        Chain chain = read_chain(node, character.skeleton);
        if (std::ranges::count(chains, chain.name, &Chain::name) > 0) {
            node.fail("there is another chain with this name");
        }
        std::erase_if(character.chains, [&](const Chain& other) { return other.name == chain.name; });
        chains.push_back(std::move(chain));
    }
    character.chains.insert(character.chains.begin(), chains.begin(), chains.end());

    if (const Node* node = root.find("springs")) {
        node->allow_keys({"body_by_speed", "tail_by_speed", "diving", "left_alone"});
        animation::SpringSettings& settings = character.springs;
        read_curve(*node, "body_by_speed", settings.body_by_speed);
        read_curve(*node, "tail_by_speed", settings.tail_by_speed);
        read_field(*node, "diving", strength_scales, settings.diving);
        if (const Node* names = node->find("left_alone")) {
            settings.left_alone = read_joints(names->items(), character.skeleton);
        }
    }
}

std::string chains_text(const animation::Character& character) {
    const auto joints_text = [&](const std::vector<int>& joints) {
        return toml_list(joints, [&](int joint) { return toml_string(character.skeleton.joints[joint].name); });
    };
    const animation::SpringSettings& settings = character.springs;
    std::string text = "\n[springs]\nbody_by_speed = " + curve_text(settings.body_by_speed) +
                       "\ntail_by_speed = " + curve_text(settings.tail_by_speed) +
                       (settings.diving ? "\ndiving = " + toml_number(*settings.diving) : "") +
                       "\nleft_alone = " + joints_text(settings.left_alone) + "\n";
    for (const Chain& chain : character.chains) {
        text += "\n[[chain]]\nname = " + toml_string(chain.name) + "\njoints = " + joints_text(chain.joints) +
                "\ncontrol_sizes = " + toml_vector(chain.control_sizes) + "\n";
        if (chain.tip != Vec3{0}) {
            text += "tip = " + toml_vector(chain.tip) + "\n";
        }
        if (const std::optional<Spring>& spring = chain.spring) {
            text += "spring = { strength = " + toml_number(spring->strength) +
                    ", damping = " + toml_number(spring->damping) + ", drag = " + toml_number(spring->drag) +
                    ", limit = " + toml_number(spring->limit) + ", stretch = " + toml_number(spring->stretch) +
                    ", part = " + toml_string(part_names[static_cast<std::size_t>(spring->part)]) + " }\n";
        }
    }
    return text;
}

} // namespace gambol::io
