#include "manta/film.hpp"

namespace gambol::test::carve_camera_test {
namespace {

TEST(FollowCamera, CatchesACarveFromRestAndAfterAHop) {
    in_every_setting([](const Setting& setting) {
        const Film film(plain(), setting,
                        {.duration = 8,
                         .inputs = {{.move = Vec2(1, 0)},
                                    {.at = 4, .hold = Buttons{Button::jump}},
                                    {.at = 4.1, .hold = Buttons{}}}});
        // It may not swing during the fall.
        for (const double time : {2.0, 3.9, 6.2, 7.9}) {
            EXPECT_LT(std::abs(wrap_degrees(film.at(time).heading() - film.at(time).view.yaw)), 40) << time;
        }
    });
}

} // namespace
} // namespace gambol::test::carve_camera_test
