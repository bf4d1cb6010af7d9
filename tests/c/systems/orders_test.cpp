#include "c/systems/twins.hpp"

#include <gambol/input/orders.hpp>

namespace gambol::test::orders_test {
namespace {

using OwnedOrders = Owned<gambol_orders, gambol_orders_destroy>;
using OwnedRoute = Owned<gambol_route, gambol_route_destroy>;

const DVec3 tower_top{0, 1, -6};

/// Twins with orders, before a block that takes a jump.
struct Bots : Twins {
    explicit Bots(const Engine& engine = godot, const gambol_world_options& options = {})
        : Twins(engine, "basic", options) {
        add_box(1, {0, 0.5F, -6}, {2, 0.5F, 2});
        EXPECT_OK(gambol_orders_create(game.world, theirs.out()));
    }

    [[nodiscard]] gambol_order_status status() const {
        auto read = sized<gambol_order_status>();
        EXPECT_OK(gambol_orders_get_status(theirs, &read));
        return read;
    }

    /// Until the order hands back, or for ten seconds.
    void obey(const Input& player = {}, const gambol_character* leader = nullptr) {
        for (int tick = 0; tick < 600 && ours.in_charge() && !testing::Test::HasFailure(); ++tick) {
            gambol_input input = to_c(player);
            ASSERT_OK(gambol_orders_steer(theirs, game.character, leader, tick_length, &input));
            const Input steered = ours.steer(profile, world, state, player, tick_length, cache);
            ASSERT_TRUE(same_bytes(input, to_c(steered))) << "at tick " << tick;
            ASSERT_EQ(status().progress, static_cast<int>(ours.status()));
            ASSERT_EQ(status().in_charge != 0, ours.in_charge());
            step(steered);
        }
        EXPECT_EQ(status().progress, GAMBOL_PROGRESS_ARRIVED);
    }

    gambol_result give(const gambol_order& order) { return gambol_orders_give(theirs, at(sized(order))); }

