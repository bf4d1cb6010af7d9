#include "camera/first_person.hpp"
#include "camera/follow.hpp"
#include "camera/horizon.hpp"
#include "camera/parameters.hpp"
#include "camera/placement.hpp"
#include "camera/shoulder.hpp"
#include <gambol/motor/parameters.hpp>
#include <gambol/moves/kit/on_foot.hpp>

#include <gambol/math/rotation.hpp>
#include <gambol/motor/medium.hpp>
#include <gambol/moves/kit/air.hpp>

#include <glm/ext/quaternion_common.hpp>

#include <algorithm>
#include <optional>

namespace gambol {
namespace {

using namespace detail;
namespace tuned = parameters::camera;

constexpr float reference_aspect = 16.0F / 9;
/// The near plane's corners reach this share of the way to the surface of the ball that is swept for them.
constexpr float corner_share = 0.95F;
/// The ball takes this share of the room that the body is known to have, which may be a little in a wall.
constexpr float room_share = 0.9F;

/// How far the near plane's corners are from the eye, for each metre that its centre is.
float corner_reach(float fov, float aspect) {
    const float half_height = static_cast<float>(portable::tan(fov / 2.0)) / reference_aspect;
    return std::sqrt(1 + half_height * half_height * (1 + aspect * aspect));
}

float depth_for(CameraKind kind, const Tuning& tuning) {
    return tuning[kind == CameraKind::first_person ? parameters::eye_depth : tuned::pivot_depth];
}

Look usable_look(const State& state, const Look& look) {
    const Look usable = std::isfinite(look.yaw) && std::isfinite(look.pitch) ? look : state.look;
    return {wrap_degrees(usable.yaw), std::clamp(usable.pitch, -90.0F, 90.0F)};
}

void aim_view(View& view, const State& state, const Quat& horizon, const Look& look) {
    view.yaw = wrap_degrees(look.yaw + state.turn);
    view.pitch = look.pitch;
    view.rotation = horizon * look_rotation(view.yaw, view.pitch);
    if (horizon != state.frame) {
        const Quat relative = glm::conjugate(state.frame) * view.rotation;
        const Vec3 forward = relative * Vec3(0, 0, -1);
        view.yaw = wrap_degrees(yaw_of(forward));
        view.pitch = static_cast<float>(portable::atan2(forward.y, glm::length(Vec2(forward.x, forward.z))));
        const Quat roll = glm::conjugate(look_rotation(view.yaw, view.pitch)) * relative;
        view.roll = wrap_degrees(static_cast<float>(2 * portable::atan2(roll.z, roll.w)));
    }
}

HeadMotion share_of(const HeadMotion& head, float share) {
    return {head.rise * share, head.roll * share, head.widening * share, 1 + (head.step_share - 1) * share};
}

float body_opacity(const State& state, const DVec3& eye, float fade_distance, float clearance) {
    const Vec3 offset(eye - state.position);
    const float level = std::max(std::min(glm::dot(offset, state.up), state.height - state.radius), state.radius);
    const float gap = glm::length(offset - state.up * level) - state.radius;
    // It is gone before the near plane can cut it open.
    if (gap <= clearance) {
        return 0;
    }
    return gap >= fade_distance ? 1 : cubic_in_out((gap - clearance) / (fade_distance - clearance));
}

} // namespace

float vertical_fov(const View& view) {
    return static_cast<float>(2 * portable::atan2(portable::tan(view.fov / 2.0) * 9, 16));
}

struct Camera::Rig {
    const Profile* profile = nullptr;
    std::optional<CameraKind> chosen_kind;
    float aspect = reference_aspect;

    /// `State::teleports` in the last frame; empty before a cut.
    std::optional<std::uint32_t> teleports;
    double stepped = 0;
    float height = 0;
    Spring<float> step;
    Follower<float> stance;
    Follower<float> distance;
    std::optional<std::pair<NameId, std::uint64_t>> distance_key; ///< The move and the revision of `move_distance`.
    float move_distance = 0;
    Horizon horizon;
    Head head;
    Shoulder shoulder;
    Follow follow;
    Look look;
    Placement placement;
    OwnCache water_cache;

    std::optional<CameraKind> shown_kind; ///< In the last frame; empty after a change of profile.
    Framing shown;
    Framing blend_start;
    float blend_progress = 1;

    /// How far above the body the view is, while it catches up with steps.
    float step_lag(const State& state, float dt) {
        step.follow(static_cast<float>(state.stepped - stepped), profile->tuning[tuned::step_time], dt);
        stepped = state.stepped;
        const float limit = state.height / 2;
        step.gap = std::clamp(step.gap, -limit, limit);
        return step.gap;
    }

    /// Feet that are drawn up, or let down, leave the head where it is.
    void pass_over_tuck(const State& state) {
        const auto rise = static_cast<float>(state.stepped - stepped);
        const float growth = state.height - std::exchange(height, state.height);
        if (rise * growth < 0 && state.stance == 0 && profile->tuning[parameters::crouch_tucks]) {
            const float tuck = std::copysign(std::min(std::abs(rise), std::abs(growth)), rise);
            stepped += tuck;
            stance.jump(-tuck);
        }
    }

    /// Starts a blend if the camera is another than in the last frame.
    void change_to(CameraKind kind, float dt) {
        if (kind != shown_kind || dt == forever) {
            follow.restart(dt == forever);
            blend_start = shown;
            blend_progress = 0;
            shown_kind = kind;
        }
    }

    float distance_during(NameId move) {
        if (const std::pair key(move, profile->tuning.revision()); key != distance_key) {
            distance_key = key;
            move_distance = tuned::distance_for(*profile, move);
        }
        return move_distance;
    }

