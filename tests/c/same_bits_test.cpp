#include "c/scene.hpp"
#include "memory/gymnasium.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/math/rotation.hpp>
#include <gambol/net/wire.hpp>

#include <set>

namespace gambol::test::same_bits_test {
namespace {

/// The same character through both APIs.
class Pair {
public:
    Pair(const Game& game, const std::string& name, const World& world, const Convention& convention,
         const Spawn& start)
        : game_(game), world_(world), adapter_(convention), profile_(load_profile(name)),
          state_(spawn(profile_, world, adapter_.to_gambol(start))), camera_(profile_) {}

    void play(std::uint64_t seed, const std::function<void(int)>& before_tick = {}) {
        Dice dice(seed);
        Input input;
        for (int tick = 0; tick < 240 && !testing::Test::HasFailure(); ++tick) {
            SCOPED_TRACE(tick);
            if (before_tick) {
                before_tick(tick);
            }
            input.pressed = dice.one_in(40) ? Buttons{Button::jump} : Buttons{};
            if (tick % 15 == 0) {
                input = {.move = {dice.between(-0.5F, 0.5F), 1},
                         .look = {dice.between(-180, 180), dice.between(-60, 60)}};
                input.held.bits = static_cast<std::uint32_t>(dice.below(1024) & dice.below(1024));
                meddle(dice);
            }
            const State previous = state_;
            compare_step(input);
            compare_frame(previous, input.look, dice.between(0, 1));
        }
    }

    std::set<std::string> seen; ///< Kinds of event, and whether there were contacts, impulses and grips.

private:
    void meddle(Dice& dice) {
        const Vec3 velocity = adapter_.to_engine.vector(dice.within(8));
        const auto theirs = as<gambol_vec3>(velocity);
        const std::uint64_t choice = dice.below(9);
        if (choice == 0) {
            launch(state_, adapter_.to_gambol.vector(velocity));
            EXPECT_OK(gambol_character_launch(game_.character, &theirs));
        } else if (choice == 1) {
            push(state_, adapter_.to_gambol.vector(velocity));
            EXPECT_OK(gambol_character_push(game_.character, &theirs));
        } else if (choice == 2) {
            const DVec3 place = adapter_.to_engine.position(DVec3(dice.within(1)) + 1.0);
            teleport(state_, adapter_.to_gambol(Teleport{place, velocity}));
            EXPECT_OK(gambol_character_teleport(game_.character, at(as<gambol_dvec3>(place)), &theirs));
        } else if (choice == 3) {
            const RootMotion root{velocity * 0.01F, 7, static_cast<RootMotionMode>(dice.below(3))};
            state_.controls = {profile_.mask(moves::sprint), {5, {14, 15}}, 1.2F, 0.9F, 0.8F, adapter_.to_gambol(root)};
            gambol_controls controls{sizeof controls,
                                     1.2F,
                                     0.9F,
                                     0.8F,
                                     0,
                                     {5, {14, 15}},
                                     as<gambol_vec3>(root.travel),
                                     7,
                                     static_cast<int>(root.mode)};
            EXPECT_OK(gambol_profile_mask(game_.profile, "sprint", &controls.forbidden));
            EXPECT_OK(gambol_character_set_controls(game_.character, &controls));
        }
    }

    void compare_step(const Input& input) {
        const Output output =
            adapter_.to_engine(step(profile_, world_, state_, adapter_.to_gambol(input), tick_length, cache_));
        const gambol_input theirs{sizeof theirs, as<gambol_vec2>(input.move), as<gambol_look>(input.look),
                                  input.held.bits, input.pressed.bits};
        auto counts = sized<gambol_output>();
        ASSERT_OK(gambol_character_step(game_.character, &theirs, tick_length, &counts));

        std::array<std::uint8_t, GAMBOL_MAX_STATE_BYTES> bytes{};
        std::uint32_t length = 0;
        ASSERT_OK(gambol_character_save(game_.character, bytes.data(), bytes.size(), &length));
        net::ByteView saved = std::as_bytes(std::span(bytes).first(length));
        State decoded;
        ASSERT_EQ(net::decode(saved, decoded).error, "");
        ASSERT_EQ(net::first_difference(decoded, state_), "");
        EXPECT_EQ(game_.hash(), hash(state_));

        ASSERT_EQ(std::tuple(counts.event_count, counts.contact_count, counts.impulse_count),
                  std::tuple(output.events.size(), output.contacts.size(), output.impulses.size()));
        compare_output(output);
    }

