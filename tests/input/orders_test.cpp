#include "moves/ninja.hpp"
#include "stage/patrols.hpp"

#include <gambol/input/orders.hpp>
#include <gambol/math/rotation.hpp>

namespace gambol::test::orders_test {
namespace {

/// A character under orders, with a player who may try to interfere.
struct Ordered {
    Ordered(const Scene& scene, const Setting& in, const Profile& profile = {}, const Spawn& start = {})
        : trial(scene, in, start, profile), setting(in) {}

    [[nodiscard]] DVec3 place(const Vec3& point) const { return DVec3(trial.to_world(point)); }

    const Sample& tick(const Input& player = {}) {
        return trial.tick(orders.steer(trial.profile, trial.stage.world(), trial.state, player,
                                       static_cast<float>(1 / setting.rate), cache));
    }

    Samples obey(Order order, const OrderOptions& options = {}, const Input& player = {}) {
        orders.give(std::move(order), options);
        Samples samples;
        for (const double start = trial.now().time; orders.in_charge() && trial.now().time < start + 60;) {
            samples.push_back(tick(player));
        }
        return samples;
    }

    Trial trial;
    Setting setting;
    Orders orders;
    Cache cache;
};

double level_distance(const Sample& sample, const Vec3& point) {
    return std::hypot(sample.position.x - point.x, sample.position.z - point.z);
}

double nearest(const Samples& samples, const Vec3& point) {
    return extent(samples, [&](const Sample& one) { return level_distance(one, point); }).min;
}

void for_each_profile(const std::function<void(Ordered&)>& check) {
    for (const std::string& name : built_in_profiles()) {
        const Profile profile = load_profile(name);
        for (const Setting& setting : {Setting{30}, Setting{144, false, glm::normalize(Vec3(0.5F, 0.3F, -0.8F))}}) {
            SCOPED_TRACE(name + ", " + setting.describe());
            Ordered actor(Scene().floor(600), setting, profile);
            check(actor);
        }
    }
}

TEST(Orders, BringEveryProfileToRestAtAPoint) {
    for_each_profile([](Ordered& actor) {
        for (const Vec3& point : {Vec3(0, 0, -20), Vec3(1, 0, -19), Vec3(40, 0, 30), Vec3(36, 0, 30)}) {
            const double distance = level_distance(actor.trial.now(), point);
            const Samples way = actor.obey(orders::GoTo{actor.place(point)},
                                           {.held = point.x > 30 ? Buttons{Button::sprint} : Buttons{}});
            EXPECT_EQ(actor.orders.status(), OrderStatus::arrived) << point.x;
            EXPECT_LT(static_cast<double>(way.size()) / actor.setting.rate, 4 + distance / 3) << point.x;
            EXPECT_LT(level_distance(actor.trial.run(1).back(), point), 0.33) << point.x;
        }
    });
}

TEST(Orders, TakeEveryProfileAlongAPathAndTurnIt) {
    for_each_profile([](Ordered& actor) {
        const std::vector<Vec3> corners{{0, 0, -30}, {30, 0, -30}, {30, 0, 5}};
        const Samples way =
            actor.obey(orders::FollowPath{{actor.place(corners[0]), actor.place(corners[1]), actor.place(corners[2])}});
        EXPECT_EQ(actor.orders.status(), OrderStatus::arrived);
        for (const Vec3& corner : corners) {
            EXPECT_LT(nearest(way, corner), 1.6);
        }
        const Sample turned = actor.obey(orders::Face{actor.place({-70, 1.5F, 5})}).back();
        EXPECT_EQ(actor.orders.status(), OrderStatus::arrived);
        EXPECT_NEAR(turned.state.facing, 90, 2.5);
        EXPECT_NEAR(turned.state.look.yaw, 90, 0.5);
        EXPECT_LT(level_distance(turned, corners[2]), 0.5);

        actor.trial.run(2, toward(0));
        const Sample stopped = actor.obey(orders::Stop{}, {}, toward(0)).back();
        EXPECT_EQ(actor.orders.status(), OrderStatus::arrived);
        EXPECT_LT(actor.trial.speed(stopped), 0.05);
    });
}

TEST(Orders, StopInTimeOnIce) {
    Scene rink = Scene().floor();
    rink.bodies[0].surface.material = name_id("ice");
    Ordered actor(rink, {}, load_profile("basic"), {.velocity = {3, 0, 0}});
    const Samples way = actor.obey(orders::GoTo{{0, 0, -30}});
    EXPECT_EQ(actor.orders.status(), OrderStatus::arrived);
    EXPECT_GT(extent(way, [](const Sample& one) { return one.position.z; }).min, -30.3);
}

TEST(Orders, FollowALeaderWithoutStuttering) {
    Ordered actor(Scene().floor(), {});
    Trial leader(Scene().floor(), {}, {.position = {0, 0, -6}});
    actor.orders.give(orders::FollowActor{&leader.state, 2});
    int changes = 0;
    for (int tick = 0; tick < 600; ++tick) {
        leader.tick(tick < 480 ? toward(static_cast<float>(tick) / 4, {}, 0.6F) : Input{});
        const NameId before = actor.trial.state.move;
        changes += actor.tick().state.move != before ? 1 : 0;
        ASSERT_TRUE(actor.orders.in_charge());
        ASSERT_TRUE(tick < 180 ||
                    std::abs(glm::distance(leader.state.position, actor.trial.state.position) - 2.4) < 0.7)
            << tick;
    }
    EXPECT_EQ(changes, 2);
    EXPECT_EQ(actor.orders.status(), OrderStatus::arrived);
}

TEST(Orders, JumpWhatTheyCanAndReportTheRestBlocked) {
    for (const auto& [height, jumps, status] : {std::tuple{0.8, true, OrderStatus::arrived},
                                                {0.8, false, OrderStatus::blocked},
                                                {3.0, true, OrderStatus::blocked}}) {
        Scene scene = Scene().floor();
        scene.box_between({-50, 0, -6}, {50, height, -5});
        Ordered actor(scene, {});
        EXPECT_LT(actor.obey(orders::GoTo{{0, 0, -12}}, {.jumps = jumps}).back().time, 4);
        EXPECT_EQ(actor.orders.status(), status);
    }
    Ordered under(Scene().floor(), {});
    under.obey(orders::GoTo{{0, 6, -4}});
    EXPECT_EQ(under.orders.status(), OrderStatus::blocked);
}

TEST(Orders, JumpOrGiveUpBehindALeaderWhoGoesOn) {
    for (const double height : {0.0, 0.8, 3.0}) {
        for (const float effort : {0.02F, 0.2F, 0.9F}) {
            SCOPED_TRACE(testing::PrintToString(std::pair(height, effort)));
            Scene scene = Scene().floor();
            scene.box_between({-50, -1, -4}, {50, height, -3});
            Ordered actor(scene, {});
            Trial leader(scene, {}, {.position = {0, 0, -8}});
            actor.orders.give(orders::FollowActor{&leader.state, 2});
            int jumps = 0;
            for (int tick = 0; tick < 600; ++tick) {
                leader.tick(toward(0, {}, effort));
                jumps += actor.tick().output.has(events::jump) ? 1 : 0;
            }
            EXPECT_EQ(jumps, height > 0 ? 1 : 0);
            EXPECT_EQ(actor.orders.status() == OrderStatus::blocked, height > 1);
            EXPECT_EQ(actor.trial.now().position.z < -5, height < 1);
        }
    }
}

TEST(Orders, NeverJumpForAPlayerWhoKeepsTheStickOrTheButton) {
    Scene scene = Scene().floor();
    scene.box_between({-50, 0, -3}, {50, 0.8, -2});
    for (const Takeover& takes : {Takeover{.move = false}, Takeover{.buttons = {}}}) {
        Ordered actor(scene, {});
        EXPECT_EQ(count_airborne(actor.obey(orders::GoTo{{0, 0, -12}}, {.takes = takes})), 0);
        EXPECT_EQ(actor.orders.status(), OrderStatus::blocked);
    }
}

const std::array<Setting, 3> three_ways{Setting{30}, Setting{60, false, {0, -1, 0}},
                                        Setting{144, false, glm::normalize(Vec3(0.5F, 0.3F, -0.8F))}};

double speed_of(const Ordered& actor) {
    return glm::length(actor.trial.now().step) * actor.setting.rate;
}

double pitch_of(const Sample& sample) {
    return sample.state.look.pitch;
}

/// Hovers where it is.
void take_off(Ordered& actor, Button button = Button::grapple) {
    actor.trial.tick({.pressed = {button}});
    actor.trial.run(2);
    ASSERT_EQ(actor.trial.state.move, moves::fly);
}

/// Flies to `point`, and returns how far it strayed from the straight line.
double fly_to(Ordered& actor, const Vec3& point, const OrderOptions& options = {}, const Input& player = {},
              double least_speed = 6) {
    SCOPED_TRACE(testing::PrintToString(std::tuple(point.x, point.y, point.z)));
    const DVec3 start = actor.trial.now().position;
    const DVec3 line = DVec3(point) - start;
    const Samples way = actor.obey(orders::GoTo{actor.place(point)}, options, player);
    EXPECT_EQ(actor.orders.status(), OrderStatus::arrived);
    EXPECT_LT(static_cast<double>(way.size()) / actor.setting.rate, 2.5 + glm::length(line) / least_speed);
    EXPECT_LT(glm::distance(actor.trial.run(1, {.look = actor.trial.state.look}).back().position, DVec3(point)), 0.3);
    EXPECT_EQ(actor.trial.state.move, moves::fly);
    const auto astray = [&](const Sample& one) {
        return glm::length(flatten(one.position - start, glm::normalize(line)));
    };
    return extent(way, astray).max;
}

const std::array<Vec3, 7> air_points{
    {{0, 32, 0}, {0, 8, 0}, {0, 14, -30}, {3, 40, -28}, {-20, 20, 0}, {-19, 20, 1}, {-10, 0, 5}}};

TEST(Orders, FlyStraightToAnyPointAndStopThere) {
    for (const Setting& setting : three_ways) {
        for (const Buttons held : {Buttons{}, Buttons{Button::sprint}}) {
            SCOPED_TRACE(setting.describe() + (held == Buttons{} ? "" : ", sprinting"));
            Ordered actor(Scene().floor(), setting, load_profile("climber"), {.position = {0, 20, 0}});
            take_off(actor);
            for (const Vec3& point : air_points) {
                EXPECT_LT(fly_to(actor, point, {.held = held}), 0.5);
                EXPECT_NEAR(actor.trial.state.look.pitch, 0, 1);
            }
        }
    }
}

TEST(Orders, FlyWithOnlyTheViewOrOnlyTheButtons) {
    for (const Setting& setting : three_ways) {
        SCOPED_TRACE(setting.describe());
        for (const float pitch : {0.0F, -60.0F, 30.0F}) {
            Ordered actor(Scene().floor(), setting, load_profile("climber"), {.position = {0, 20, 0}});
            take_off(actor);
            for (const Vec3& point : air_points) {
                EXPECT_LT(fly_to(actor, point, {.takes = {.look = false}}, {.look = {70, pitch}}, 2), 0.5) << pitch;
            }
        }
        // It may not press a button that the player has, or the one that would end the flight.
        for (const bool ends_on_jump : {false, true}) {
            const Profile profile = tuned({{"fly.button", ends_on_jump ? "jump" : "grapple"}}, load_profile("climber"));
            Ordered actor(Scene().floor(), setting, profile, {.position = {0, 20, 0}});
            take_off(actor, ends_on_jump ? Button::jump : Button::grapple);
            for (const Vec3& point : air_points) {
                EXPECT_LT(fly_to(actor, point, {.takes = {.buttons = ends_on_jump ? Buttons::all() : Buttons{}}}), 1.5);
            }
        }
    }
}

TEST(Orders, FlyAlongAPathAndAfterALeaderUntilARoofIsInTheWay) {
    Scene scene = Scene().floor();
    scene.box_between({-50, 50, -50}, {50, 51, 50});
    for (const double response : {0.3, 4.0, 100.0}) {
        SCOPED_TRACE(response);
        Ordered actor(scene, {}, tuned({{"fly.response", response}}, load_profile("climber")), {.position = {0, 5, 0}});
        take_off(actor);
        const std::vector<DVec3> corners{{0, 30, 0}, {20, 30, 0}, {20, 10, 0}};
        const Samples way = actor.obey(orders::FollowPath{corners});
        EXPECT_EQ(actor.orders.status(), OrderStatus::arrived);
        for (const DVec3& corner : corners) {
            EXPECT_LT(extent(way, [&](const Sample& one) { return glm::distance(one.position, corner); }).min, 2);
        }
        const State leader{.position = {20, 40, 0}};
        actor.obey(orders::FollowActor{&leader, 2});
        EXPECT_EQ(actor.orders.status(), OrderStatus::arrived);
        EXPECT_NEAR(glm::distance(actor.trial.state.position, leader.position), 2, 0.3);
        actor.obey(orders::GoTo{{20, 60, 0}});
        EXPECT_EQ(actor.orders.status(), OrderStatus::blocked);
    }
}

TEST(Orders, DoNotArriveWhileRisingOrFalling) {
    for (const Setting& setting : three_ways) {
        SCOPED_TRACE(setting.describe());
        Ordered flier(Scene().floor(), setting, load_profile("climber"));
        take_off(flier);
        flier.trial.run(1, {.held = {Button::jump}});
        flier.obey(orders::Stop{});
        EXPECT_EQ(flier.orders.status(), OrderStatus::arrived);
        EXPECT_LT(speed_of(flier), 0.05);

        Ordered dropped(Scene().floor(), setting, {}, {.position = {0, 10, 0}});
        EXPECT_TRUE(dropped.obey(orders::Stop{}).back().grounded());
        EXPECT_EQ(dropped.orders.status(), OrderStatus::arrived);

        // It falls through the first point, and a jump brushes the second.
        for (const auto& [start, height] : {std::pair{20.0, 10.0F}, {0.0, 2.6F}}) {
            Ordered actor(Scene().floor(), setting, {}, {.position = {0, start, 0}});
            EXPECT_LT(actor.obey(orders::GoTo{actor.place({0, height, 0})}).back().time, 5);
            EXPECT_EQ(actor.orders.status(), OrderStatus::blocked);
        }
        Ordered lost(Scene().floor(), setting, {}, {.position = {500, 0, 0}});
        lost.obey(orders::Stop{});
        EXPECT_EQ(lost.orders.status(), OrderStatus::blocked);
    }
}

TEST(Orders, KeepAWalkersViewCalm) {
    for_each_profile([](Ordered& actor) {
        for (const Vec3& point : {Vec3(0, 1, -10), Vec3(0, -0.5F, -20)}) {
            const Extent pitch = extent(actor.obey(orders::GoTo{actor.place(point)}), pitch_of);
            EXPECT_EQ(actor.orders.status(), OrderStatus::arrived);
            EXPECT_LT(std::max(pitch.max, -pitch.min), 5);
        }
    });
    Ordered under(Scene().floor(), {});
    const Samples way = under.obey(orders::GoTo{{0, 6, -4}});
    EXPECT_LT(extent(way, pitch_of).max, 31);
    EXPECT_LT(extent(way, [](const Sample& one) { return one.state.look.yaw; }).spread(), 1);
}

TEST(Orders, ClimbToAnyHeightOfALadderAndOverIt) {
    Scene scene = Scene().floor();
    scene.box_between({-20, 0, -6}, {20, 8, -3});
    scene.box_between({-1, 0, -3}, {1, 8, -2.9}).surface.flags = Surface::ladder;
    for (const Setting& setting : three_ways) {
        SCOPED_TRACE(setting.describe());
        Ordered actor(scene, setting, load_profile("climber"));
        for (const Vec3& point : {Vec3(0, 5, -2.9F), Vec3(0.4F, 2, -2.5F), Vec3(0, 6, -2.5F), Vec3(0, 0, -2.4F),
                                  Vec3(0, 0, 0), Vec3(0, 8, -3.1F)}) {
            actor.obey(orders::GoTo{actor.place(point)});
            EXPECT_EQ(actor.orders.status(), OrderStatus::arrived) << point.y;
            EXPECT_NEAR(actor.trial.run(0.5).back().position.y, point.y, 0.05);
        }
        // On the way up, it gets no nearer to what is behind the wall.
        Ordered over(scene, setting, load_profile("climber"));
        EXPECT_EQ(count_events(over.obey(orders::GoTo{over.place({0, 0, -8})}), events::jump), 0);
        EXPECT_EQ(over.orders.status(), OrderStatus::arrived);
    }
}

TEST(Orders, StopOnALadderEvenIfItMoves) {
    for (const Vec3& velocity : {Vec3(0), Vec3(0, 1, 0), Vec3(0.3F, 0, -1)}) {
        Scene scene = Scene().floor();
        LevelBody& ladder = scene.box_between({-3, -10, -1.1}, {3, 20, -1});
        ladder.surface.flags = Surface::ladder;
        ladder.velocity = velocity;
        Ordered actor(scene, {}, load_profile("climber"));
        actor.trial.run(2, toward(0));
        EXPECT_EQ(actor.obey(orders::Stop{}).back().state.move, moves::climb);
        EXPECT_EQ(actor.orders.status(), OrderStatus::arrived);
        EXPECT_LT(glm::distance(actor.trial.now().step * 60.0, DVec3(velocity)), 0.05);
    }
}

TEST(Orders, RefuseWhatCannotBeObeyed) {
    Orders orders;
    for (const Order& order :
         {Order(orders::GoTo{{NAN, 0, 0}}), Order(orders::FollowPath{}), Order(orders::FollowActor{})}) {
        orders.give(order);
        EXPECT_EQ(orders.status(), OrderStatus::blocked);
        EXPECT_FALSE(orders.in_charge());
    }
    orders.give(orders::Stop{}, {.within = NAN});
    EXPECT_EQ(orders.status(), OrderStatus::blocked);
}

TEST(Orders, TakeOverFromAPlayerAndHandBack) {
    const Input player{.move = {1, 0}, .look = {120, -20}, .held = {Button::crouch}};
    Ordered actor(Scene().floor(), {});
    const Samples way = actor.obey(orders::GoTo{{0, 0, -10}}, {}, player);
    EXPECT_LT(extent(way, [](const Sample& one) { return std::abs(one.position.x); }).max, 1e-3);
    EXPECT_EQ(way.back().state.look.yaw, 0);
    EXPECT_EQ(time_in(way, moves::crouch, {}), 0);
    EXPECT_EQ(actor.tick(player).state.move, moves::crouch.id);
    EXPECT_EQ(actor.trial.state.look.yaw, 120);

    // The player keeps the view and one button.
    const Takeover legs{.look = false, .buttons = Buttons::all() - Buttons{Button::crouch}};
    for (const Sample& sample : actor.obey(orders::GoTo{{5, 0, -10}}, {.takes = legs}, player)) {
        ASSERT_EQ(sample.state.look.yaw, 120);
        ASSERT_EQ(sample.state.move, moves::crouch.id);
    }
    EXPECT_LT(level_distance(actor.trial.now(), {5, 0, -10}), 0.3);

    // The player keeps the legs.
    const Sample looked = actor.obey(orders::Face{{5, 1.6, 1000}}, {.takes = {.move = false}}, toward(0)).back();
    EXPECT_NEAR(std::abs(looked.state.look.yaw), 180, 0.5);
    EXPECT_NEAR(actor.trial.speed(looked), 5, 0.1);

    actor.orders.give(orders::Stop{});
    actor.orders.cancel();
    EXPECT_EQ(actor.tick(player).state.look.yaw, 120);
}

TEST(Patrols, GoRoundPastEachOtherAndThePlayer) {
    Level level = Scene().floor().level({});
    const auto profile = std::make_shared<const Profile>();
    level.patrols = {{profile, {{0, 0, 0}, {0, 0, -10}}}, {profile, {{0.05, 0, -10}, {0.05, 0, 0}}}};
    const app::Stage stage(level);
    const State player = spawn(*profile, stage.world(), {.position = {0.1, 0, -3}, .tick = 1});
    app::Patrols patrols(level, stage.world(), 0);
    int laps = 0;
    for (int tick = 0; tick < 1800; ++tick) {
        const bool was_home = patrols.actors()[0].state.position.z > -2;
        patrols.advance(stage.world(), player, 1.0F / 60);
        laps += !was_home && patrols.actors()[0].state.position.z > -2 ? 1 : 0;
        ASSERT_GT(glm::distance(patrols.actors()[0].state.position, player.position), 0.4);
    }
    EXPECT_GE(laps, 6);
}

} // namespace
} // namespace gambol::test::orders_test
