#include "c/systems/twins.hpp"

namespace gambol::test {

gambol_convention Engine::preset() const {
    auto theirs = sized<gambol_convention>();
    EXPECT_OK(gambol_convention_preset(name, &theirs));
    return theirs;
}

Twins::Twins(const Engine& engine, const char* profile_name, gambol_world_options options)
    : adapter(engine.convention), game(profile_name, (options.convention = at(engine.preset()), options)),
      profile(load_profile(profile_name)), state(twin_of(0, {})), previous(state) {
    add_box(1000, {0, -1, 0}, {64, 1, 64});
}

void Twins::add_box(BodyId id, const Vec3& center, const Vec3& half, bool moves) {
    const std::array<std::uint32_t, 36> indices{0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                                2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    std::array<Vec3, 8> ours{};
    std::array<gambol_vec3, 8> theirs{};
    for (std::size_t corner = 0; corner < ours.size(); ++corner) {
        const Vec3 side(corner % 2, corner / 2 % 2, corner >> 2U);
        theirs[corner] = as<gambol_vec3>(adapter.to_engine.vector(center + half * (2.0F * side - 1.0F)));
        ours[corner] = adapter.to_gambol.vector(as<Vec3>(theirs[corner]));
    }
    const Conversion& in = adapter.to_gambol;
    const MeshPlacement origin{in.position(DVec3(0)), in.rotation(no_rotation), in.vector(Vec3(0)), in.spin(Vec3(0))};
    EXPECT_EQ(world.add({id, ours, indices, origin, {}, ~std::uint64_t{0}, true, moves}).error, "");
    EXPECT_OK(gambol_world_add_mesh(game.world, at(sized(gambol_mesh{.moves = moves ? 1 : 0,
                                                                     .id = id,
                                                                     .vertices = theirs.data(),
                                                                     .indices = indices.data(),
                                                                     .vertex_count = 8,
                                                                     .index_count = 36,
                                                                     .convex = 1}))));
}

Output Twins::step(const Input& input) {
    previous = state;
    const Output output = gambol::step(profile, world, state, input, tick_length, cache);
    game.run(1, to_c(input));
    EXPECT_EQ(game.hash(), hash(state)) << "at tick " << state.tick;
    return output;
}

void Twins::spawn(OwnedCharacter& character, BodyId id, const DVec3& position) const {
    EXPECT_OK(gambol_character_spawn(game.profile, game.world,
                                     at(sized(gambol_spawn{.position = to_c(position), .id = id})), character.out()));
}

State Twins::twin_of(BodyId id, const gambol_dvec3& position) const {
    // Down to the signs of its zeros.
    const Conversion& in = adapter.to_gambol;
    return gambol::spawn(profile, world, {from_c(position), in.vector(Vec3(0)), in(Look{}), id});
}

gambol_input Twins::to_c(const Input& input) const {
    gambol_input theirs{sizeof theirs, as<gambol_vec2>(input.move), as<gambol_look>(adapter.to_engine(input.look)),
                        input.held.bits, input.pressed.bits};
    std::memcpy(theirs.game, &input.game, sizeof theirs.game);
    return theirs;
}

gambol_dvec3 Twins::to_c(const DVec3& position) const {
    return as<gambol_dvec3>(adapter.to_engine.position(position));
}

DVec3 Twins::from_c(const gambol_dvec3& position) const {
    return adapter.to_gambol.position(as<DVec3>(position));
}

DVec3 Twins::position_of(const gambol_character* character) const {
    auto read = sized<gambol_state>();
    EXPECT_OK(gambol_character_get_state(character, &read));
    return from_c(read.position);
}

gambol_world_options failing_while(bool& broken) {
    return {.user = &broken,
            .gather = [](void* user, std::uint64_t, const gambol_bounds*, gambol_gatherer*) -> gambol_result {
                return *static_cast<bool*>(user) ? 99 : GAMBOL_OK;
            },
            .cast_ray = [](void* user, const gambol_ray*, gambol_hit*) -> gambol_result {
                return *static_cast<bool*>(user) ? 99 : GAMBOL_OK;
            }};
}

std::uint64_t hash_of(const gambol_character* character) {
    std::uint64_t hash = 0;
    EXPECT_OK(gambol_character_hash(character, &hash));
    return hash;
}

} // namespace gambol::test
