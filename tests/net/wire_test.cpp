#include "net/tours.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <random>

namespace gambol::test::wire_test {
namespace {

using namespace net;

Bytes bytes_of(std::initializer_list<int> numbers) {
    Bytes bytes;
    for (const int number : numbers) {
        bytes.push_back(static_cast<std::byte>(number));
    }
    return bytes;
}

TEST(Wire, AnInputIsTheseSixteenBytesOnEveryPlatform) {
    const Input input{{-0.6F, 1}, {-90.25F, 12.3F}, {Button::jump, Button::game_4, Button::game_16}, {Button::crouch}};
    Bytes bytes;
    encode(input, bytes);
    EXPECT_EQ(bytes,
              bytes_of({2, 40, 200, 0xDC, 0xB1, 0x0D, 0xE2, 0x77, 0x01, 0x80, 0x00, 0x08, 0x04, 0x00, 0x00, 0x00}));
    const Input arrived = quantize(input);
    EXPECT_EQ(arrived.move, input.move);
    EXPECT_EQ(arrived.look.yaw, input.look.yaw);
    EXPECT_EQ(arrived.look.pitch, input.look.pitch);
    EXPECT_TRUE(arrived.held == input.held && arrived.pressed == input.pressed);
}

TEST(Wire, AGamesInputComesThroughExactlyAndCostsOnlyWhatItUses) {
    std::mt19937 random(5);
    for (std::size_t used = 0; used <= 32; ++used) {
        Input input{.look = {179.9F, 0}};
        std::ranges::generate(std::span(input.game.bytes).first(used),
                              [&] { return static_cast<std::byte>(random() | 1U); });
        Bytes bytes;
        encode(input, bytes);
        EXPECT_EQ(bytes.size(), input_bytes + (used == 0 ? 0 : 1 + (used + 7) / 8 + used));
        EXPECT_EQ(quantize(input).game, input.game);
        EXPECT_EQ(quantize(input).look.yaw, input.look.yaw);
        ByteView cut = std::span(bytes).first(bytes.size() - 1);
        EXPECT_EQ(decode(cut, input).error, "the input is cut short");
    }
}

TEST(Wire, QuantizingIsFineAndFinal) {
    std::mt19937 random(3);
    const auto within = [&](float limit) { return std::uniform_real_distribution(-limit, limit)(random); };
    for (int i = 0; i < 20'000; ++i) {
        const Input input{{within(1), within(1)}, {i % 100 == 0 ? 179.99998F : within(720), within(90)}};
        const Input once = quantize(input);
        const Input twice = quantize(once);
        ASSERT_TRUE(once.move == twice.move && once.look.yaw == twice.look.yaw && once.look.pitch == twice.look.pitch)
            << i;
        ASSERT_LT(glm::distance(once.move, input.move), 0.0072);
        ASSERT_NEAR(std::remainder(once.look.yaw - input.look.yaw, 360), 0, 2e-4);
        ASSERT_NEAR(once.look.pitch, input.look.pitch, 2e-3);
    }
    const Input wild = quantize({{30, -15}, {INFINITY, NAN}});
    EXPECT_EQ(wild.move, Vec2(1, -0.5F));
    EXPECT_TRUE(wild.look.yaw == 0 && wild.look.pitch == 0);
}

TEST(Wire, EveryStateOfTheToursComesThroughWholeAndAsASmallDelta) {
    // Against the last tick, and against one that is a round trip of 150 ms old.
    for (const double age : {0.0, 0.15}) {
        std::size_t total = 0;
        std::size_t count = 0;
        for (const Tour& tour : played_tours()) {
            const Tick back = std::max<Tick>(tour.scenario.tick_at(age), 1);
            for (std::size_t tick = back; tick < tour.frames.size(); ++tick, ++count) {
                const State& state = tour.frames[tick].state;
                const State& base = tour.frames[tick - back].state;
                Bytes bytes;
                encode_delta(state, base, bytes);
                total += bytes.size();
                encode(state, bytes);
                ByteView view = bytes;
                State changed;
                State whole;
                ASSERT_EQ(decode_delta(view, base, changed).error, "") << tour.name << ' ' << tick;
                ASSERT_EQ(decode(view, whole).error, "");
                ASSERT_TRUE(view.empty() && hash(changed) == hash(state) && hash(whole) == hash(state));
            }
        }
        const double mean = static_cast<double>(total) / static_cast<double>(count);
        RecordProperty(age == 0 ? "mean_bytes" : "mean_bytes_after_a_round_trip", std::to_string(mean));
        EXPECT_LT(mean, 64) << age;
    }
}

TEST(Wire, RefusesWhatIsCutChangedOrInvalidAndChangesNothing) {
    const std::vector<app::Frame>& frames = played_tours().front().frames;
    const State& state = frames[200].state;
    Bytes bytes;
    encode_delta(state, frames[190].state, bytes);
    const auto error_for = [&](ByteView view, const State& base) {
        State read = frames[0].state;
        const std::size_t size = view.size();
        const Status status = decode_delta(view, base, read);
        EXPECT_TRUE(status.ok() ? validate(read).ok() : hash(read) == hash(frames[0].state) && view.size() == size);
        return status.error;
    };
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_EQ(error_for(ByteView(bytes).first(size), frames[190].state), "the state is cut short");
    }
    EXPECT_EQ(error_for(bytes, frames[189].state), "the state was encoded against another base");
    for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
        Bytes flipped = bytes;
        flipped[bit / 8] ^= static_cast<std::byte>(1U << bit % 8);
        const std::string error = error_for(flipped, frames[190].state);
        EXPECT_TRUE(bit >= 8 || error.find("wire version") != std::string::npos);
    }
    const auto error_with = [&](void (*spoil)(State&)) {
        State bad = state;
        spoil(bad);
        Bytes sent;
        encode(bad, sent);
        return error_for(sent, {});
    };
    EXPECT_EQ(error_with([](State& bad) { bad.velocity.y = NAN; }), "the state has a bad velocity");
    EXPECT_EQ(error_with([](State& bad) { bad.up = {1, 0, 0}; }), "the state has a bad frame");
    EXPECT_EQ(error_with([](State& bad) { bad.attitude.w = 0.5F; }), "the state has a bad attitude");
    EXPECT_EQ(error_with([](State& bad) { bad.memory.jump_buffer = -1; }), "the state has a bad memory.jump_buffer");
    EXPECT_EQ(error_with([](State& bad) { bad.memory.on_wall = 2; }), "the state has a bad memory.on_wall");
}

