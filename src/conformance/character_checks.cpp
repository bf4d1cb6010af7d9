#include "conformance/scene.hpp"
#include "math/hashing.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::conformance {
namespace {

constexpr float dt = 1.0F / 60;
constexpr double skin = 0.005; ///< Metres that the motor may keep from a surface.

/// Along -Z over tiles and a step, up to a wall.
void check_walk(Check& check) {
    Scene scene(check);
    for (BodyId id = 0; id < 8; ++id) {
        scene.add(body_of(id, Box{{2, 0.5F, 0.5F}}, {0, id < 5 ? -0.5 : -0.3, -static_cast<double>(id)}));
    }
    scene.add(body_of(8, Box{{2, 2, 0.5F}}, {0, 2, -7.5}));
    const Profile profile;
    State state = spawn(profile, scene.world(), {.position = {0.3, 0, 0}});
    Cache cache;
    for (int tick = 0; tick < 150 && check.going(); ++tick) {
        step(profile, scene.world(), state, {.move = {0, 1}}, dt, cache);
        check.expect(state.grounded(), "a character on a floor of tiles lost the ground at ", state.position);
    }
    const DVec3 end(0.3, 0.2, state.radius - 7);
    check.expect(glm::distance(state.position, end) < skin + tolerance, "a walk up a step to a wall ended at ",
                 state.position, ", not ", end);
    check.expect(state.ground.body == 7, "a character on body 7 has body ", state.ground.body, " as its ground");
}

void check_ride(Check& check) {
    constexpr float degrees_a_second = 45;
    Scene scene(check);
    TestBody platform = body_of(1, Box{{3, 0.25F, 3}}, {0, -0.25, 0});
    platform.kind = BodyKind::kinematic;
    platform.velocity = {2, 0.5F, 0};
    platform.spin = {0, degrees_a_second * radians_per_degree, 0};
    if (!scene.add(platform)) {
        return;
    }
    const Profile profile;
    State state = spawn(profile, scene.world(), {.position = {1.5, 0, 0}});
    Cache cache;
    std::optional<DVec3> spot;
    for (int tick = 1; tick <= 120 && check.going(); ++tick) {
        const float time = static_cast<float>(tick) * dt;
        const DVec3 position = platform.position + DVec3(platform.velocity * time);
        const Quat rotation = turn_about({0, 1, 0}, degrees_a_second * time);
        scene.fixture().place(1, position, rotation);
        step(profile, scene.world(), state, {}, dt, cache);
        // It has a second to come up to the platform's speed.
        if (time >= 1) {
            const DVec3 now = glm::conjugate(DQuat(rotation)) * (state.position - position);
            spot = spot.value_or(now);
            check.expect(state.ground.body == 1 && glm::distance(now, *spot) < skin,
                         "a character on a moving platform slid from ", *spot, " to ", now, " in the platform's space");
        }
    }
}

/// A raft gains planks on one side, and loses them again.
void check_refit(Check& check, BodyKind kind) {
    const Box plank{{1, 0.25F, 1}};
    Scene scene(check);
    TestBody raft = body_of(1, plank, {5, -0.25, 3}, turn_about({0, 1, 0}, 30));
    raft.kind = kind;
    raft.mass = kind == BodyKind::dynamic ? 500 : 0;
    if (!scene.add_as_it_is(raft)) {
        return;
    }
    const Profile profile;
    const DVec3 spot(5.2, 0, 3.1);
    State state = spawn(profile, scene.world(), {.position = spot});
    Cache cache;
    for (const int planks : {1, 2, 4, 1}) {
        std::vector<Part> parts(planks, {plank});
        for (int index = 0; index < planks; ++index) {
            parts[index].position.x = 2 * static_cast<float>(index);
        }
        for (int tick = 0; tick < 10 && (tick > 0 || scene.reshape(1, parts)); ++tick) {
            step(profile, scene.world(), state, {}, dt, cache);
            check.expect(state.ground.body == 1 && glm::distance(state.position, spot) < skin + tolerance,
                         "a change of a raft's planks moved its rider from ", spot, " to ", state.position,
                         "; Body::position must stay put in the body, as its centre of mass does not");
        }
    }
}

bool add_yard(Check& check, Scene& scene, bool backward) {
    Dice dice;
    std::vector<TestBody> bodies{body_of(0, Box{{30, 1, 30}}, {0, -1, 0})};
    for (BodyId id = 1; id <= 40; ++id) {
        const DVec3 position(dice.within(8) * Vec3(1, 0.02F, 1));
        bodies.push_back(body_of(id, Box{{0.6F, 0.3F, 0.9F}}, position, dice.rotation()));
    }
    if (backward) {
        std::ranges::reverse(bodies);
    }
    for (const TestBody& body : bodies) {
        scene.add(body);
    }
    // The yard will do without these.
    scene.fixture().add(body_of(41, mesh_of(ridges(16, 0.5F, 0.2F)), {1, 0.01, 1}, turn_about({0, 1, 0}, 20)));
    scene.fixture().add(body_of(42, uneven_hull(0.7F), {-3, 0, -3}));
    return check.going();
}

/// The hash of every state of a run about the yard, and of the rays that the runner casts.
std::uint64_t run_about(const World& world, const Profile& profile, std::size_t runner, bool keep_cache = true) {
    const float yaw = 47.0F * static_cast<float>(runner);
    State state = spawn(profile, world, {.position = {0, 1.5, 0}});
    Cache cache;
    std::uint64_t all = 0;
    for (int tick = 0; tick < 120; ++tick) {
        const Look look{yaw + static_cast<float>(tick), -20};
        const Buttons held = tick % 50 == 40 ? Buttons{Button::jump} : Buttons{};
        Cache fresh;
        step(profile, world, state, {.move = {0, 1}, .look = look, .held = held}, dt, keep_cache ? cache : fresh);
        const Vec3 sight = view_rotation(state, look) * Vec3(0, 0, -8);
        const Hit hit = world.cast_ray({}, state.position + DVec3(0, 1.5, 0), sight).value_or(Hit{});
        all = detail::mix_bytes(detail::mix_hash(detail::mix_hash(all, hash(state)), hit.body), hit.fraction);
    }
    return all;
}

constexpr std::size_t runners = 4;

void check_cache(Check& check) {
    Scene scene(check);
    if (!add_yard(check, scene, false)) {
        return;
    }
    const Profile profile;
    for (std::size_t runner = 0; runner < runners; ++runner) {
        const std::uint64_t first = run_about(scene.world(), profile, runner);
        check.expect(run_about(scene.world(), profile, runner) == first,
                     "the same run came out differently a second time; answers must depend on nothing but the scene");
        check.expect(run_about(scene.world(), profile, runner, false) == first,
                     "a run came out differently with a new cache on each tick, so it would not rewind; add every "
                     "shape that touches the bounds from add_body, as the same bits whatever those bounds are");
    }
}

void check_order(Check& check) {
    Scene forward(check);
    Scene backward(check);
    if (!add_yard(check, forward, false) || !add_yard(check, backward, true)) {
        return;
    }
    const Profile profile;
    for (std::size_t runner = 0; runner < runners; ++runner) {
        check.expect(run_about(forward.world(), profile, runner) == run_about(backward.world(), profile, runner),
                     "a run came out differently when the same bodies were made in another order");
    }
}

void check_threads(Check& check) {
    if (!check.options.run_jobs) {
        check.skip("Options::run_jobs is not set");
    }
    Scene scene(check);
    if (!add_yard(check, scene, false)) {
        return;
    }
    const Profile profile;
    std::array<std::uint64_t, 4 * runners> hashes{};
    check.options.run_jobs(hashes.size(), [&](std::size_t job) {
        hashes[job] = run_about(scene.world(), profile, job % runners, job < runners);
    });
    for (std::size_t runner = 0; runner < runners; ++runner) {
        const std::uint64_t alone = run_about(scene.world(), profile, runner);
        for (std::size_t job = runner; job < hashes.size(); job += runners) {
            check.expect(hashes[job] == alone, "a run came out differently beside other threads; gather and cast_ray "
                                               "may share no scratch memory, of your own or of the engine's");
        }
    }
}

} // namespace

void add_character_checks(Checks& checks) {
    checks.insert(checks.end(),
                  {{"character/walk", check_walk},
                   {"character/ride", check_ride},
                   {"reshape/kinematic-raft", [](Check& check) { check_refit(check, BodyKind::kinematic); }},
                   {"reshape/dynamic-raft", [](Check& check) { check_refit(check, BodyKind::dynamic); }},
                   {"same-bits/cache", check_cache},
                   {"same-bits/order", check_order},
                   {"same-bits/threads", check_threads}});
}

} // namespace gambol::conformance
