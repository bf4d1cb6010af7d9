#include "net/match.hpp"

namespace gambol::test::bodies_test {
namespace {

constexpr std::size_t crate = 1;

Scenario with_a_crate(float mass, double tick_rate = 60) {
    Scene scene;
    scene.floor(400);
    scene.box({0, 0.6, -3}, {2.4F, 1.2F, 1.2F}).mass = mass;
    Scenario scenario{.level = scene.level({})};
    scenario.tick_rate = tick_rate;
    return scenario;
}

TEST(SharedBodies, Explore) {
  for (double lag : {0.1, 0.15}) for (int mode : {0, 1, 2})
    for (const float mass : {20.0F, 50.0F, 80.0F, 150.0F}) {
        app::LineOptions line = bad_line; line.lag = lag; if (lag < 0.12) {line.jitter = 0; line.loss = 0.02;}
        app::SimulatedMatch match(with_a_crate(mass), line);
        Guest& left = match.join({.position = {-0.5, 0, 0}});
        Guest& right = match.join({.position = {0.5, 0, 0}});
        connect(match);
        left.input_for = [](Tick t) { return t > 140 ? toward(0) : Input{}; };
        right.input_for = [&](Tick t) { return t > (mode == 0 ? 140 : mode == 1 ? 200 : 9999) ? toward(0) : Input{}; };
        DrawnError error(match, left, crate);
        DrawnError other(match, right, crate);
        std::printf("lag %.2f mode %d mass %3.0f:", lag, mode, mass);
        for (int part = 0; part < 10; ++part) {
            run(match, 0.5, [&] { error.measure(); other.measure(); });
            std::printf(" %2.0f/%2.0f/%2.0f", std::exchange(error.own, 0) * 100, std::exchange(error.body, 0) * 100, std::exchange(other.body, 0) * 100);
        }
        std::printf(" z %.1f, %zu corr\n", match.stage.pose(crate).position.z, left.client().take_corrections().size());
    }
}

} // namespace
} // namespace gambol::test::bodies_test