    void compare_output(const Output& output) {
        for (std::uint32_t index = 0; const Event& ours : output.events) {
            auto event = sized<gambol_event>();
            ASSERT_OK(gambol_character_event(game_.character, index++, &event));
            EXPECT_TRUE(event.kind == ours.kind.text && event.value == ours.value && event.body == ours.body);
            seen.insert(event.kind);
        }
        for (std::uint32_t index = 0; const Contact& ours : output.contacts) {
            auto contact = sized<gambol_contact>();
            ASSERT_OK(gambol_character_contact(game_.character, index++, &contact));
            EXPECT_TRUE(contact.body == ours.body && as<Surface>(contact.surface) == ours.surface &&
                        as<DVec3>(contact.point) == ours.point && as<Vec3>(contact.normal) == ours.normal);
            seen.insert("a contact");
        }
        for (std::uint32_t index = 0; const Impulse& ours : output.impulses) {
            auto impulse = sized<gambol_impulse>();
            ASSERT_OK(gambol_character_impulse(game_.character, index++, &impulse));
            EXPECT_TRUE(impulse.body == ours.body && impulse.handle == ours.handle &&
                        as<DVec3>(impulse.point) == ours.point && as<Vec3>(impulse.impulse) == ours.impulse);
            seen.insert("an impulse");
        }
    }

    static Quat quat(const gambol_quat& value) { return Quat::wxyz(value.w, value.x, value.y, value.z); }

    void compare_state(const gambol_state& read, const State& state) {
        const Conversion& out = adapter_.to_engine;
        EXPECT_TRUE(read.tick == state.tick && read.id == state.id && read.teleports == state.teleports);
        EXPECT_TRUE(as<DVec3>(read.position) == out.position(state.position) &&
                    as<Vec3>(read.velocity) == out.vector(state.velocity) &&
                    as<Vec3>(read.up) == out.direction(state.up));
        EXPECT_TRUE(quat(read.rotation) == out.rotation(orientation(state)) &&
                    quat(read.attitude) == out.rotation(state.attitude) &&
                    quat(read.frame) == out.rotation(state.frame));
        EXPECT_TRUE(as<Vec2>(read.look) == as<Vec2>(out(state.look)) && read.turn == out.yaw(state.turn) &&
                    read.facing == out.yaw(state.facing));
        EXPECT_TRUE(read.radius == out.length(state.radius) && read.height == out.length(state.height));
        EXPECT_TRUE(gambol_name_id(read.move) == state.move && read.stance == profile_.stance_name(state.stance) &&
                    read.layers == state.layers && read.move_time == state.move_time &&
                    read.air_time == state.air_time);
        EXPECT_TRUE((read.grounded != 0) == state.grounded() && read.ground_body == state.ground.body &&
                    as<Surface>(read.ground_surface) == state.ground.surface &&
                    as<Vec3>(read.ground_normal) == out.direction(state.ground.normal) &&
                    as<Vec3>(read.ground_velocity) == out.vector(state.ground.velocity));
        EXPECT_EQ(read.grip_body, state.gripping() ? state.grip.body : no_body);
        if (state.gripping()) {
            EXPECT_TRUE(as<DVec3>(read.grip_point) == out.position(state.position + DVec3(state.grip.point)) &&
                        as<Vec3>(read.grip_normal) == out.direction(state.grip.normal));
            seen.insert("a grip");
        }
    }

    void compare_frame(const State& previous, const Look& look, float alpha) {
        const State drawn = blend(previous, state_, alpha);
        auto blended = sized<gambol_state>();
        ASSERT_OK(gambol_character_blend(game_.character, alpha, &blended));
        compare_state(blended, drawn);
        compare_state(game_.state(), state_);

        const View ours = adapter_.to_engine(camera_.update(world_, drawn, adapter_.to_gambol(look), 0.02F));
        const gambol_view view = game_.film({.dt = 0.02F, .alpha = alpha, .look = as<gambol_look>(look)});
        EXPECT_TRUE(as<DVec3>(view.position) == ours.position && quat(view.rotation) == ours.rotation);
        EXPECT_TRUE(view.yaw == ours.yaw && view.pitch == ours.pitch && view.roll == ours.roll && view.fov == ours.fov);
        EXPECT_TRUE(view.near_plane == ours.near_plane && view.body_opacity == ours.body_opacity &&
                    as<Vec2>(view.look) == as<Vec2>(adapter_.to_engine(camera_.look())));
    }

