#include "manta/film.hpp"

namespace gambol::test {
namespace {

TEST(FollowCamera, CatchesACarveFromRestAndAfterAHop) {
    in_every_setting([](const Setting& setting) {
        const Film film(plain(), setting,
                        {.duration = 8,
                         .inputs = {{.move = Vec2(1, 0)},
                                    {.at = 4, .hold = Buttons{Button::jump}},
                                    {.at = 4.1, .hold = Buttons{}}}});
        for (const Row& row : film.between(2, 8)) {
            ASSERT_LT(std::abs(wrap_degrees(row.heading() - row.view.yaw)), row.time < 4 || row.time > 7 ? 40 : 90)
                << row.time;
        }
    });
}

} // namespace
} // namespace gambol::test
