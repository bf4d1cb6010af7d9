// Every system that steps, with a move that is written against the C API.
#include "c/systems/twins.hpp"
#include "io/files.hpp"

#include <gambol_moves.h>

namespace gambol::test::own_moves_test {
namespace {

/// What the move reads through the step's `user`.
struct Weather {
    float updraught = 4; ///< m/s
    gambol_result result = GAMBOL_OK;
};

gambol_moment moment_in(gambol_context* context) {
    auto now = sized<gambol_moment>();
    gambol_context_get(context, &now);
    return now;
}

/// A character in Unreal's convention that soars while it holds a button.
struct Soaring : Twins {
    Soaring() : Twins(unreal) {
        const auto entry = sized(gambol_entry{.from = GAMBOL_TRAIT_FREE});
        const auto steering = sized(gambol_parameter{
            .min = 0, .max = 9, .key = "soar.steering", .unit = "m/s", .help = "How fast it steers.", .initial = 4});
        const auto move = sized(gambol_move{
            .traits = GAMBOL_TRAIT_OWNS_GRAVITY,
            .name = "soar",
            .parameters = &steering,
            .entries = &entry,
            .parameter_count = 1,
            .entry_count = 1,
            .user = this,
            .can_start = [](void*, gambol_context* context, std::int32_t* yes) -> gambol_result {
                *yes = (moment_in(context).held & GAMBOL_BUTTON_GAME_1) != 0 ? 1 : 0;
                return GAMBOL_OK;
            },
            .start = [](void*,
                        gambol_context* context) { return gambol_context_emit(context, "soar", 0, GAMBOL_NO_BODY); },
            .update = soar,
            .finished = [](void*, gambol_context* context, std::int32_t* yes) -> gambol_result {
                *yes = (moment_in(context).held & GAMBOL_BUTTON_GAME_1) == 0 ? 1 : 0;
                return GAMBOL_OK;
            },
            .upkeep = [](void* user, gambol_context* context) -> gambol_result {
                Soaring& self = *static_cast<Soaring*>(user);
                self.steps_without_weather += moment_in(context).user != &self.weather ? 1 : 0;
                return self.weather.result;
            },
            .hint = "Soar",
            .hint_buttons = GAMBOL_BUTTON_GAME_1});
        EXPECT_OK(gambol_profile_add_move(game.profile, &move));
        EXPECT_OK(gambol_character_set_step_options(game.character, at(sized(gambol_step_options{.user = &weather}))));
        add_box(1, {0, 3, -6}, {2, 3, 2});
    }

    static gambol_result soar(void* /*user*/, gambol_context* context) {
        gambol_kit_leave_ground(context);
        const gambol_moment now = moment_in(context);
        float steering = 0;
        gambol_context_number(context, "soar.steering", &steering);
        const float rise = now.user != nullptr ? static_cast<const Weather*>(now.user)->updraught * now.metre : 0;
        const Vec3 velocity = as<Vec3>(now.up) * rise + as<Vec3>(now.wish) * steering;
        return gambol_context_drive(context, at(as<gambol_vec3>(velocity)), at(as<gambol_vec3>(velocity * now.dt)));
    }

    /// Returns how the order ended.
    std::int32_t obey(const gambol_order& order) {
        Owned<gambol_orders, gambol_orders_destroy> orders;
        auto status = sized(gambol_order_status{.in_charge = 1});
        EXPECT_OK(gambol_orders_create(game.world, orders.out()));
        EXPECT_OK(gambol_orders_give(orders, at(sized(order))));
        for (int tick = 0; tick < 900 && status.in_charge != 0; ++tick) {
            auto input = sized<gambol_input>();
            EXPECT_OK(gambol_orders_steer(orders, game.character, nullptr, tick_length, &input));
            game.run(1, input);
            EXPECT_OK(gambol_orders_get_status(orders, &status));
        }
        return status.progress;
    }