    Orders ours;
    OwnedOrders theirs;
};

gambol_route_info search(gambol_route* route, std::uint64_t steps) {
    auto info = sized<gambol_route_info>();
    EXPECT_OK(gambol_route_search(route, steps, &info));
    return info;
}

void expect_same(const Twins& twins, gambol_route* theirs, const Route& ours) {
    const gambol_route_info info = search(theirs, 0);
    ASSERT_TRUE(info.done != 0 && info.found != 0 && ours.found);
    EXPECT_EQ(info.forgiving != 0, ours.forgiving);
    ASSERT_EQ(info.tick_count, ours.inputs.size());
    ASSERT_EQ(info.move_count, ours.moves.size());
    for (std::uint32_t index = 0; index < info.tick_count; ++index) {
        auto input = sized<gambol_input>();
        auto after = sized<gambol_waypoint>();
        ASSERT_OK(gambol_route_input(theirs, index, &input));
        ASSERT_OK(gambol_route_waypoint(theirs, index + 1, &after));
        const Waypoint& expected = ours.path[index + 1];
        EXPECT_TRUE(same_bytes(input, twins.to_c(ours.inputs[index])));
        EXPECT_TRUE(same_bytes(after.position, twins.to_c(expected.position)));
        EXPECT_TRUE(after.tick == expected.tick && gambol_name_id(after.move) == expected.move &&
                    (after.grounded != 0) == expected.grounded && after.passed == expected.passed);
    }
    for (std::uint32_t index = 0; index < info.move_count; ++index) {
        const char* name = nullptr;
        ASSERT_OK(gambol_route_move(theirs, index, &name));
        EXPECT_EQ(name, ours.moves[index].text);
    }
}

TEST(COrders, EachSteersAsInCppInEveryConvention) {
    for (const Engine& engine : engines) {
        SCOPED_TRACE(engine.name);
        Bots bots(engine);
        const std::array path{bots.to_c(DVec3(4, 0, 1)), bots.to_c(DVec3(4, 0, 6))};
        bots.ours.give(
            orders::FollowPath{{{4, 0, 1}, {4, 0, 6}}},
            {.held = {Button::sprint}, .takes = {true, false, Buttons::all() - Buttons{Button::aim}}, .within = 0.5F});
        ASSERT_OK(bots.give({.kind = GAMBOL_ORDER_FOLLOW_PATH,
                             .points = path.data(),
                             .point_count = 2,
                             .within = bots.adapter.to_engine.length(0.5F),
                             .held = GAMBOL_BUTTON_SPRINT,
                             .keeps_look = 1,
                             .keeps_buttons = GAMBOL_BUTTON_AIM}));
        bots.obey({.look = {20, 10}, .held = {Button::aim, Button::crouch}});
        EXPECT_LT(glm::distance(bots.position_of(bots.game.character), {4, 0, 6}), 0.5);

        bots.ours.give(orders::Face{{4, 0, 1}}, {.turn_rate = 90});
        ASSERT_OK(bots.give({.kind = GAMBOL_ORDER_FACE, .points = path.data(), .point_count = 1, .turn_rate = 90}));
        bots.obey();

        OwnedCharacter leader;
        bots.spawn(leader, 7, {-6, 0, 6});
        const State standing{.position = {-6, 0, 6}};
        bots.ours.give(orders::FollowActor{&standing, 3});
        ASSERT_OK(bots.give({.kind = GAMBOL_ORDER_FOLLOW_ACTOR, .distance = bots.adapter.to_engine.length(3)}));
        bots.obey({}, leader);
        EXPECT_NEAR(glm::distance(bots.position_of(bots.game.character), standing.position), 3, 0.31);
        leader.reset();

        bots.ours.give(orders::FollowRoute{.goal = {{tower_top}}, .steps_per_tick = 5000});
        ASSERT_OK(bots.give({.kind = GAMBOL_ORDER_FOLLOW_ROUTE,
                             .points = at(bots.to_c(tower_top)),
                             .point_count = 1,
                             .steps_per_tick = 5000}));
        bots.obey();
        EXPECT_LT(glm::distance(bots.position_of(bots.game.character), tower_top), 0.7);

        bots.step({.move = {1, 0}});
        bots.ours.give(orders::Stop{});
        ASSERT_OK(bots.give({.kind = GAMBOL_ORDER_STOP}));
        bots.obey();
        ASSERT_OK(bots.give({}));
        EXPECT_EQ(bots.status().progress, GAMBOL_PROGRESS_NONE);
    }
}

TEST(COrders, ACopyGoesOnAloneAndALoopNeverArrives) {
    Bots bots;
    const std::array<gambol_dvec3, 2> path{{{2, 0, 0}, {0, 0, 2}}};
    ASSERT_OK(bots.give({.kind = GAMBOL_ORDER_FOLLOW_PATH, .points = path.data(), .point_count = 2, .loop = 1}));
    OwnedOrders copy;
    ASSERT_OK(gambol_orders_copy(bots.theirs, copy.out()));
    bots.theirs.reset();
    int laps = 0;
    for (int tick = 0; tick < 400; ++tick) {
        auto input = sized<gambol_input>();
        const double before = bots.game.state().position.z;
        ASSERT_OK(gambol_orders_steer(copy, bots.game.character, nullptr, tick_length, &input));
        bots.game.run(1, input);
        laps += before < 1 && bots.game.state().position.z >= 1 ? 1 : 0;
    }
    EXPECT_GE(laps, 3);
}

TEST(COrders, SeeTheWorldsCrowdAsInCpp) {
    Bots bots;
    OwnedCharacter other;
    bots.spawn(other, 7, {0, 0, 4});
    Crowd crowd;
    crowd.add(bots.twin_of(7, {0, 0, 4}));
    crowd.build();
    ASSERT_OK(gambol_world_set_crowd(bots.game.world, at<gambol_character*>(other), 1));
    bots.ours.give(orders::GoTo{{0, 0, 8}});
    ASSERT_OK(bots.give({.kind = GAMBOL_ORDER_FOLLOW_PATH, .points = at(gambol_dvec3{0, 0, 8}), .point_count = 1}));
    int swerves = 0;
    for (int tick = 0; tick < 1200 && bots.ours.in_charge(); ++tick) {
        auto input = sized<gambol_input>();
        ASSERT_OK(gambol_orders_steer(bots.theirs, bots.game.character, nullptr, tick_length, &input));
        const Input alone = Orders(bots.ours).steer(bots.profile, bots.world, bots.state, {}, tick_length, bots.cache);
        const Input polite = bots.ours.steer(bots.profile, bots.world, bots.state, {}, tick_length, bots.cache, &crowd);
        ASSERT_TRUE(same_bytes(input, bots.to_c(polite)));
        swerves += polite.move != alone.move ? 1 : 0;
        bots.game.run(1, input);
        step(bots.profile, bots.world, bots.state, polite, tick_length, bots.cache, {&crowd});
    }
    EXPECT_GT(swerves, 0);
    EXPECT_EQ(bots.status().progress, GAMBOL_PROGRESS_ARRIVED);
}

TEST(CRoutes, AreThoseOfCppHoweverTheyAreSpread) {
    for (const Engine& engine : engines) {
        SCOPED_TRACE(engine.name);
        Bots bots(engine);
        const RouteOptions options{.budget = 300'000, .polish = 5000, .seed = 3, .leash = 5};
        const auto asked = sized(gambol_search{.radius = bots.adapter.to_engine.length(0.5F),
                                               .leash = bots.adapter.to_engine.length(5),
                                               .budget = 300'000,
                                               .polish = 5000,
                                               .seed = 3});
        OwnedRoute route;
        ASSERT_OK(gambol_route_create(bots.game.character, at(bots.to_c(tower_top)), 1, &asked, route.out()));
        EXPECT_TRUE(fails(bots.give({.kind = GAMBOL_ORDER_FOLLOW_ROUTE, .route = route}), "has not been found"));
        while (search(route, 1).done == 0) {
        }
        const auto ours = std::make_shared<const Route>(
            find_route(bots.profile, bots.world, bots.state, {{tower_top}, 0.5F}, options));
        expect_same(bots, route, *ours);

        bots.ours.give(orders::FollowRoute{{{tower_top}, 0.5F}, ours});
        ASSERT_OK(bots.give({.kind = GAMBOL_ORDER_FOLLOW_ROUTE, .route = route}));
        route.reset();
        bots.obey();

        const DVec3 from(1, 0, -2);
        ASSERT_OK(gambol_route_find_hop(bots.game.character, at(bots.to_c(from)), at(bots.to_c(tower_top)), &asked,
                                        route.out()));
        expect_same(bots, route, find_hop(bots.profile, bots.world, from, bots.from_c(bots.to_c(tower_top)), options));
    }
}

TEST(CRoutes, OneThatIsNotFoundSaysHowNearItCame) {
    Bots bots(unreal);
    OwnedRoute route;
    ASSERT_OK(gambol_route_create(bots.game.character, at(bots.to_c(DVec3(0, 20, 0))), 1,
                                  at(sized(gambol_search{.budget = 5000})), route.out()));
    const gambol_route_info info = search(route, UINT64_MAX);
    auto end = sized<gambol_waypoint>();
    ASSERT_OK(gambol_route_waypoint(route, info.tick_count, &end));
    RouteFinder ours(bots.state, {{{0, 20, 0}}}, {.budget = 5000});
    ours.run(bots.profile, bots.world);
    EXPECT_EQ(std::tuple(info.done, info.found, info.steps), std::tuple(1, 0, ours.steps()));
    EXPECT_NEAR(info.miss, 100 * glm::distance(bots.from_c(end.position), {0, 20, 0}), 0.01);
}

TEST(CRoutes, ACallbackThatFailsLeavesNoTraceInASearchOrAnOrder) {
    bool broken = false;
    Bots bots(godot, failing_while(broken));
    const gambol_dvec3 goal = bots.to_c(tower_top);
    OwnedRoute route;
    ASSERT_OK(
        gambol_route_create(bots.game.character, &goal, 1, at(sized(gambol_search{.polish = 20'000})), route.out()));
    ASSERT_EQ(search(route, 1).done, 0);
    ASSERT_OK(bots.give({.kind = GAMBOL_ORDER_FOLLOW_ROUTE, .points = &goal, .point_count = 1}));
    auto input = sized<gambol_input>();
    ASSERT_OK(gambol_orders_steer(bots.theirs, bots.game.character, nullptr, tick_length, &input));

    broken = true;
    EXPECT_TRUE(fails(gambol_route_search(route, 1, at(sized<gambol_route_info>())), "99", GAMBOL_ERROR_CALLBACK));
    EXPECT_TRUE(fails(gambol_orders_steer(bots.theirs, bots.game.character, nullptr, tick_length, &input), "99",
                      GAMBOL_ERROR_CALLBACK));
    broken = false;
    search(route, UINT64_MAX);
    expect_same(bots, route, find_route(bots.profile, bots.world, bots.state, {{tower_top}}, {.polish = 20'000}));
    bots.ours.give(orders::FollowRoute{.goal = {{tower_top}}});
    bots.obey();
}

TEST(COrders, RefuseBadArgumentsAndKeepThePresentOrder) {
    Bots bots;
    const gambol_dvec3 point{3, 0, 0};
    const gambol_dvec3 nowhere{not_a_number, 0, 0};
    ASSERT_OK(bots.give({.kind = GAMBOL_ORDER_FOLLOW_ACTOR}));
    const std::pair<gambol_order, const char*> bad[] = {
        {{.kind = 6}, "order->kind is 6"},
        {{.kind = GAMBOL_ORDER_FOLLOW_PATH}, "order->point_count is 0"},
        {{.kind = GAMBOL_ORDER_FOLLOW_PATH, .point_count = 1}, "order->points is null"},
        {{.kind = GAMBOL_ORDER_FOLLOW_PATH, .points = &nowhere, .point_count = 1}, "order->points[0] is not finite"},
        {{.kind = GAMBOL_ORDER_FACE, .points = &point, .point_count = 2}, "must be 1"},
        {{.kind = GAMBOL_ORDER_STOP, .within = -1}, "order->within is negative"},
        {{.kind = GAMBOL_ORDER_STOP, .patience = not_a_number}, "order->patience is not finite"},
        {{.kind = GAMBOL_ORDER_STOP, .held = 1024}, "order->held has bits"},
        {{.kind = GAMBOL_ORDER_FOLLOW_ROUTE, .points = &point, .point_count = 1, .keeps_look = 1}, "needs it all"}};
    for (const auto& [order, cause] : bad) {
        EXPECT_TRUE(fails(bots.give(order), cause));
    }
    EXPECT_TRUE(fails(gambol_orders_give(bots.theirs, at(gambol_order{})), "order->size is 0", GAMBOL_ERROR_SIZE));
    EXPECT_TRUE(fails(gambol_orders_give(nullptr, at(sized<gambol_order>())), "orders is null"));
    EXPECT_EQ(bots.status().progress, GAMBOL_PROGRESS_RUNNING);

    auto input = sized<gambol_input>();
    const Game elsewhere;
    gambol_character* own = bots.game.character;
    EXPECT_TRUE(fails(gambol_orders_steer(bots.theirs, own, nullptr, tick_length, &input), "leader is null"));
    EXPECT_TRUE(fails(gambol_orders_steer(bots.theirs, own, own, 0, &input), "dt must be more than 0"));
    EXPECT_TRUE(fails(gambol_orders_steer(bots.theirs, own, own, tick_length, nullptr), "input is null"));
    EXPECT_TRUE(
        fails(gambol_orders_steer(bots.theirs, elsewhere.character, own, tick_length, &input), "another world"));

    OwnedRoute route;
    EXPECT_TRUE(
        fails(gambol_route_create(own, &point, 1, at(sized(gambol_search{.dt = 1})), route.out()), "search->dt"));
    EXPECT_TRUE(fails(gambol_route_create(own, &point, 1, nullptr, nullptr), "route is null"));
    ASSERT_OK(gambol_route_create(own, &point, 1, nullptr, route.out()));
    EXPECT_TRUE(fails(gambol_route_input(route, 0, &input), "the number of inputs is 0"));
}

} // namespace
} // namespace gambol::test::orders_test
