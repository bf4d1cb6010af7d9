#include "animation/clips/mixer.hpp"
#include "animation/ik/feet.hpp"
#include "animation/ik/hands.hpp"
#include "animation/reading.hpp"

#include <gambol/animation/animator.hpp>
#include <gambol/animation/springs.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::animation {
namespace {

/// Degrees by which the legs may turn from the facing toward the travel.
constexpr float widest_warp = 100;
/// The share of that turn that the chest takes back.
constexpr float chest_return = 0.7F;

/// What a change of state since the last frame is measured from.
struct Last {
    DVec3 position{0};
    double stepped = 0;
    float turn = 0;
    std::uint32_t teleports = 0;
};

} // namespace

struct Animator::Stages {
    Stages(const Character& of, const AnimatorOptions& chosen)
        : character(of), options(chosen),
          proportions(of.humanoid.empty() ? std::nullopt : std::optional(Proportions(of.skeleton, of.humanoid))),
          chooser(of.table), cue_tracker(proportions ? proportions->leg : 1),
          mixer(of, proportions ? &*proportions : nullptr),
          springs(of.skeleton, chosen.springs ? std::span(of.chains) : std::span<const Chain>(), of.springs),
          local(of.skeleton.rest_pose()), model(of.skeleton.rest_in_model()) {}

    void cut() {
        last.reset();
        chooser.cut();
        cue_tracker.cut();
        mixer.cut();
        feet.cut();
        hands.cut();
        springs.cut();
        limbs.clear();
        stride_way = Vec3{0};
        warp = 0;
    }

    /// Turns the legs so that their stride lies along the travel, forward or back, whichever is nearer.
    void steer_legs(const State& state, PoseKind pose_kind, float dt) {
        const Vec3 velocity = flatten(glm::conjugate(orientation(state)) * own_velocity(state), y_axis);
        constexpr float least_speed = 0.1F;
        float wanted = 0;
        if (proportions && glm::length(velocity) > least_speed) {
            if (stands_in(pose_kind)) {
                const float travel = wrap_degrees(yaw_of(velocity) - (stride_way != Vec3{0} ? yaw_of(stride_way) : 0));
                // A sideways walk keeps to the way that it already has.
                const float backward_from =
                    std::abs(wrap_degrees(travel - warp)) > 90 ? 180 - widest_warp : widest_warp;
                wanted = std::abs(travel) > backward_from ? wrap_degrees(travel + 180) : travel;
            } else if (pose_kind == PoseKind::slide || pose_kind == PoseKind::roll || pose_kind == PoseKind::wall_run) {
                wanted = yaw_of(velocity);
            }
        }
        warp = wrap_degrees(warp + wrap_degrees(wanted - warp) * (last ? closing(16, dt) : 1));
    }

    /// Turns the chest back toward the facing.
    void twist_chest() {
        const Humanoid& joints = proportions->joints;
        const float degrees = -std::clamp(warp, -widest_warp, widest_warp);
        for (const auto& [bone, share] : {std::pair{Bone::spine, chest_return / 2},
                                          {Bone::chest, chest_return / 2},
                                          {Bone::head, 1 - chest_return}}) {
            if (joints[bone] != no_joint) {
                const Vec3 axis = glm::conjugate(proportions->straight[bone].rotation) * y_axis;
                local[joints[bone]].rotation *= about(axis, degrees * share);
            }
        }
    }

    [[nodiscard]] std::optional<Contact> limb_contact(Limb limb) const {
        const auto found = std::ranges::find(limbs, limb, &LimbContact::limb);
        return found != limbs.end() ? std::optional(found->contact) : std::nullopt;
    }

    void hold_on(const State& state, const Cue& cue, const Transform& space, float dt) {
        std::array<std::optional<Hold>, 2> holds{};
        if (state.gripping()) {
            holds = hand_holds(*proportions, cue);
        }
        for (const int index : {0, 1}) {
            if (holds[index]) {
                holds[index]->point -= glm::conjugate(space.rotation) * space.position / space.scale;
            }
            const std::optional<Contact> spring = limb_contact(index == 0 ? Limb::left_hand : Limb::right_hand);
            if (spring && !holds[index] && cue.pose_kind != PoseKind::vault) {
                holds[index] = Hold{relative(space, Vec3(spring->point - state.position))};
            }
        }
        hands.update(*proportions, cue.pose_kind, holds, dt, local, model);
    }

