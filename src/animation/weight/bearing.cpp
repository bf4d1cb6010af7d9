#include "animation/weight/bearing.hpp"

#include "animation/reading.hpp"
#include "animation/weight/creature_lean.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::animation {
namespace {

/// How freely the head can look about in a pose.
float freedom_of(PoseKind pose_kind) {
    switch (pose_kind) {
    case PoseKind::gait:
    case PoseKind::crouch:
    case PoseKind::balance:
    case PoseKind::air:
        return 1;
    case PoseKind::roll:
    case PoseKind::corkscrew:
    case PoseKind::ground_pound:
    case PoseKind::heavy_landing:
    case PoseKind::leap:
        return 0;
    default:
        return 0.5F;
    }
}

} // namespace

void Bearing::cut() {
    const std::optional<DVec3> kept = sight;
    *this = {};
    sight = kept;
}

Vec3 Bearing::follow_lean(const Frame& frame, bool leans) {
    lean_.update(own_velocity(frame.state) / size_of(frame.profile), leans, frame.dt);
    return flatten(glm::conjugate(frame.rotation) * lean_.degrees(), y_axis);
}

Vec2 Bearing::wanted_gaze(const Frame& frame) const {
    const State& state = frame.state;
    Vec2 look{wrap_degrees(state.look.yaw + state.turn - state.facing), state.look.pitch};
    if (sight) {
        const Vec3 line =
            glm::conjugate(orientation(state)) * Vec3(*sight - state.position) - y_axis * (0.92F * state.height);
        look = {yaw_of(line), std::atan2(line.y, glm::length(flatten(line, y_axis))) / degree};
    }
    // What is behind it, it does not try to see.
    constexpr float steepest = 55;
    look.y = std::clamp(0.8F * look.y, -steepest, steepest);
    return look * (ease(150, 105, std::abs(look.x)) * freedom_of(frame.cue.pose_kind));
}

Carriage Bearing::of_humanoid(const Frame& frame, const AnimatorOptions& options) {
    // The chest takes back this share of the legs' turn from the facing, as far as a waist can.
    constexpr float chest_return = 0.7F;
    constexpr float widest_twist = 100;
    const Cue& cue = frame.cue;
    const bool stands = stands_in(cue.pose_kind) && cue.grounded;
    upright_ +=
        ((stands_in(cue.pose_kind) || cue.pose_kind == PoseKind::air ? 1.0F : 0.0F) - upright_) * share(20, frame);
    gaze_ += ((options.look ? wanted_gaze(frame) : Vec2{0}) - gaze_) * share(14, frame);
    stride_ += ((frame.mixed.travel != Vec3{0} ? frame.mix.stride : 1) - stride_) * share(25, frame);
    stride_way_ = direction_or(frame.mixed.travel, stride_way_);
    // Past half a turn it would snap from one side to the other.
    const float behind = -wrap_degrees(frame.warp);
    const float to_facing =
        std::clamp(behind, -widest_twist, widest_twist) * ease(180, 130, std::abs(behind)) * upright_;
    // A clip of a gait does not give as the body lands.
    const bool gives = options.weight && stands && !frame.mixed.is_procedural &&
                       frame.table.rows[frame.mix.newest[0].row].timing == Timing::stride;
    const Vec3 lean = follow_lean(frame, options.weight && stands);
    is_fresh_ = false;
    constexpr float unseen = 1e-3F;
    return {.lean = lean * (upright_ * ease(0.3F * standard_height, standard_height, cue.height)),
            .sink = gives ? 0.3F * cue.dip : 0,
            .twist = chest_return * to_facing,
            .gaze = gaze_ + Vec2{to_facing, 0},
            .stride_way = stride_way_,
            .stride = std::abs(stride_ - 1) > unseen ? stride_ : 1};
}

Transform Bearing::of_creature(const Frame& frame) {
    const State& state = frame.state;
    const Cue& cue = frame.cue;
    const bool tilts_itself = frame.profile.has(state.move, Trait::carving) || state.attitude != no_rotation;
    const Row* row = frame.mix.newest.empty() ? nullptr : &frame.table.rows[frame.mix.newest[0].row];
    const bool has_own_clip =
        row != nullptr &&
        (!row->layer.empty() || !row->event.empty() ||
         std::ranges::count(row->moves, state.move, [](const std::string& move) { return name_id(move); }) > 0);
    const Vec3 lean = follow_lean(frame, stands_in(cue.pose_kind) && cue.grounded && !tilts_itself);
    const Quat wanted = has_own_clip || tilts_itself ? no_rotation : creature_lean(cue);
    // A tumble is followed as it is, or it would be cut short.
    tilt_ = nlerp(tilt_, wanted, share(cue.progress > 0 ? 60 : 14, frame));
    is_fresh_ = false;
    const Quat rotation = about(glm::cross(y_axis, direction_or(lean, -z_axis)), glm::length(lean) / 2) * tilt_;
    const Vec3 middle = y_axis * (cue.height / 2);
    return {middle - tilt_ * middle, rotation};
}

} // namespace gambol::animation
