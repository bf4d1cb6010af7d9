#include "animation/clips/mixer.hpp"
#include "animation/ik/feet.hpp"
#include "animation/ik/footsteps.hpp"
#include "animation/ik/hands.hpp"
#include "animation/ik/ik.hpp"
#include "animation/ik/targets.hpp"
#include "animation/reading.hpp"
#include "animation/weight/bearing.hpp"

#include <gambol/animation/animator.hpp>
#include <gambol/animation/springs.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::animation {
namespace {

/// How many times its own length a clip's stride may be made.
constexpr float longest_stride = 1.5F;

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
          chooser(of.table, proportions && chosen.weight ? longest_stride : 1),
          cue_tracker(proportions ? proportions->leg : 1), mixer(of, proportions ? &*proportions : nullptr),
          heading(chosen.weight),
          springs(of.skeleton, chosen.springs ? std::span(of.chains) : std::span<const Chain>(), of.springs),
          local(of.skeleton.rest_pose()), model(of.skeleton.rest_in_model()), scratch(local), added(local),
          added_weights(local.size()) {}

    void cut() {
        last.reset();
        chooser.cut();
        cue_tracker.cut();
        mixer.cut();
        heading.cut();
        bearing.cut();
        feet.cut();
        footsteps.cut();
        hands.cut();
        springs.cut();
        limbs.clear();
        stride_way = Vec3{0};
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

    void take_added_pose() {
        for (std::size_t joint = 0; has_added_pose && joint < local.size(); ++joint) {
            if (const float weight = std::exchange(added_weights[joint], 0.0F); weight > 0) {
                blend({&local[joint], 1}, {&added[joint], 1}, weight);
            }
        }
        has_added_pose = false;
    }

    /// The last of IK.
    void finish_limbs(float dt) {
        if (targets.any()) {
            character.skeleton.to_model(local, model);
            targets.update(*proportions, placement, dt, local, model);
        }
        stiffen_limbs(*proportions, local, model);
    }

    void listen(const World& world, const State& state, const Cue& cue, bool stands, const Vec2& contact, float dt) {
        const bool on_wall = cue.pose_kind == PoseKind::wall_run || cue.pose_kind == PoseKind::wall_climb;
        std::array<bool, 2> bear{};
        std::array<DVec3, 2> balls{};
        for (const int side : {0, 1}) {
            bear[side] =
                stands && options.foot_ik ? feet.is_planted(side) : (stands || on_wall) && contact[side] > 0.5F;
            balls[side] = placement * (model[proportions->joints[leg_bones[side].end]] * proportions->soles[side].ball);
        }
        footsteps.update(world, state, bear, balls, placement.scale, dt);
    }

    void update(const Profile& profile, const World& world, const State& state, float dt) {
        if (last && last->teleports != state.teleports) {
            cut();
        }
        const Last before = last.value_or(Last{state.position - DVec3(state.velocity * dt), state.stepped, state.turn});
        const Vec3 travel(state.position - before.position);
        const PoseKind pose_kind = pose_of(profile, state);
        const bool stands = state.grounded() && stands_in(pose_kind);
        if (proportions) {
            heading.update(profile, state, pose_kind, stride_way, dt);
        }
        Transform space{.position = heading.lag(),
                        .rotation = orientation(state) * about(y_axis, heading.warp()),
                        .scale = Vec3{size_of(profile)}};

        const ClipMix& mix = chooser.update(profile, state, dt);
        const Cue& cue = cue_tracker.update(profile, state, pose_kind, heading, glm::conjugate(space.rotation), dt);
        const Mixer::Result mixed = mixer.update(mix, cue, dt, local);
        stride_way = mixed.travel;
        take_added_pose();
        const Bearing::Frame now{profile, state, cue, mix, character.table, mixed, heading.warp(), space.rotation, dt};

        if (proportions) {
            character.skeleton.to_model(local, model);
            carry(*proportions, bearing.of_humanoid(now, options), local, model, scratch);
            if (options.foot_ik) {
                const Feet::Frame frame{.world = world,
                                        .state = state,
                                        .placement = space,
                                        .travel = travel - state.ground.velocity * dt,
                                        .turn = wrap_degrees(state.turn - before.turn),
                                        .stepped = static_cast<float>(state.stepped - before.stepped),
                                        .stands = stands,
                                        .contact = mixed.contact,
                                        .legs = {limb_contact(Limb::left_foot), limb_contact(Limb::right_foot)},
                                        .dt = dt};
                space.position += state.up * feet.update(*proportions, frame, local, model);
            }
            if (options.hand_ik) {
                hold_on(state, cue, space, dt);
            }
        } else {
            // A humanoid's poses lie and lean by themselves.
            space = space * (options.weight ? bearing.of_creature(now) : Transform{}) *
                    Transform{.rotation = state.attitude};
        }
        placement = {state.position + DVec3(space.position), space.rotation, space.scale.x};
        if (proportions) {
            finish_limbs(dt);
        }
        springs.update({space, travel, glm::length(own_velocity(state)), profile.has(state.move, Trait::diving), dt},
                       local, model);
        if (proportions) {
            listen(world, state, cue, stands, mixed.contact, dt);
        }
        middle = state.position + DVec3(state.up * (state.height / 2));
        last = Last{state.position, state.stepped, state.turn, state.teleports};
    }

    const Character& character;
    AnimatorOptions options;
    std::optional<Proportions> proportions;
    ClipChooser chooser;
    CueTracker cue_tracker;
    Mixer mixer;
    Heading heading;
    Bearing bearing;
    Feet feet;
    Footsteps footsteps;
    Hands hands;
    Targets targets;
    Springs springs;

    FixedList<LimbContact, 4> limbs;
    std::optional<Last> last;
    Vec3 stride_way{0}; ///< Of the clips that played in the last frame.

    Pose local;
    Pose model;
    Pose scratch;
    Pose added; ///< By the game, for the next update.
    std::vector<float> added_weights;
    bool has_added_pose = false;
    Placement placement;
    DVec3 middle{0};
};

Animator::Animator(const Character& character, const AnimatorOptions& options)
    : stages_(std::make_unique<Stages>(character, options)) {}
Animator::Animator(Animator&& other) noexcept = default;
Animator& Animator::operator=(Animator&& other) noexcept = default;
Animator::~Animator() = default;

void Animator::notice(const Output& output) {
    for (const Event& event : output.events) {
        notice(event);
    }
    stages_->limbs = output.limbs;
}

void Animator::notice(std::span<const TimedEvent> events, const Output& output) {
    for (const TimedEvent& timed : events) {
        notice(timed.event);
    }
    stages_->limbs = output.limbs;
}

void Animator::notice(const Event& event) {
    stages_->chooser.notice(event);
    stages_->cue_tracker.notice(event);
}

void Animator::set_target(Limb limb, const std::optional<Target>& target) {
    stages_->targets.set(limb, target);
}

void Animator::look_at(const std::optional<DVec3>& point) {
    stages_->bearing.sight = point && is_finite(*point) ? point : std::nullopt;
}

void Animator::add_pose(std::span<const Transform> pose, float weight, int from) {
    Stages& stages = *stages_;
    const Skeleton& skeleton = stages.character.skeleton;
    for (int joint = 0; weight > 0 && joint < std::min(std::ssize(pose), std::ssize(stages.added)); ++joint) {
        if (from == no_joint || skeleton.descends(joint, from)) {
            float& total = stages.added_weights[joint];
            total += (1 - total) * saturate(weight);
            blend({&stages.added[joint], 1}, {&pose[joint], 1}, saturate(weight) / total);
            stages.has_added_pose = true;
        }
    }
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
    if (stages_->bearing.sight) {
        *stages_->bearing.sight += offset;
    }
    stages_->targets.shift_origin(offset);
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

std::span<const Footstep> Animator::footsteps() const {
    return stages_->footsteps.latest;
}

DVec3 Animator::position_of(Bone bone) const {
    const int joint = stages_->character.humanoid[bone];
    return joint != no_joint ? stages_->placement * stages_->model[joint].position : stages_->middle;
}

Grasp Animator::grasp(Limb limb) const {
    const Stages& stages = *stages_;
    if (const Target& target = stages.targets.of(limb); target.weight > 0) {
        return {target.position, target.weight};
    }
    if (limb == Limb::left_foot || limb == Limb::right_foot) {
        return {position_of(limb_bones[static_cast<std::size_t>(limb)].end), stages.feet.weight()};
    }
    const auto [hold, weight] = stages.hands.hold(limb == Limb::left_hand ? 0 : 1);
    return {stages.placement * hold.point, weight, hold.is_rope, stages.placement.rotation * hold.slide};
}

} // namespace gambol::animation
