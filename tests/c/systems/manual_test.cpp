// The code of docs/c-systems.md that is in no example.
#include "c/systems/twins.hpp"

namespace gambol::test::manual_test {
namespace {

void check(gambol_result result) {
    EXPECT_OK(result);
}

TEST(CManual, AnOrderLeadsThere) {
    const Twins twins;
    gambol_world* world = twins.game.world;
    gambol_character* bot = twins.game.character;
    gambol_orders* orders = nullptr;
    const float dt = tick_length;

    const gambol_dvec3 door = {12, 0, -30};
    const gambol_order order = {
        .size = sizeof order, .kind = GAMBOL_ORDER_FOLLOW_ROUTE, .points = &door, .point_count = 1};
    gambol_order_status status = {.size = sizeof status};
    check(gambol_orders_create(world, &orders));
    check(gambol_orders_give(orders, &order));
    do {
        gambol_input input = {.size = sizeof input};
        check(gambol_orders_steer(orders, bot, NULL, dt, &input)); // NOLINT(modernize-use-nullptr)
        check(gambol_character_step(bot, &input, dt, NULL));       // NOLINT(modernize-use-nullptr)
        check(gambol_orders_get_status(orders, &status));
    } while (status.in_charge);

    gambol_orders_destroy(orders);
    EXPECT_LT(glm::distance(twins.position_of(bot), as<DVec3>(door)), 0.7);
}

TEST(CManual, AnAnimatorGivesAPose) {
    const Twins twins;
    gambol_world* world = twins.game.world;
    gambol_character* player = twins.game.character;
    gambol_rig* rig = nullptr;
    gambol_animator* animator = nullptr;
    const auto frame = sized(gambol_frame{.dt = tick_length, .alpha = 1});
    auto posed = sized<gambol_posed>();
    constexpr std::uint32_t most_joints = 64;
    gambol_transform pose[most_joints] = {};

    check(gambol_rig_load(world, "mannequin", &rig));
    check(gambol_animator_create(rig, 0, &animator));

    check(gambol_animator_notice(animator, player));
    check(gambol_animator_update(animator, player, &frame, &posed));
    check(gambol_animator_get_pose(animator, GAMBOL_SPACE_MODEL, pose, most_joints));

    gambol_rig_destroy(rig);
    gambol_animator_destroy(animator);
    EXPECT_GT(std::ranges::max(pose, {}, [](const gambol_transform& joint) { return joint.position.y; }).position.y,
              1.4F);
}

} // namespace
} // namespace gambol::test::manual_test