    Framing frame(CameraKind kind, const Follow::Subject& subject, const Quat& rotation, float dt) {
        const Tuning& tuning = subject.tuning;
        const State& state = subject.state;
        // These run all the time, so that a change of kind finds them settled.
        const Framing over_shoulder = shoulder.update(tuning, state, dt);
        const float eye_height = std::max(state.height - depth_for(kind, tuning), state.height / 2);
        const Framing centred{.pivot_height = stance.update(eye_height, tuning[tuned::stance_time], dt),
                              .fov = tuning[tuned::fov]};
        const float arm = distance.update(distance_during(state.move), tuning[tuned::distance_time], dt);

        Framing wanted = kind == CameraKind::shoulder ? over_shoulder : centred;
        wanted.pivot_depth = depth_for(kind, tuning);
        wanted.in_head = kind == CameraKind::first_person ? 1 : 0;
        wanted.distance = kind == CameraKind::first_person ? 0 : arm;
        if (kind == CameraKind::follow) {
            wanted = follow.frame(subject, wanted, rotation, dt);
        }
        // Framings blend, not views, so the camera keeps out of walls all the way.
        blend_progress = advance(blend_progress, 1, tuning[tuned::blend_time], dt);
        shown = mix(blend_start, wanted, cubic_in_out(blend_progress));
        return shown;
    }
};

Camera::Camera(const Profile& profile) : rig_(std::make_unique<Rig>()) {
    rig_->profile = &profile;
}
Camera::Camera(const Camera& other) : rig_(std::make_unique<Rig>(*other.rig_)) {}
Camera::Camera(Camera&& other) noexcept = default;
Camera& Camera::operator=(Camera&& other) noexcept = default;
Camera::~Camera() = default;

CameraKind Camera::kind() const {
    return rig_->chosen_kind.value_or(camera_kind(*rig_->profile));
}

void Camera::set_profile(const Profile& profile) {
    rig_->profile = &profile;
    rig_->chosen_kind.reset();
    rig_->shown_kind.reset();
}

void Camera::set_kind(CameraKind kind) {
    rig_->chosen_kind = kind;
}

void Camera::set_aspect(float aspect) {
    // A minimised window has no shape.
    constexpr float widest = 100;
    if (aspect > 0 && aspect <= widest) {
        rig_->aspect = aspect;
    }
}

void Camera::cut() {
    rig_->teleports.reset();
}

void Camera::shift_origin(const DVec3& offset) {
    rig_->head.shift_origin(offset);
    rig_->follow.shift_origin(offset);
    rig_->placement.shift_origin(offset);
}

Look Camera::look() const {
    return rig_->look;
}

void Camera::hold_look() {
    rig_->follow.hold();
}

void Camera::draw(DebugDraw& draw) const {
    const auto& [pivot, eye, clearance] = rig_->placement.last();
    if (clearance > 0) {
        draw.line(Overlay::camera, pivot, eye);
        draw.capsule(Overlay::camera, eye, eye, clearance);
    }
}

View Camera::update(const World& world, const State& state, const Look& look, float frame_dt) {
    Rig& rig = *rig_;
    const Tuning& tuning = rig.profile->tuning;
    const float elapsed = frame_dt > 0 ? frame_dt : 0;
    const float dt = rig.teleports == state.teleports ? elapsed : forever;
    rig.teleports = state.teleports;

    View view;
    const Quat horizon = rig.horizon.update(state.frame, tuning[tuned::gravity_time], dt);
    const Follow::Subject subject{tuning, world, state};
    rig.change_to(kind(), dt);
    rig.look = usable_look(state, look);
    if (kind() == CameraKind::follow) {
        rig.look = rig.follow.steer(subject, rig.look, dt);
    }
    aim_view(view, state, horizon, rig.look);
    if (kind() != CameraKind::shoulder) {
        rig.pass_over_tuck(state);
    }
    const Framing framing = rig.frame(kind(), subject, view.rotation, dt);
    const HeadMotion head = share_of(rig.head.update(*rig.profile, state, view.yaw, dt), framing.in_head);
    view.fov = std::min(framing.fov + head.widening, tuned::fov.range.max);
    if (head.roll != 0) {
        view.rotation = view.rotation * turn_about({0, 0, 1}, head.roll);
        view.roll = wrap_degrees(view.roll + head.roll);
    }

    // The near plane fits in a ball that fits in the head, so a wall or a roof that the body touches moves nothing.
    // A hull is thinner than the capsule, and scales with the body's height.
    const float girth = state.stance != 0 ? std::min(state.radius, tuning[parameters::height] / 10) : state.radius;
    const float clearance = std::min(girth, framing.pivot_depth) * room_share;
    const float eased = rig.step_lag(state, dt) * head.step_share + head.rise;
    const Placement::Result& placed = rig.placement.update(
        {*rig.profile, world, state, framing, eased, horizon * Vec3(0, 1, 0), view.rotation, rig.look, clearance}, dt);
    view.position = placed.eye;
    const float reach = corner_reach(std::max(view.fov, tuning[tuned::fov]), rig.aspect);
    view.near_plane = std::min(tuning[tuned::near_plane], placed.clearance * corner_share / reach);
    view.body_opacity =
        framing.in_head == 1 ? 0 : body_opacity(state, view.position, tuning[tuned::fade_distance], clearance);
    view.under_water = medium_at(world, {state.tick, state.controls.filter},
                                 {view.position, view.position, view.near_plane}, state.up, rig.water_cache)
                           .depth > view.near_plane;
    return view;
}

} // namespace gambol
