#include "nodes/animation_link.hpp"

#include <godot_api.hpp>

namespace gambol::gd {

Vec2 velocity_over_ground(const State& state) {
    const Vec3 own = glm::conjugate(orientation(state)) * (state.velocity - state.ground.velocity);
    return {own.x, -own.z};
}

void AnimationLink::look_through(Object tree, const Profile& profile) {
    using Kind = Input::Kind;
    inputs_.clear();
    move_ = 0;
    for (const Variant& property : api::Object::get_property_list(tree).items()) {
        const std::vector<Variant> path = property["name"].call("split"_name, "/").items();
        if (path.size() < 3 || path.front().text() != "parameters") {
            continue;
        }
        const std::string last = path.back().text();
        const std::string before = path[path.size() - 2].text();
        const auto is_ability = [&](const std::string& name) { return profile.info(name_id(name)) != nullptr; };
        if (last == "blend_position" &&
            (is_ability(before) || before == "speed" || before == "velocity" || before == "direction")) {
            const bool is_line = property["type"].as<std::int64_t>() == plain_type<double>;
            inputs_.push_back({property["name"], is_line                 ? Kind::speed
                                                 : before == "direction" ? Kind::direction
                                                                         : Kind::velocity});
        } else if (before == "conditions" && is_ability(last)) {
            inputs_.push_back({property["name"], Kind::ability, name_id(last), profile.mask(std::string_view(last))});
        } else if (before == "conditions" && (last == "on_floor" || last == "in_air")) {
            inputs_.push_back({property["name"], last == "on_floor" ? Kind::on_floor : Kind::in_air});
        }
    }
}

void AnimationLink::update(Object tree, const Profile& profile, const State& state) {
    const Variant root = api::AnimationTree::get_tree_root(tree);
    if (std::exchange(root_, root.object()) != root_ || tree_ != tree) {
        tree_ = tree;
        look_through(tree, profile);
        changes_ = {tree, "property_list_changed"_name, [this](auto) { tree_ = {}; }};
    }
    const Vec2 velocity = velocity_over_ground(state);
    for (const Input& input : inputs_) {
        const std::array<Variant, 6> values{glm::length(velocity),
                                            velocity,
                                            direction_or(velocity, Vec2(0)),
                                            state.move == input.ability || bool(state.layers & input.layer),
                                            state.grounded(),
                                            !state.grounded()};
        api::Object::set(tree, input.parameter, values.at(static_cast<std::size_t>(input.kind)));
    }
    if (std::exchange(move_, state.move) == state.move || !is_a(root.object(), "AnimationNodeStateMachine"_name)) {
        return;
    }
    // A move with no state of its own plays the nearest of the ordinary ones.
    for (const std::string_view name :
         {profile.move_name(state.move), std::string_view(state.grounded() ? "walk" : "air")}) {
        if (api::AnimationNodeStateMachine::has_node(root.object(), name)) {
            api::Object::get(tree, "parameters/playback"_name).call("travel"_name, name);
            return;
        }
    }
}

} // namespace gambol::gd
