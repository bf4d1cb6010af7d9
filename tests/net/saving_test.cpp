#include "io/files.hpp"
#include "net/match.hpp"
#include "net/tours.hpp"

#include <gambol/io/profile_file.hpp>
#include <gambol/io/state_file.hpp>

namespace gambol::test::saving_test {
namespace {

TEST(SavedState, OfAnyMomentOfAnyTourOpensToTheBit) {
    for (const Tour& tour : played_tours()) {
        for (std::size_t tick = 0; tick < tour.frames.size(); tick += 23) {
            const State& state = tour.frames[tick].state;
            const Profile& profile = tour.scenario.profile;
            ASSERT_EQ(net::first_difference(load_state(save_state(state, profile), profile), state), "")
                << tour.name << tick;
        }
    }
}

class Lantern final : public Layer {
public:
    static constexpr Variable<int> oil{"oil"};

    Lantern() : Layer({.name = "lantern", .variables = {oil}}) {}
    bool apply(MoveContext& /*context*/) const override { return false; }
};

TEST(SavedState, GoesOnInMidMoveAfterTheGameHasGainedALayer) {
    Trial before(Scene().floor(), {}, {}, with_hover());
    const Input rising{.game = GameInput::of(Trigger{2})};
    before.run(0.5, rising);
    Profile later;
    ASSERT_EQ(later.add_layer(std::make_shared<Lantern>()).error, "");
    Trial after(Scene().floor(), {}, {}, with_hover(later));
    after.state = load_state(save_state(before.state, before.profile), after.profile);
    before.run(0.5, rising);
    after.run(0.5, rising);
    EXPECT_EQ(after.state.position, before.state.position);
    EXPECT_NEAR(after.profile.recall(after.state, "hover", Hover::climbed), 2, 1e-4);
    EXPECT_TRUE(contains(refusal([&] { load_state(save_state(before.state, before.profile), {}); }), "hover"));
}

TEST(SavedState, ThatIsCutOffLaterOrImpossibleIsRefused) {
    const Tour& tour = played_tours().front();
    const Profile& profile = tour.scenario.profile;
    State state = tour.frames[100].state;
    std::string text = save_state(state, profile);
    for (std::size_t size = 0; size + 1 < text.size(); ++size) {
        ASSERT_TRUE(contains(refusal([&] { load_state(text.substr(0, size), profile, "slot 1"); }), "slot 1")) << size;
    }
    text[text.size() - 2] = '2';
    EXPECT_TRUE(contains(refusal([&] { load_state(text, profile); }), "later release"));
    state.velocity.x = NAN;
    EXPECT_TRUE(contains(refusal([&] { save_state(state, profile); }), "velocity"));
}

// Never make this file again: it stands for what players have kept.
TEST(SavedState, OfFormatOneAlwaysOpensInMidMove) {
    const Scenario scenario = load_scenario("everything");
    const State state =
        load_state(read_file(GAMBOL_SOURCE_DIR "/tests/fixtures/states/format-1.toml"), scenario.profile);
    EXPECT_EQ(state.tick, 275U);
    EXPECT_EQ(state.id, 7U);
    EXPECT_EQ(state.position, DVec3(-51.64999999292195, 1.2511334654284905, -26.403455253220415));
    EXPECT_EQ(state.move, moves::wall_run.id);
    EXPECT_EQ(state.move_time, 0.11666667F);
    EXPECT_EQ(state.held, Buttons{Button::sprint});
    EXPECT_TRUE(state.gripping());
    EXPECT_EQ(state.grip.on_body, Vec3(0.5F, 1.1416469F, 8.540814F));
    EXPECT_EQ(state.game[2], std::byte{200});
    EXPECT_EQ(scenario.profile.recall(state, moves::wall_run, Variable<Vec3>("momentum")), Vec3(0, 0, -9.35618F));
}

} // namespace
} // namespace gambol::test::saving_test
