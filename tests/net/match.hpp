#pragma once

#include "online/simulated_match.hpp"
#include "stage/jolt/engine.hpp"
#include "support/trial.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/PhysicsStepListener.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <gambol/moves/context.hpp>

#include <gtest/gtest.h>

#include <list>

namespace gambol::test {

inline constexpr app::LineOptions bad_line{.lag = 0.15, .jitter = 0.03, .loss = 0.05};

using Guest = app::SimulatedMatch::Guest;

/// Calls `each` after every tick and frame.
inline void run(app::SimulatedMatch& match, double seconds, const std::function<void()>& each = [] {}) {
    for (Tick left = match.scenario.tick_at(seconds); left > 0; --left) {
        match.serve();
        match.play();
        each();
    }
}

/// Until every client is connected, and has forgotten the corrections on the way.
inline void connect(app::SimulatedMatch& match) {
    run(match, 2);
    for (Guest& guest : match.guests) {
        ASSERT_TRUE(guest.client().connected());
        guest.client().take_corrections();
    }
}

inline std::optional<State> find_state(const std::vector<State>& states, BodyId id) {
    const auto found = std::ranges::find(states, id, &State::id);
    return found != states.end() ? std::optional(*found) : std::nullopt;
}

inline std::optional<State> as_drawn_by(Guest& viewer, const Guest& other) {
    return find_state(viewer.client().drawn_others(), other.player.state.id);
}

/// A level's body as a guest draws it now.
inline app::BodyPose drawn_platform(Guest& guest, std::size_t body, double dt) {
    const Tick tick = guest.client().state().tick;
    guest.stage.seek(tick - 1, dt);
    const app::BodyPose before = guest.stage.pose(body);
    guest.stage.seek(tick, dt);
    const app::BodyPose now = guest.stage.pose(body);
    return {glm::mix(before.position, now.position, guest.owed),
            mix_rotations(before.rotation, now.rotation, static_cast<float>(guest.owed))};
}

inline DVec3 place_on(const app::BodyPose& body, const DVec3& point) {
    return glm::conjugate(DQuat(body.rotation)) * (point - body.position);
}

/// A platform of a game's own, which it sways and turns with `MoveKinematic`. The level must have a dynamic body, or
/// the stage does not run Jolt.
class Ferry final : JPH::PhysicsStepListener {
public:
    /// `last_tick` is the one before that which the stage is run through.
    Ferry(app::Stage& stage, const DVec3& middle, const Tick& last_tick)
        : physics_(stage.jolt().physics()), middle_(middle), last_tick_(last_tick) {
        const JPH::BodyCreationSettings settings(
            new JPH::OffsetCenterOfMassShape(new JPH::BoxShape({3, 0.25F, 3}), {0.3F, 0, 0.7F}), place_at(0),
            JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic, app::JoltEngine::moving_layer);
        id = physics_.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
        physics_.AddStepListener(this);
    }
    ~Ferry() override { physics_.RemoveStepListener(this); }

    [[nodiscard]] DVec3 position() const {
        const JPH::RVec3 place = physics_.GetBodyInterface().GetPosition(id);
        return {place.GetX(), place.GetY(), place.GetZ()};
    }

    JPH::BodyID id;

private:
    [[nodiscard]] JPH::RVec3 place_at(double time) const {
        return {static_cast<JPH::Real>(middle_.x + 2 * (1 - std::cos(time))), static_cast<JPH::Real>(middle_.y),
                static_cast<JPH::Real>(middle_.z)};
    }

    void OnStep(const JPH::PhysicsStepListenerContext& context) override {
        const double time = static_cast<double>(last_tick_ + 1) * context.mDeltaTime;
        physics_.GetBodyInterfaceNoLock().MoveKinematic(
            id, place_at(time), JPH::Quat::sRotation(JPH::Vec3::sAxisY(), static_cast<float>(0.3 * time)),
            context.mDeltaTime);
    }

    JPH::PhysicsSystem& physics_;
    DVec3 middle_;
    const Tick& last_tick_;
};

/// The server's first, and then each guest's. Add them once all have joined.
inline std::list<Ferry> add_ferries(app::SimulatedMatch& match, const DVec3& middle) {
    std::list<Ferry> ferries;
    ferries.emplace_back(match.stage, middle, match.guests.front().player.state.tick);
    for (Guest& guest : match.guests) {
        ferries.emplace_back(guest.stage, middle, guest.client().state().tick);
    }
    return ferries;
}

/// How far a guest draws itself and a dynamic body from where the server has them at the same tick.
class DrawnError {
public:
    DrawnError(app::SimulatedMatch& match, Guest& guest, std::size_t index)
        : match_(match), guest_(guest), body_(index) {}

    void measure() {
        drawn_[guest_.client().state().tick] = {guest_.client().drawn(1).position,
                                                guest_.predictor.drawn_pose(body_, 1).position};
        if (const auto drawn = drawn_.extract(guest_.player.state.tick)) {
            own = std::max(own, glm::distance(drawn.mapped().first, guest_.player.state.position));
            body = std::max(body, glm::distance(drawn.mapped().second, match_.stage.pose(body_).position));
        }
    }

    double own = 0; ///< With `body`: the most so far.
    double body = 0;

private:
    app::SimulatedMatch& match_;
    Guest& guest_;
    std::size_t body_;
    std::map<Tick, std::pair<DVec3, DVec3>> drawn_;
};

/// A game's own input.
struct Trigger {
    float throttle = 0;
    std::uint32_t weapon = 0;
    BodyId target = no_body;
};

/// A game's own move, which rises as fast as the throttle says.
class Hover final : public Move {
public:
    static constexpr Variable<float> climbed{"climbed"};

    Hover()
        : Move({.name = "hover", .variables = {climbed}, .traits = Trait::owns_gravity, .entries = {{Trait::any}}}) {}

    [[nodiscard]] bool can_start(const MoveContext& context) const override { return !finished(context); }
    void start(MoveContext& context) const override {
        context.emit("lift_off", context.game_input.as<Trigger>().throttle);
    }
    void update(MoveContext& context) const override {
        const float throttle = context.game_input.as<Trigger>().throttle;
        const Vec3 velocity = context.state.up * throttle + context.wish * 4.0F;
        context.leave_ground();
        context.drive(velocity, velocity * context.dt);
        context.remember(climbed, context.recall(climbed) + throttle * context.dt);
    }
    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return !(context.game_input.as<Trigger>().throttle > 0);
    }
};

inline Profile with_hover(Profile profile = {}) {
    EXPECT_TRUE(profile.add_move(std::make_shared<Hover>()).ok());
    return profile;
}

} // namespace gambol::test
