#include "reach/zones.hpp"
#include "route/searched.hpp"

#include <gambol/input/orders.hpp>

namespace gambol::test::following_test {
namespace {

struct Bot {
    Bot(Scenario played, const DVec3& from, const RouteGoal& goal, std::shared_ptr<const Route> route = {})
        : scenario(std::move(played)), planning(scenario), live(scenario),
          state(spawn(scenario.profile, live.world(), {.position = from, .id = 1000})) {
        state.controls.forbidden = scenario.profile.mask(moves::fly);
        orders::FollowRoute order{goal, std::move(route)};
        order.search.world_at = planning.options().world_at;
        orders.give(std::move(order));
    }

    void tick() {
        const auto dt = static_cast<float>(1 / scenario.tick_rate);
        live.seek(state.tick + 1, 1 / scenario.tick_rate);
        step(scenario.profile, live.world(), state, orders.steer(scenario.profile, live.world(), state, {}, dt, cache),
             dt, cache);
    }

    void finish(const std::function<void()>& meddle = [] {}) {
        while (orders.in_charge() && state.tick < scenario.tick_at(120)) {
            meddle();
            tick();
        }
    }

    Scenario scenario;
    app::PlanningStage planning;
    app::Stage live;
    State state;
    Orders orders;
    Cache cache;
};

TEST(FollowRoute, TakesABotThroughEveryZone) {
    for (const app::Zone& zone : app::built_in_zones()) {
        if (zone.name != "pillars") {
            Bot bot(load_scenario(zone.level, {zone.profile}), zone.start, zone.goal);
            bot.finish();
            EXPECT_EQ(bot.orders.status(), OrderStatus::arrived) << zone.name;
            EXPECT_LT(glm::distance(bot.state.position, zone.goal.points.back()), zone.goal.radius + 1) << zone.name;
        }
    }
}

Scene hurdles() {
    Scene scene = with_a_gap(4);
    scene.box_between({-4, -9, -48}, {4, 0.7, -32});
    scene.box_between({-30, -1, -5}, {30, 0, 30});
    return scene;
}

TEST(FollowRoute, PlaysAGivenRouteAndKeepsToItFromAStartThatIsOff) {
    Searched level(hurdles());
    level.options.polish = 100'000;
    const auto route = std::make_shared<const Route>(level.find({0, 0, 20}, {0, 0.7, -40}));
    for (const DVec3& offset : {DVec3(0), DVec3(1, 0, 0), DVec3(-0.7, 0, 1.2), DVec3(0, 0, -1)}) {
        Bot bot(level.scenario, DVec3(0, 0, 20) + offset, {{{0, 0.7, -40}}}, route);
        bot.finish([&] {
            if (offset == DVec3(0) && bot.state.tick < route->path.size()) {
                ASSERT_EQ(bot.state.position, route->path[bot.state.tick].position);
            }
        });
        EXPECT_EQ(bot.orders.status(), OrderStatus::arrived);
        EXPECT_EQ(bot.orders.route(), route) << "it needed no other";
    }
}

TEST(FollowRoute, RecoversOrPlansAgainWhenItIsPushed) {
    int replanned = 0;
    int fell = 0;
    for (int trial = 0; trial < 24; ++trial) {
        SCOPED_TRACE(trial);
        Scene scene = hurdles();
        scene.box_between({-30, -9, -28}, {30, 0, -16});
        Bot bot({.level = scene.level({})}, {0, 0, 20}, {{{0, 0.7, -40}}});
        std::shared_ptr<const Route> first;
        bot.finish([&] {
            if (!first && bot.state.grounded() && bot.state.position.z < (trial % 2 == 0 ? 10 - trial / 2 : -19)) {
                first = bot.orders.route();
                push(bot.state, trial % 3 == 0 ? Vec3(3, 0, 1) : trial % 3 == 1 ? Vec3(-9, 5, 8) : Vec3(12, 3, 9));
            }
        });
        fell += bot.orders.status() == OrderStatus::arrived ? 0 : 1;
        replanned += bot.orders.route() != first ? 1 : 0;
    }
    EXPECT_EQ(fell, 0);
    EXPECT_GT(replanned, 4);
    EXPECT_LT(replanned, 24);
}

TEST(FollowRoute, RewindsThroughItsPlanning) {
    Bot bot({.level = hurdles().level({})}, {0, 0, 20}, {{{0, 0.7, -40}}});
    for (int tick = 0; tick < 3; ++tick) {
        bot.tick();
    }
    const std::pair saved(bot.state, bot.orders);
    bot.finish();
    const State end = bot.state;
    std::tie(bot.state, bot.orders) = saved;
    bot.finish();
    EXPECT_EQ(bot.orders.status(), OrderStatus::arrived);
    EXPECT_EQ(hash(bot.state), hash(end));
}

TEST(FollowRoute, IsBlockedWhereItStandsIfThereIsNoWayOrItLacksTheControls) {
    Bot bot({.level = with_a_gap(30).level({})}, {0, 0, 0}, {{{0, 0, -45}}});
    bot.orders.give(orders::FollowRoute{.goal = {{{0, 0, -45}}}, .search = {.budget = 30'000}});
    bot.finish();
    EXPECT_EQ(bot.orders.status(), OrderStatus::blocked);
    EXPECT_LT(glm::length(bot.state.position), 0.01);
    bot.orders.give(orders::FollowRoute{{{{0, 0, -5}}}}, {.takes = {.look = false}});
    EXPECT_EQ(bot.orders.status(), OrderStatus::blocked);
}

TEST(FollowRoute, TwoBotsWhoMeetHeadOnPass) {
    const Scenario scenario{.level = Scene().floor().level({})};
    std::array<Bot, 2> bots{Bot(scenario, {0, 0, 10}, {{{0, 0, -10}}}), Bot(scenario, {0, 0, -10}, {{{0, 0, 10}}})};
    bots[1].state.id = 1001;
    Crowd crowd;
    for (int tick = 0; tick < 360; ++tick) {
        crowd.clear();
        for (const Bot& bot : bots) {
            crowd.add(bot.state);
        }
        crowd.build();
        for (Bot& bot : bots) {
            const Input input =
                bot.orders.steer(scenario.profile, bot.live.world(), bot.state, {}, 1.0F / 60, bot.cache, &crowd);
            step(scenario.profile, bot.live.world(), bot.state, input, 1.0F / 60, bot.cache, {&crowd});
        }
    }
    EXPECT_EQ(bots[0].orders.status(), OrderStatus::arrived);
    EXPECT_EQ(bots[1].orders.status(), OrderStatus::arrived);
}

} // namespace
} // namespace gambol::test::following_test
