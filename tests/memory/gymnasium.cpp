#include "memory/gymnasium.hpp"
#include "support/tuned.hpp"

namespace gambol::test {
namespace {

Hull block(float bottom, float top) {
    Hull hull{.rounding = 0.15F};
    for (unsigned corner = 0; corner < 8; ++corner) {
        hull.points.emplace_back((corner & 1U) != 0 ? 0.3F : -0.3F, (corner & 2U) != 0 ? top : bottom,
                                 (corner & 4U) != 0 ? 0.2F : -0.2F);
    }
    return hull;
}

Profile on_limbs() {
    Profile profile;
    const Status status = profile.set_body_plan(
        {.stances = {{"stand", block(0.45F, 1.8F)}, {"crouch", block(0.3F, 1)}, {"leap", block(0.1F, 1.7F), -90}},
         .transitions = {{{"stand", "crouch"}, "leap", {.move = {"leap"}}},
                         {{"stand", "leap"}, "crouch", {.not_move = {"leap"}, .ducking = true}},
                         {{"crouch", "leap"}, "stand", {.not_move = {"leap"}, .ducking = false}}},
         .legs = {{{{-0.12F, 0.9F, 0}}, {{0.12F, 0.9F, 0}}}},
         .arms = {{{{-0.2F, 1.45F, 0}}, {{0.2F, 1.45F, 0}}}}});
    if (!status.ok()) {
        throw std::invalid_argument(status.error);
    }
    return tuned({{"body.motor", "limbs"}}, profile);
}

Profile with(std::initializer_list<std::string_view> abilities, Profile profile) {
    for (const std::string_view ability : abilities) {
        profile = tuned({{std::string(ability) + ".enabled", true}}, profile);
    }
    return profile;
}

Profile profile_for(Repertoire repertoire) {
    switch (repertoire) {
    case Repertoire::acrobat:
        return with({"dodge", "slide", "bullet_jump", "glide", "heavy_landing"}, tuned({{"jump.air_jumps", 1.0}}));
    case Repertoire::parkour:
        return with(
            {"slide", "wall_run", "wall_climb", "wall_jump", "vault", "hook_pull", "swing"},
            tuned(
                {{"jump.air_jumps", 1.0}, {"jump.jet_time", 0.2}, {"air.bend_rate", 70.0}, {"air.surf_control", 4.0}}));
    case Repertoire::classic:
        return tuned({{"ground.rule", "classic"}, {"air.surf", true}});
    case Repertoire::limbs:
        return with({"mantle", "vault", "climb", "narrow", "leap", "fly", "slide", "wall_run"}, on_limbs());
    default:
        return with({"cruise", "charged_jump", "soar", "tilt", "dive", "burrow"}, tuned({{"jump.enabled", false}}));
    }
}

} // namespace

Gymnasium::Gymnasium(Repertoire repertoire, std::uint64_t seed) : arena(seed, {.moving = seed % 2 == 0}), whim(seed) {
    arena.profile = profile_for(repertoire);
    for (std::size_t index = 2; index < arena.world.things.size(); index += 3) {
        arena.world.things[index].body.surface.flags = index % 2 == 0 ? Surface::ladder : Surface::burrow;
    }
    arena.world.set_hooks({{1, {3, 2, 3}}, {2, {-3, -1, 2}}, {3, {0, 1, -4}}});
    arena.start = spawn(arena.profile, arena.world, {.position = arena.start.position});
}

Output Gymnasium::play(State& state, Cache& cache) const {
    constexpr Tick ticks_per_whim = 15;
    Dice dice(whim * 1'000'003 + state.tick / ticks_per_whim);
    Input input{.move = {0, dice.one_in(5) ? 0 : 1}, .look = {dice.between(-180, 180), dice.between(-60, 60)}};
    input.move.x = dice.one_in(4) ? dice.between(-1, 1) : 0;
    for (const ButtonName& name : button_names) {
        input.held.set(name.button, dice.one_in(name.button == Button::jump ? 2 : 7));
    }
    return step(arena.profile, arena.world, state, input, arena.dt, cache);
}

} // namespace gambol::test
