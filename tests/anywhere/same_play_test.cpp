#include "anywhere/everywhere.hpp"
#include "memory/memory_world.hpp"

#include <cstdlib>

namespace gambol::test::same_play_test {
namespace {

/// How a course is put into a world.
struct Placing {
    float scale = 1;
    Vec3 up{0, 1, 0};
    Vec3 drift{0};
};

constexpr double dt = 1.0 / 64;

/// Walls, ledges, rails, ramps, stairs, a ladder, a beam and hooks, at random, and on odd seeds what moves a character.
class Course {
public:
    Course(std::uint64_t seed, const Placing& placing)
        : placing_(placing), tilt_(glm::normalize(DQuat(turn_between({0, 1, 0}, placing.up, {0, 0, -1})))) {
        world.set_gravity(gravity_along(-placing.up));
        Dice dice(seed);
        add({0, -1, 0}, {200, 1, 200});
        for (int i = 0; i < 14; ++i) {
            const Quat heading = look_rotation(360.0F / 14 * static_cast<float>(i) + dice.between(-8, 8));
            const DVec3 place(heading * Vec3(0, 0, -dice.between(3, 7)));
            furnish(dice, place, heading * look_rotation(dice.between(-40, 40)));
            hooks_.push_back(place * 1.5 + DVec3(0, dice.between(3, 7), 0));
        }
        if (seed % 2 == 1) {
            const auto spot = [&](float height) { return DVec3(dice.between(-3, 3), height, dice.between(-3, 3)); };
            add(spot(0), {1.5F, 0.03F, 1}).effects.surface_velocity = Vec3(3, 0, 1) * placing.scale;
            add(spot(0), {0.7F, 0.06F, 0.7F}).effects.launch = Vec3(1, 11, -2) * placing.scale;
            add(spot(dice.between(0.5F, 1.5F)), {1.5F, 0.05F, 1.5F}).effects.one_way = {0, 1, 0};
            volumes_ = {{.id = 100,
                         .traits = {VolumeKind::water, 0, {0.5F, 0, 1}},
                         .center = spot(0) * 1.5,
                         .size = {4, 4.5F, 4}},
                        {.id = 101, .traits = {VolumeKind::wind, 0, {-8, 3, 0}}, .center = spot(1), .size = {2, 4, 2}}};
            line_ = {spot(3.2F), spot(2.8F), spot(2.4F) * DVec3(2, 1, 2)};
        }
    }

    [[nodiscard]] DVec3 to_world(const DVec3& point, Tick tick) const {
        return tilt_ * (point + DVec3(placing_.drift) * (dt * static_cast<double>(tick))) * double{placing_.scale};
    }
    [[nodiscard]] DVec3 to_course(const DVec3& point, Tick tick) const {
        return glm::conjugate(tilt_) * (point - to_world(DVec3(0), tick)) / double{placing_.scale};
    }
    [[nodiscard]] Vec3 velocity() const { return Vec3(tilt_ * DVec3(placing_.drift)) * placing_.scale; }

    void move_to(Tick tick) {
        std::vector<Hook> placed;
        placed.reserve(hooks_.size());
        for (const DVec3& hook : hooks_) {
            placed.push_back({placed.size() + 1, to_world(hook, tick)});
        }
        world.set_hooks(placed);
        std::vector<Volume> volumes = volumes_;
        for (Volume& volume : volumes) {
            volume.traits.flow = Vec3(tilt_ * DVec3(volume.traits.flow)) * placing_.scale;
            volume.center = to_world(volume.center, tick);
            volume.size *= placing_.scale;
            volume.rotation = Quat(tilt_);
            volume.velocity = velocity();
        }
        world.set_volumes(volumes);
        Polyline line{102, line_, velocity()};
        std::ranges::transform(line_, line.points.begin(), [&](const DVec3& point) { return to_world(point, tick); });
        world.set_lines({&line, 1});
        for (std::size_t index = 0; index < places_.size(); ++index) {
            world.things[index].body.position = to_world(places_[index], tick);
        }
    }

    MemoryWorld world;

private:
    Body& add(const DVec3& center, const Vec3& half, const Quat& rotation = no_rotation) {
        places_.push_back(center);
        Body& body = world.box(to_world(center, 0), half * placing_.scale, Quat(tilt_ * DQuat(rotation))).body;
        body.kind = placing_.drift == Vec3(0) ? BodyKind::fixed : BodyKind::kinematic;
        body.velocity = velocity();
        return body;
    }