    void update(const Profile& profile, const World& world, const State& state, float dt) {
        if (last && last->teleports != state.teleports) {
            cut();
        }
        const Last before = last.value_or(Last{state.position - DVec3(state.velocity * dt), state.stepped, state.turn});
        const Vec3 travel(state.position - before.position);
        const PoseKind pose_kind = pose_of(profile, state);
        steer_legs(state, pose_kind, dt);
        // A humanoid's poses lie and lean by themselves.
        Transform space{.rotation = orientation(state) * (proportions ? about(y_axis, warp) : state.attitude),
                        .scale = Vec3{size_of(profile)}};

        const ClipMix& mix = chooser.update(profile, state, dt);
        const Cue& cue = cue_tracker.update(profile, state, pose_kind, glm::conjugate(space.rotation), dt);
        const Mixer::Result mixed = mixer.update(mix, cue, dt, local);
        stride_way = mixed.travel;

        if (proportions) {
            if (stands_in(pose_kind) && warp != 0) {
                twist_chest();
            }
            character.skeleton.to_model(local, model);
            if (options.foot_ik) {
                const Feet::Frame frame{.world = world,
                                        .state = state,
                                        .placement = space,
                                        .travel = travel - state.ground.velocity * dt,
                                        .turn = wrap_degrees(state.turn - before.turn),
                                        .stepped = static_cast<float>(state.stepped - before.stepped),
                                        .stands = state.grounded() && stands_in(pose_kind),
                                        .contact = mixed.contact,
                                        .legs = {limb_contact(Limb::left_foot), limb_contact(Limb::right_foot)},
                                        .dt = dt};
                space.position = state.up * feet.update(*proportions, frame, local, model);
            }
            if (options.hand_ik) {
                hold_on(state, cue, space, dt);
            }
        }
        springs.update({space, travel, glm::length(own_velocity(state)), profile.has(state.move, Trait::diving), dt},
                       local, model);
        placement = {state.position + DVec3(space.position), space.rotation, space.scale.x};
        middle = state.position + DVec3(state.up * (state.height / 2));
        last = Last{state.position, state.stepped, state.turn, state.teleports};
    }

    const Character& character;
    AnimatorOptions options;
    std::optional<Proportions> proportions;
    ClipChooser chooser;
    CueTracker cue_tracker;
    Mixer mixer;
    Feet feet;
    Hands hands;
    Springs springs;

    FixedList<LimbContact, 4> limbs;
    std::optional<Last> last;
    Vec3 stride_way{0}; ///< Of the clips that played in the last frame.
    float warp = 0;     ///< Degrees from the facing to model space.

    Pose local;
    Pose model;
    Placement placement;
    DVec3 middle{0};
};

Animator::Animator(const Character& character, const AnimatorOptions& options)
    : stages_(std::make_unique<Stages>(character, options)) {}
Animator::Animator(Animator&& other) noexcept = default;
Animator& Animator::operator=(Animator&& other) noexcept = default;
Animator::~Animator() = default;

void Animator::notice(const Output& output) {
    stages_->chooser.notice(output);
    stages_->cue_tracker.notice(output);
    stages_->limbs = output.limbs;
}

void Animator::update(const Profile& profile, const World& world, const State& state, float frame_dt) {
    stages_->update(profile, world, state, usable_dt(frame_dt));
}

void Animator::cut() {
    stages_->cut();
}

void Animator::shift_origin(const DVec3& offset) {
    if (stages_->last) {
        stages_->last->position += offset;
    }
    stages_->placement.position += offset;
    stages_->middle += offset;
}

const Placement& Animator::placement() const {
    return stages_->placement;
}

std::span<const Transform> Animator::local_pose() const {
    return stages_->local;
}

std::span<const Transform> Animator::model_pose() const {
    return stages_->model;
}

const ClipMix& Animator::mix() const {
    return stages_->chooser.mix();
}

DVec3 Animator::position_of(Bone bone) const {
    const int joint = stages_->character.humanoid[bone];
    return joint != no_joint ? stages_->placement * stages_->model[joint].position : stages_->middle;
}

} // namespace gambol::animation
