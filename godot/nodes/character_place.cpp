// Keeps a character's node and its state in step, whichever of the two was changed.
#include "nodes/character.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>
#include <godot_api.hpp>

namespace gambol::gd {
namespace {

/// Without the rounding, which would grow each time that it is written back.
Vec3 scale_of(const Basis& basis) {
    constexpr float steps = 1e4F;
    return glm::round(Variant(basis).call("get_scale"_name).as<Vec3>() * steps) / steps;
}

float yaw_in(const State& state, const Basis& basis) {
    return yaw_of(glm::conjugate(state.frame) * -basis.matrix()[2]);
}

} // namespace

State& CharacterNode::state() {
    if (!world_ || is_stepping_) {
        return state_;
    }
    if (!is_spawned_) {
        const Transform start = api::Node3D::get_global_transform(self);
        if (!is_finite(start.origin)) {
            throw Mistake("its position is NaN or infinite");
        }
        if (world_->scene->is_open()) {
            world_->scene->add_new_nodes();
        }
        const Profile& profile = *rules();
        const Spawn where{DVec3(start.origin), state_.velocity, look, state_.id, 0, state_.controls};
        state_ = spawn(profile, *world_, where);
        look.yaw = has_looked ? look.yaw : yaw_in(state_, start.basis);
        previous_ = state_ =
            spawn(profile, *world_, {where.position, where.velocity, look, where.id, 0, where.controls});
        is_spawned_ = true;
        scale_ = scale_of(start.basis);
        place_node_and_proxy();
        apply_layers();
    } else if (api::Node3D::get_transform(self) != placed_locally_ ||
               (is_resting() && api::Node3D::get_global_transform(self) != placed_)) {
        follow_node();
    }
    return state_;
}

bool CharacterNode::is_resting() const {
    return stepped_frame_ + 1 < api::Engine::get_physics_frames();
}

void CharacterNode::follow_node() {
    const Transform now = api::Node3D::get_global_transform(self);
    const Transform local = api::Node3D::get_transform(self);
    if (!is_finite(now.origin + now.basis.rows * Vec3(1))) {
        report_error(self, "its transform was set to NaN or infinity, and has been put back");
        place_node_and_proxy();
        return;
    }
    // A scale of zero, as at the start of a tween, has no heading.
    const auto is_flat = [](const Transform& transform) {
        return !std::isnormal(glm::determinant(transform.basis.rows));
    };
    // A parent that has moved counts only while the character does not step, and when it is a new one.
    const bool is_carried = local == placed_locally_;
    const bool is_whole = is_carried || is_flat(local) || is_resting() || std::isnan(placed_locally_.origin.x);
    const DVec3 shift = is_whole ? DVec3(now.origin) - DVec3(placed_.origin)
                                 : glm::dmat3(now.basis.matrix() * glm::inverse(local.basis.matrix())) *
                                       (DVec3(local.origin) - DVec3(placed_locally_.origin));
    // A script that keeps it within bounds must not end its move, nor take back the rest of the tick.
    const double nudge = state_.radius + 2 * glm::distance(previous_.position, state_.position);
    const bool is_teleported = !is_carried && !(glm::length(shift) <= nudge);
    const float yaw = yaw_in(state_, now.basis);
    const float turned = is_flat(now) || is_flat(placed_) ? 0 : wrap_degrees(yaw - yaw_in(state_, placed_.basis));
    if (constexpr float least_turn = 1e-3F;
        (is_whole || local.basis != placed_locally_.basis) && std::abs(turned) > least_turn) {
        // A respawn sets the heading. A turn alone, as for a mouse, adds to it.
        look.yaw = is_teleported ? yaw - state_.turn : look.yaw + turned;
        state_.facing = previous_.facing = yaw;
        has_looked = true;
    }
    if (is_teleported) {
        teleport(state_, {DVec3(now.origin), state_.velocity});
    } else {
        state_.position += shift;
    }
    previous_.position = is_teleported ? state_.position : previous_.position + shift;
    if (local.basis != placed_locally_.basis) {
        scale_ = scale_of(now.basis);
    }
    if (!is_carried) {
        place_node_and_proxy();
        return;
    }
    // It lets go of its ground, which would carry it the same way again. The node stays as its parent has it.
    launch(state_, state_.velocity);
    placed_ = now;
    proxy_.follow(state_);
}

void CharacterNode::place_node(const State& state) {
    const glm::mat3 turn = glm::mat3_cast(orientation(state));
    const Transform wanted{Basis::of({turn[0] * scale_.x, turn[1] * scale_.y, turn[2] * scale_.z}),
                           Vec3(state.position)};
    is_between_ticks_ = &state != &state_;
    if (std::exchange(placed_, wanted) != wanted || api::Node3D::get_global_transform(self) != wanted) {
        api::Node3D::set_global_transform(self, wanted);
    }
    placed_locally_ = api::Node3D::get_transform(self);
}

State& CharacterNode::state_to_change() {
    if (is_stepping_) {
        throw Mistake("a move cannot change its character's node: use its context");
    }
    return state();
}

void CharacterNode::place_node_and_proxy() {
    if (world_) {
        place_node(state_);
        proxy_.follow(state_);
    }
}

State CharacterNode::drawn() {
    const State& now = state();
    const bool is_moving = stepped_frame_ == api::Engine::get_physics_frames();
    return is_moving ? blend(previous_, now, static_cast<float>(api::Engine::get_physics_interpolation_fraction()))
                     : now;
}

} // namespace gambol::gd