    void furnish(Dice& dice, const DVec3& place, const Quat& heading) {
        const float size = dice.between(0, 1);
        switch (dice.below(8)) {
        case 0:
        case 1:
            add(place, {0.2F, 6, 4}, heading * turn_about({0, 0, 1}, 30 * size - 15));
            break;
        case 2:
            add(place, {1.5F, 0.6F + 1.6F * size, 1}, heading);
            break;
        case 3:
            add(place, {1.5F, 0.8F + 0.3F * size, 0.04F}, heading);
            break;
        case 4:
            add(place, {1.5F, 0.1F, 3}, heading * turn_about({1, 0, 0}, 15 + 50 * size));
            break;
        case 5:
            for (const float stair : {1.0F, 2.0F, 3.0F, 4.0F}) {
                add(place + DVec3(heading * Vec3(0, 0, -0.3F * stair)), {1.5F, 0.19F * stair, 0.5F}, heading);
            }
            break;
        case 6:
            add(place, {1.2F, 2.5F + size, 0.3F}, heading).surface.flags = Surface::ladder;
            break;
        default:
            add(place, {0.05F, 0.5F, 2.5F}, heading).surface.flags = Surface::burrow;
        }
    }

    Placing placing_;
    DQuat tilt_;
    std::vector<DVec3> places_;
    std::vector<DVec3> hooks_;
    std::vector<Volume> volumes_;
    std::vector<DVec3> line_;
};

struct Moment {
    DVec3 position;
    NameId move;
};

std::vector<Moment> play(const Profile& unscaled, std::uint64_t seed, const Placing& placing) {
    const Profile profile = unscaled.scaled(placing.scale);
    Course course(seed, placing);
    State state = spawn(profile, course.world, {.velocity = course.velocity()});
    Cache cache;
    Dice dice(seed + 1000);
    Dice more_dice(seed + 2000);
    Input input{.look = {dice.between(-180, 180), 0}};
    std::vector<Moment> path;
    for (Tick tick = 1; tick <= 192; ++tick) {
        if (tick == 1 || dice.below(25) == 0) {
            input.move = dice.below(4) == 0 ? Vec2(dice.within(1)) : Vec2(0, 1);
            input.look = {input.look.yaw + dice.between(-60, 60), dice.between(-20, 40)};
        }
        for (const auto& [button, odds] : {std::pair{Button::jump, 25U},
                                           {Button::sprint, 60U},
                                           {Button::crouch, 150U},
                                           {Button::aim, 250U},
                                           {Button::dodge, 250U},
                                           {Button::grapple, 250U},
                                           {Button::dive, 250U},
                                           {Button::prone, 900U}}) {
            if (dice.below(input.held.has(button) ? 20 : odds) == 0) {
                input.held.set(button, !input.held.has(button));
            }
        }
        input.held.set(Button::game_2, more_dice.one_in(250));
        input.held.set(Button::game_3, more_dice.one_in(400));
        course.move_to(tick);
        step(profile, course.world, state, input, dt, cache);
        path.push_back({course.to_course(state.position, tick), state.move});
    }
    return path;
}

/// Every profile plays the same random input on each placing of the same random courses.
void expect_same_play(std::initializer_list<Placing> placings, double tolerance) {
    const char* more = std::getenv("GAMBOL_TEST_SEEDS");
    const std::uint64_t seeds = more != nullptr ? std::stoull(more) : 8;
    for (const std::string& name : built_in_profiles()) {
        const Profile& profile = named(name);
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            const std::vector<Moment> plain = play(profile, seed, {});
            for (const Placing& placing : placings) {
                const std::vector<Moment> other = play(profile, seed, placing);
                const auto [one, two] = std::ranges::mismatch(plain, other, [&](const Moment& a, const Moment& b) {
                    return glm::distance(a.position, b.position) < tolerance;
                });
                EXPECT_TRUE(one == plain.end())
                    << name << ", seed " << seed << ", placing " << &placing - placings.begin() << ", tick "
                    << one - plain.begin() + 1 << ": " << profile.move_name(one->move) << " against "
                    << profile.move_name(two->move) << ", " << glm::distance(one->position, two->position)
                    << " m apart";
            }
        }
    }
}

TEST(SamePlay, OnGroundThatMovesSteadily) {
    expect_same_play({{.drift = {24, 0, -10}}, {.drift = {-3, 8, 1}}, {.drift = {0, -12, 2}}}, 0.01);
}

TEST(SamePlay, AtAnySize) {
    expect_same_play({{.scale = 0.1F}, {.scale = 10}}, 0.01);
}

TEST(SamePlay, UnderAnyUp) {
    expect_same_play({{.up = {0, 0, 1}}, {.up = glm::normalize(Vec3(0.5F, -0.3F, -0.8F))}}, 0.01);
}

} // namespace
} // namespace gambol::test::same_play_test