TEST(Wire, NamesTheFieldOfEveryByte) {
    const State state = played_tours().front().frames[100].state;
    EXPECT_EQ(first_difference(state, state), "");
    for (std::size_t at = 0; at < sizeof(State); ++at) {
        auto bytes = std::bit_cast<std::array<std::byte, sizeof(State)>>(state);
        bytes[at] ^= std::byte{1};
        const std::string_view field = first_difference(state, std::bit_cast<State>(bytes));
        ASSERT_FALSE(field.empty());
        EXPECT_TRUE(at != offsetof(State, ground.normal) + 11 || field == "ground.normal");
        EXPECT_TRUE(at != sizeof(State) - 1 || field == "game");
    }
}

TEST(Rewinding, FromAnyTickOfAnyTourGivesTheSameBits) {
    for (const Tour& tour : played_tours()) {
        const double dt = 1 / tour.scenario.tick_rate;
        app::Stage stage(tour.scenario.level, 0, tour.scenario.tick_rate);
        Cache cache;
        // Backward, so that the cache and the bodies always come from another time.
        for (std::size_t from = tour.frames.size() - 4; from-- > 0;) {
            State state = tour.frames[from].state;
            for (std::size_t tick = from + 1; tick <= from + 3; ++tick) {
                stage.seek(tick, dt);
                step(tour.scenario.profile, stage.world(), state, tour.frames[tick].input, static_cast<float>(dt),
                     cache);
                ASSERT_EQ(first_difference(state, tour.frames[tick].state), "") << tour.name << ' ' << tick;
            }
        }
    }
}

} // namespace
} // namespace gambol::test::wire_test