    Weather weather;
    int steps_without_weather = 0;
    const gambol_dvec3 tower_top = to_c(DVec3(0, 6, -6));
};

TEST(COwnMoves, ASearchUsesOneAndReportsItsFailure) {
    Soaring soaring;
    Owned<gambol_route, gambol_route_destroy> route;
    const auto quick = sized(gambol_search{.polish = 1});
    auto info = sized<gambol_route_info>();
    ASSERT_OK(gambol_route_create(soaring.game.character, &soaring.tower_top, 1, &quick, route.out()));
    soaring.weather.result = 9;
    EXPECT_TRUE(fails(gambol_route_search(route, UINT64_MAX, &info), "soar", GAMBOL_ERROR_CALLBACK));
    soaring.weather.result = GAMBOL_OK;
    ASSERT_OK(gambol_route_search(route, UINT64_MAX, &info));
    ASSERT_EQ(info.found, 1);
    for (std::uint32_t index = 0; index < info.tick_count; ++index) {
        auto input = sized<gambol_input>();
        ASSERT_OK(gambol_route_input(route, index, &input));
        soaring.game.run(1, input);
    }
    EXPECT_LT(glm::distance(soaring.position_of(soaring.game.character), {0, 6, -6}), 0.7);

    ASSERT_OK(
        gambol_route_find_hop(soaring.game.character, at(gambol_dvec3{}), &soaring.tower_top, &quick, route.out()));
    ASSERT_OK(gambol_route_search(route, 0, &info));
    EXPECT_EQ(info.found, 1);
    EXPECT_EQ(soaring.steps_without_weather, 0);
}

TEST(COwnMoves, AnOrderUsesOne) {
    Soaring soaring;
    EXPECT_EQ(soaring.obey({.kind = GAMBOL_ORDER_FOLLOW_ROUTE, .points = &soaring.tower_top, .point_count = 1}),
              GAMBOL_PROGRESS_ARRIVED);
    EXPECT_LT(glm::distance(soaring.position_of(soaring.game.character), {0, 6, -6}), 0.7);
    EXPECT_EQ(
        soaring.obey({.kind = GAMBOL_ORDER_FOLLOW_PATH, .points = at(soaring.to_c(DVec3(9, 0, -6))), .point_count = 1}),
        GAMBOL_PROGRESS_ARRIVED);
    EXPECT_EQ(soaring.steps_without_weather, 0);
}

TEST(COwnMoves, AClientPredictsOneWithoutACorrection) {
    Soaring soaring;
    const Game& game = soaring.game;
    Owned<gambol_roster, gambol_roster_destroy> roster;
    Owned<gambol_seat, gambol_seat_destroy> seat;
    Owned<gambol_client, gambol_client_destroy> client;
    ASSERT_OK(gambol_roster_create(game.world, nullptr, roster.out()));
    ASSERT_OK(gambol_seat_create(roster, game.character, seat.out()));
    ASSERT_OK(gambol_client_create(game.profile, game.world,
                                   at(sized(gambol_net_options{.step_user = &soaring.weather})), client.out()));
    std::array<std::uint8_t, GAMBOL_MAX_PACKET_BYTES> bytes{};
    std::uint32_t length = 0;
    auto input = sized<gambol_input>();
    std::string events;
    for (int tick = 0; tick < 150; ++tick) {
        ASSERT_OK(gambol_seat_take_input(seat, &input));
        game.run(1, input);
        ASSERT_OK(gambol_seat_report(seat, game.character, &input));
        ASSERT_OK(gambol_roster_add(roster, game.character, &input));
        ASSERT_OK(gambol_roster_record(roster));
        ASSERT_OK(gambol_seat_packet(seat, bytes.data(), bytes.size(), &length));
        ASSERT_OK(gambol_client_receive(client, bytes.data(), length));
        ASSERT_OK(gambol_client_advance(client,
                                        at(soaring.to_c({.held = tick >= 90 ? Buttons{Button::game_1} : Buttons{}}))));
        ASSERT_OK(gambol_client_packet(client, bytes.data(), bytes.size(), &length));
        ASSERT_OK(gambol_seat_receive(seat, bytes.data(), length));
        auto status = sized<gambol_client_status>();
        ASSERT_OK(gambol_client_update_view(client, tick_length, 1));
        ASSERT_OK(gambol_client_get_status(client, &status));
        ASSERT_EQ(status.correction_count, 0);
        for (std::uint32_t index = 0; index < status.event_count; ++index) {
            auto event = sized<gambol_net_event>();
            ASSERT_OK(gambol_client_event(client, index, &event));
            events += event.kind;
        }
    }
    EXPECT_TRUE(contains(events, "soar"));
    EXPECT_GT(soaring.position_of(game.character).y, 3);
    EXPECT_EQ(soaring.steps_without_weather, 0);
    soaring.weather.result = 9;
    EXPECT_TRUE(fails(gambol_client_advance(client, &input), "soar", GAMBOL_ERROR_CALLBACK));
}

TEST(COwnMoves, OneIsPosedSavedAndTunedByFiles) {
    Soaring soaring;
    const Game& game = soaring.game;
    game.run(30, {.held = GAMBOL_BUTTON_GAME_1});
    Owned<gambol_rig, gambol_rig_destroy> rig;
    Owned<gambol_animator, gambol_animator_destroy> animator;
    auto posed = sized<gambol_posed>();
    ASSERT_OK(gambol_rig_load(game.world, "mannequin", rig.out()));
    ASSERT_OK(gambol_animator_create(rig, 0, animator.out()));
    ASSERT_OK(
        gambol_animator_update(animator, game.character, at(sized(gambol_frame{.dt = 0.1F, .alpha = 1})), &posed));
    EXPECT_NEAR(posed.position.z, 200, 1);

    std::array<char, 8192> text{};
    const std::uint64_t saved = game.hash();
    ASSERT_OK(gambol_character_save_text(game.character, text.data(), text.size(), at(std::uint32_t{})));
    game.run(5);
    ASSERT_OK(gambol_character_load_text(game.character, text.data()));
    EXPECT_EQ(game.hash(), saved);
    EXPECT_TRUE(fails(gambol_character_load_text(Game().character, text.data()), "soar", GAMBOL_ERROR_DATA));

    const Folder folder;
    const std::string path = folder.path("soarer.toml");
    OwnedProfile tuned;
    ASSERT_OK(gambol_profile_copy(game.profile, tuned.out()));
    ASSERT_OK(gambol_profile_set_number(tuned, "soar.steering", 7));
    ASSERT_OK(gambol_profile_save(tuned, path.c_str(), nullptr, game.profile));
    ASSERT_OK(
        gambol_profile_load_with(path.c_str(), at(sized(gambol_load_options{.base = game.profile})), tuned.out()));
    double steering = 0;
    ASSERT_OK(gambol_profile_get_number(tuned, "soar.steering", &steering));
    EXPECT_EQ(steering, 7);
}

} // namespace
} // namespace gambol::test::own_moves_test
