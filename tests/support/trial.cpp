#include "support/trial.hpp"

#include "stage/hull_overlap.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

namespace gambol::test {
namespace {

constexpr double depth_limit = 0.005;

/// Lets `GAMBOL_TEST_BACKEND=bullet` run the scenes of any test program on Bullet.
class BackendChoice final : public testing::Environment {
public:
    void SetUp() override {
        if (const char* name = std::getenv("GAMBOL_TEST_BACKEND")) {
            app::choose_backend(app::backend_named(name));
        }
    }
};

[[maybe_unused]] const testing::Environment* const backend_choice =
    testing::AddGlobalTestEnvironment(new BackendChoice);

DQuat inverse_of(const DQuat& rotation) {
    return {rotation.w, -rotation.x, -rotation.y, -rotation.z};
}

bool is_one_way(const LevelBody& body) {
    return body.effects.one_way != Vec3(0);
}

double signed_distance(const LevelBody& body, const DVec3& local) {
    if (const auto* box = std::get_if<BoxShape>(&body.shape)) {
        const DVec3 outside = glm::abs(local) - DVec3(box->size) / 2.0;
        return glm::length(glm::max(outside, DVec3(0))) + std::min(std::max({outside.x, outside.y, outside.z}), 0.0);
    }
    const auto* sphere = std::get_if<SphereShape>(&body.shape);
    return sphere != nullptr ? glm::length(local) - sphere->radius : 1e9;
}

} // namespace

Trial::Trial(const Scene& scene, const Setting& setting, const Spawn& start, Profile character)
    : profile(setting.scale == 1 ? std::move(character) : character.scaled(setting.scale)),
      stage(scene.level(setting), 20 * setting.scale), scene_(scene), setting_(setting),
      tilt_(glm::normalize(DQuat(setting.tilt()))) {
    Spawn placed = start;
    placed.position = setting.offset + tilt_ * start.position * double{setting.scale};
    placed.velocity = to_world(start.velocity + setting.drift) * setting.scale;
    state = spawn(profile, stage.world(), placed);
    now_.position = start.position;
    record({});
}

DVec3 Trial::to_scene(const DVec3& point) const {
    return inverse_of(tilt_) * (point - setting_.offset) / double{setting_.scale} -
           DVec3(setting_.drift) * (static_cast<double>(state.tick) / setting_.rate);
}

void Trial::record(const Output& output) {
    const DVec3 position = to_scene(state.position);
    now_ = {.time = static_cast<double>(state.tick) / setting_.rate,
            .position = position,
            .step = position - now_.position,
            .velocity = inverse_of(tilt_) * DVec3(state.velocity / setting_.scale) - DVec3(setting_.drift),
            .state = state,
            .output = output};
    const bool clear = depth() <= depth_limit;
    if (!is_finite(position) || !is_finite(state.velocity) ||
        (has_been_clear_ && !clear && state.crushed_by == no_body)) {
        ADD_FAILURE() << depth() << " m inside at " << position.x << ' ' << position.y << ' ' << position.z << ", tick "
                      << state.tick << ", " << setting_.describe();
    }
    has_been_clear_ = clear;
}

const Sample& Trial::tick(const Input& input) {
    stage.advance(1 / setting_.rate);
    const Output output = step(profile, stage.world(), state, input, static_cast<float>(1 / setting_.rate), cache_);
    stage.world().apply(output.impulses);
    record(output);
    return now_;
}

Samples Trial::run(double seconds, const Input& input) {
    return run(seconds, [&](double) { return input; });
}

Samples Trial::run(double seconds, const std::function<Input(double)>& input_at) {
    Samples samples;
    const long ticks = std::lround(seconds * setting_.rate);
    samples.reserve(ticks);
    for (long i = 0; i < ticks; ++i) {
        samples.push_back(tick(input_at(static_cast<double>(i) / setting_.rate)));
    }
    return samples;
}

double Trial::speed(const Sample& sample) const {
    return std::hypot(sample.step.x, sample.step.z) * setting_.rate;
}

app::BodyPose Trial::pose(std::size_t index) const {
    const auto is_own_body = [&](const LevelBody& body) {
        return !is_plain(body) || !setting_.as_mesh || !std::holds_alternative<BoxShape>(body.shape);
    };
    const LevelBody& body = scene_.bodies[index];
    if (!is_own_body(body)) {
        return {body.position, body.rotation};
    }
    const auto first = scene_.bodies.begin();
    const app::BodyPose live =
        stage.pose(std::count_if(first, first + static_cast<std::ptrdiff_t>(index), is_own_body));
    return {to_scene(live.position), Quat(inverse_of(tilt_) * DQuat(live.rotation))};
}

double Trial::depth() const {
    if (std::optional<BodyShape> shape = body_shape(profile, state)) {
        shape->rounding -= shape->give;
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): a query changes nothing.
        return deepest_overlap(
                   const_cast<app::Stage&>(stage), *shape,
                   [&](BodyId) { return state.passes != 0 || std::ranges::any_of(scene_.bodies, is_one_way); })
                   .depth /
               setting_.scale;
    }
    const DVec3 up = inverse_of(tilt_) * DVec3(state.up);
    const double radius = state.radius / setting_.scale;
    const double tall = state.height / setting_.scale;
    double deepest = -1e9;
    for (std::size_t index = 0; index < scene_.bodies.size(); ++index) {
        if (is_one_way(scene_.bodies[index])) {
            continue;
        }
        const app::BodyPose at = pose(index);
        const DQuat to_local = inverse_of(glm::normalize(DQuat(at.rotation)));
        const DVec3 feet = to_local * (now_.position - at.position);
        const DVec3 axis = to_local * up;
        const auto distance_at = [&](double height) {
            return signed_distance(scene_.bodies[index], feet + axis * height);
        };
        // Distance to a convex solid is convex along the axis, so thirds find its least.
        double low = radius;
        double high = tall - radius;
        while (high - low > 1e-5 && distance_at(low) < tall) {
            const double third = (high - low) / 3;
            if (distance_at(low + third) < distance_at(high - third)) {
                high -= third;
            } else {
                low += third;
            }
        }
        deepest = std::max(deepest, radius - distance_at(low));
    }
    return deepest;
}

int count_events(const Samples& samples, const Name& kind) {
    return static_cast<int>(
        std::ranges::count_if(samples, [&](const Sample& sample) { return sample.output.has(kind); }));
}

int count_airborne(const Samples& samples) {
    return static_cast<int>(std::ranges::count(samples, false, &Sample::grounded));
}

Extent extent(std::span<const Sample> samples, const std::function<double(const Sample&)>& measure) {
    EXPECT_FALSE(samples.empty());
    Extent found{1e300, -1e300};
    for (const Sample& sample : samples) {
        found = {std::min(found.min, measure(sample)), std::max(found.max, measure(sample))};
    }
    return found;
}

Extent heights(std::span<const Sample> samples) {
    return extent(samples, [](const Sample& sample) { return sample.position.y; });
}

} // namespace gambol::test