    const Game& game_;
    const World& world_;
    Adapter adapter_;
    Profile profile_;
    State state_;
    Cache cache_;
    Camera camera_;
};

TEST(SameBits, OnCallbacksForEveryProfileAndPreset) {
    std::set<std::string> seen;
    for (std::uint64_t seed = 0; seed < 4 * built_in_profiles().size() && !HasFailure(); ++seed) {
        const std::string name = built_in_profiles()[seed % built_in_profiles().size()];
        const auto& [engine, convention] = presets[seed % presets.size()];
        SCOPED_TRACE(name + " in " + engine);
        Gymnasium gym(Repertoire::parkour, seed);
        MemoryWorld& things = gym.arena.world;
        things.scenery = 0x5555;
        for (std::size_t index = 3; index < things.things.size(); index += 2) {
            Body& crate = things.things[index].body;
            crate.kind = BodyKind::dynamic;
            crate.handle = 100 + index;
            crate.inverse_mass = 0.01F;
            crate.center_of_mass = {0.1F, -0.2F, 0.05F};
            crate.locks = {1, 0, 0.25F};
            crate.inverse_inertia = {Vec3(0.01F, 0, 0), Vec3(0, 0.02F, 0), Vec3(0, 0, 0.03F)};
        }
        const EngineWorld theirs(things, convention);
        const Adapter adapter(convention);
        AdaptedWorld world(theirs, adapter);

        auto preset = sized<gambol_convention>();
        ASSERT_OK(gambol_convention_preset(engine, &preset));
        const Spawn start{adapter.to_engine.position(gym.arena.start.position), {1, 2, 3}, {20, 10}, 99, 5,
                          {.root_motion = adapter.to_engine(RootMotion{})}};
        const Game game(name.c_str(), callbacks_for(theirs, &preset),
                        {0, {1, 2, 3}, as<gambol_dvec3>(start.position), {20, 10}, 99, 5});
        Pair pair(game, name, world, convention, start);

        const std::array<Hook, 3> hooks{{adapter.to_engine(Hook{1, {3, 2, 3}}), adapter.to_engine(Hook{2, {-3, -1, 2}}),
                                         adapter.to_engine(Hook{3, {0, 1, -4}})}};
        things.set_hooks({});
        world.set_hooks({adapter.to_gambol(hooks[0]), adapter.to_gambol(hooks[1]), adapter.to_gambol(hooks[2])});
        ASSERT_OK(gambol_world_set_hooks(game.world, as<std::array<gambol_hook, 3>>(hooks).data(), 3));
        pair.play(seed, [&](int tick) {
            if (tick == 150) {
                world.set_gravity(gravity_along(adapter.to_gambol.direction({1, -2, 3})));
                EXPECT_OK(gambol_world_set_gravity(game.world, at(gambol_vec3{1, -2, 3})));
            }
        });
        seen.merge(pair.seen);
    }
    for (const char* expected :
         {"jump", "land", "slide", "hook_pull", "grapple", "a contact", "an impulse", "a grip"}) {
        EXPECT_TRUE(seen.contains(expected)) << expected;
    }
}

TEST(SameBits, OnMeshes) {
    for (std::uint64_t seed = 0; seed < presets.size(); ++seed) {
        const auto& [engine, convention] = presets[seed];
        SCOPED_TRACE(engine);
        const Adapter adapter(convention);
        const Conversion& in = adapter.to_gambol;
        const Conversion& out = adapter.to_engine;
        auto preset = sized<gambol_convention>();
        ASSERT_OK(gambol_convention_preset(engine, &preset));
        const Game game("pilot", {.convention = &preset});
        TriangleWorld world;
        Pair pair(game, "pilot", world, convention, {.id = 0, .controls = {.root_motion = out(RootMotion{})}});

        const auto placed = [&](const MeshPlacement& theirs) {
            return MeshPlacement{in.position(theirs.position), in.rotation(theirs.rotation), in.vector(theirs.velocity),
                                 in.spin(theirs.spin)};
        };
        Dice dice(seed);
        const std::array<std::uint32_t, 12> indices{0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3};
        for (BodyId id = 0; id < 20; ++id) {
            // The first is a room, and the rest lie about in it.
            const float size = id == 0 ? 9 : 1;
            std::array<Vec3, 4> corners{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
            std::ranges::transform(corners, corners.begin(),
                                   [&](const Vec3& corner) { return out.vector(corner * size); });
            const MeshPlacement placement{out.position(dice.within(id == 0 ? 0 : 6)), dice.rotation()};
            const gambol_mesh mesh{sizeof mesh,
                                   id == 1,
                                   id,
                                   id % 3 + 1,
                                   c_placement(placement),
                                   {0, 1U << 16U},
                                   reinterpret_cast<const gambol_vec3*>(corners.data()),
                                   indices.data(),
                                   4,
                                   12,
                                   id % 2 == 1};
            ASSERT_OK(gambol_world_add_mesh(game.world, &mesh));
            std::ranges::transform(corners, corners.begin(), [&](const Vec3& corner) { return in.vector(corner); });
            ASSERT_EQ(
                world.add({id, corners, indices, placed(placement), {0, 1U << 16U}, id % 3 + 1, id % 2 == 1, id == 1})
                    .error,
                "");
        }
        pair.play(seed, [&](int tick) {
            const MeshPlacement placement{out.position({tick / 60.0 - 2, -1, 0}),
                                          out.rotation(turn_about({0, 1, 0}, static_cast<float>(tick))),
                                          out.vector({1, 0, 0}), out.spin({0, 1.047F, 0})};
            EXPECT_OK(gambol_world_place_mesh(game.world, 1, at(c_placement(placement))));
            EXPECT_EQ(world.place(1, placed(placement)).error, "");
            if (tick % 20 == 19) {
                EXPECT_OK(gambol_world_remove_mesh(game.world, 2 + tick / 20));
                EXPECT_EQ(world.remove(2 + tick / 20).error, "");
            }
        });
        EXPECT_TRUE(pair.seen.contains("a contact"));
    }
}

TEST(SameBits, EveryParameterIsListedAndReadsAsItDoesInCpp) {
    std::uint32_t index = 0;
    for (const std::string& name : built_in_profiles()) {
        EXPECT_EQ(gambol_built_in_profile(index++), name);
    }
    EXPECT_EQ(gambol_built_in_profile(index), nullptr);

    const Game game("manta");
    const Profile profile = load_profile("manta");
    std::uint32_t count = 0;
    ASSERT_OK(gambol_profile_parameter_count(game.profile, &count));
    ASSERT_EQ(count, profile.tuning.parameters().size());
    for (index = 0; index < count; ++index) {
        const Parameter& ours = *profile.tuning.parameters()[index];
        auto listed = sized<gambol_parameter>();
        ASSERT_OK(gambol_profile_parameter(game.profile, index, &listed));
        EXPECT_TRUE(listed.key == ours.key.text && listed.unit == ours.unit && listed.help == ours.help &&
                    listed.min == ours.range.min && listed.max == ours.range.max)
            << ours.key.text;
        EXPECT_EQ(std::ranges::count(std::string(listed.choices), ' ') + (*listed.choices != 0), ours.choices.size());

        Value value;
        if (listed.kind == GAMBOL_PARAMETER_CURVE) {
            std::array<gambol_vec2, GAMBOL_MAX_CURVE_POINTS> points{};
            std::uint32_t used = 0;
            ASSERT_OK(gambol_profile_get_curve(game.profile, listed.key, points.data(), points.size(), &used));
            const auto same = as<std::array<Curve::Point, GAMBOL_MAX_CURVE_POINTS>>(points);
            value = Curve(std::span(same).first(used));
        } else if (listed.kind == GAMBOL_PARAMETER_TEXT || listed.kind == GAMBOL_PARAMETER_CHOICE) {
            const char* text = nullptr;
            ASSERT_OK(gambol_profile_get_text(game.profile, listed.key, &text));
            value = text;
        } else {
            double number = 0;
            ASSERT_OK(gambol_profile_get_number(game.profile, listed.key, &number));
            value = listed.kind == GAMBOL_PARAMETER_TOGGLE ? Value(number == 1) : Value(number);
        }
        EXPECT_TRUE(value == profile.tuning.get(ours)) << listed.key;
    }
}

} // namespace
} // namespace gambol::test::same_bits_test
