// Callers that were compiled against older and newer headers.
#include "c/game.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <vector>

namespace gambol::test::versions_test {
namespace {

constexpr unsigned char untouched = 0xA5;

/// The first `size` bytes of a struct, and then zeros, in a block that goes on with other things.
template <class Sized> class Resized {
public:
    Resized(const Sized& fields, std::size_t size) : bytes(size + 64, untouched) {
        std::fill_n(bytes.begin(), size, 0);
        std::memcpy(bytes.data(), &fields, std::min(size, sizeof fields));
        get()->size = static_cast<std::uint32_t>(size);
    }
    Sized* get() { return reinterpret_cast<Sized*>(bytes.data()); }

    std::vector<unsigned char> bytes;
};

TEST(Versions, AStructOfAnySizeIsFilledAsFarAsItGoes) {
    const Game game("basic", {}, {.velocity = {1, 2, 3}, .position = {4, 5, 6}});
    const gambol_state whole = game.state();
    for (std::uint32_t size = 16; size <= sizeof whole + 40; size += 8) {
        Resized<gambol_state> theirs({}, size);
        std::fill(theirs.bytes.begin() + 4, theirs.bytes.end(), untouched);
        ASSERT_OK(gambol_character_get_state(game.character, theirs.get()));
        EXPECT_EQ(theirs.bytes, Resized(whole, size).bytes) << size;
    }
}

TEST(Versions, WhatAnOlderStructLacksTakesItsDefault) {
    const gambol_input input{
        .move = {0, 1}, .look = {90, 0}, .held = GAMBOL_BUTTON_SPRINT, .pressed = GAMBOL_BUTTON_JUMP};
    for (const auto& [size, same] : {std::pair{offsetof(gambol_input, look), gambol_input{.move = {0, 1}}},
                                     {offsetof(gambol_input, held), gambol_input{.move = {0, 1}, .look = {90, 0}}},
                                     {sizeof input + 20, input}}) {
        const Game old;
        const Game current;
        ASSERT_OK(gambol_character_step(old.character, Resized(input, size).get(), tick_length, nullptr));
        current.run(1, same);
        EXPECT_EQ(old.hash(), current.hash()) << size;
    }

    gambol_world* world = nullptr;
    Resized convention(gambol_convention{.up = GAMBOL_AXIS_Z, .forward = GAMBOL_AXIS_Y, .units_per_metre = -1},
                       offsetof(gambol_convention, units_per_metre));
    EXPECT_OK(gambol_world_create(
        Resized(gambol_world_options{.convention = convention.get()}, offsetof(gambol_world_options, gather)).get(),
        &world));
    gambol_world_destroy(world);
}

TEST(Versions, ControlsThatAnOlderStructLacksStayAsTheyAre) {
    const Game game;
    auto controls = sized<gambol_controls>();
    ASSERT_OK(gambol_character_get_controls(game.character, &controls));
    EXPECT_EQ(controls.jump_scale, 1);
    controls.root_turn = 3;
    controls.filter.ignored[1] = 8;
    ASSERT_OK(gambol_character_set_controls(game.character, &controls));
    ASSERT_OK(gambol_character_set_controls(game.character, Resized(
                                                                gambol_controls{
                                                                    .speed_scale = 2,
                                                                },
                                                                offsetof(gambol_controls, forbidden))
                                                                .get()));
    ASSERT_OK(gambol_character_get_controls(game.character, &(controls = sized<gambol_controls>())));
    EXPECT_EQ(controls.speed_scale, 2);
    EXPECT_EQ(controls.root_turn, 3);
    EXPECT_EQ(controls.filter.ignored[1], 8U);
}

TEST(Versions, AFieldFromTheFutureIsRefusedIfItIsSet) {
    const Game game;
    Resized<gambol_input> input({}, sizeof(gambol_input) + 8);
    input.bytes[sizeof(gambol_input) + 7] = 1;
    EXPECT_TRUE(fails(gambol_character_step(game.character, input.get(), tick_length, nullptr), "input sets a field",
                      GAMBOL_ERROR_VERSION));
    EXPECT_TRUE(fails(gambol_world_add_mesh(game.world, at(sized(gambol_mesh{.reserved = 1}))), "mesh sets a field",
                      GAMBOL_ERROR_VERSION));
    EXPECT_EQ(gambol_api_version(), static_cast<std::uint32_t>(GAMBOL_API_VERSION));
}

TEST(Versions, ASizeThatWasNeverSetIsRefusedBeforeAnythingChanges) {
    const Game game;
    for (const std::uint32_t size : {0U, 3U, std::uint32_t{sizeof(gambol_input*)}, 0xCDCDCDCCU}) {
        EXPECT_TRUE(fails(gambol_character_step(game.character, at(gambol_input{size}), tick_length, nullptr),
                          "input->size is " + std::to_string(size), GAMBOL_ERROR_SIZE));
        EXPECT_TRUE(fails(
            gambol_character_step(game.character, at(sized<gambol_input>()), tick_length, at(gambol_output{size})),
            "output->size", GAMBOL_ERROR_SIZE));
    }
    EXPECT_EQ(game.state().tick, 0U);
}

TEST(Versions, TheFirstVersionsFieldsStayWhereTheyAre) {
    if (sizeof(void*) != 8) {
        GTEST_SKIP() << "These are the offsets with pointers of 64 bits";
    }
    const std::vector<std::size_t> last_fields{offsetof(gambol_convention, roll_right),
                                               offsetof(gambol_parameter, choices),
                                               offsetof(gambol_mesh, convex),
                                               offsetof(gambol_ray, filter),
                                               offsetof(gambol_hit, fraction),
                                               offsetof(gambol_world_options, gravity),
                                               offsetof(gambol_body, inverse_inertia),
                                               offsetof(gambol_spawn, groups),
                                               offsetof(gambol_input, pressed),
                                               offsetof(gambol_output, impulse_count),
                                               offsetof(gambol_event, kind),
                                               offsetof(gambol_contact, point),
                                               offsetof(gambol_impulse, point),
                                               offsetof(gambol_state, grounded),
                                               offsetof(gambol_controls, root_mode),
                                               offsetof(gambol_frame, hold_look),
                                               offsetof(gambol_view, body_opacity)};
    EXPECT_EQ(last_fields,
              (std::vector<std::size_t>{32, 40, 120, 48, 56, 48, 116, 64, 24, 12, 16, 32, 32, 260, 64, 32, 80}));
}

} // namespace
} // namespace gambol::test::versions_test
