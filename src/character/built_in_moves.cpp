#include "character/move_set.hpp"
#include "moves/built_in.hpp"
#include "moves/limbs/limb_moves.hpp"
#include "moves/sand/built_in.hpp"

#include <array>
#include <cstdlib>

namespace gambol::detail {
namespace {

using namespace moves;

constexpr auto interrupt = Transition::When::interrupt;

// Read top to bottom: the first row that leads from the active move to one that can start wins.
// clang-format off
constexpr auto table = std::to_array<Transition>({
    {any, fly, interrupt},

    {idle, burrow, interrupt}, {idle, cruise, interrupt}, {idle, climb, interrupt},
    {idle, vault, interrupt}, {idle, mantle, interrupt}, {idle, narrow, interrupt},
    {idle, hook_pull, interrupt}, {idle, swing, interrupt}, {idle, bullet_jump, interrupt},
    {idle, dodge, interrupt},
    {walk, burrow, interrupt}, {walk, cruise, interrupt}, {walk, climb, interrupt},
    {walk, vault, interrupt}, {walk, mantle, interrupt}, {walk, narrow, interrupt},
    {walk, hook_pull, interrupt}, {walk, swing, interrupt}, {walk, dodge, interrupt},
    {walk, slide, interrupt},
    {cruise, burrow, interrupt}, {cruise, climb, interrupt}, {cruise, vault, interrupt},
    {cruise, mantle, interrupt}, {cruise, narrow, interrupt}, {cruise, hook_pull, interrupt},
    {cruise, swing, interrupt}, {cruise, dodge, interrupt}, {cruise, slide, interrupt},
    {crouch, burrow, interrupt}, {crouch, climb, interrupt}, {crouch, mantle, interrupt},
    {crouch, narrow, interrupt}, {crouch, hook_pull, interrupt}, {crouch, swing, interrupt},
    {crouch, bullet_jump, interrupt}, {crouch, dodge, interrupt},
    {air, dive, interrupt}, {air, leap, interrupt}, {air, climb, interrupt},
    {air, vault, interrupt}, {air, mantle, interrupt}, {air, hook_pull, interrupt},
    {air, swing, interrupt}, {air, bullet_jump, interrupt}, {air, dodge, interrupt},
    {air, slide, interrupt}, {air, wall_climb, interrupt}, {air, wall_run, interrupt},
    {dodge, bullet_jump, interrupt},
    {slide, hook_pull, interrupt}, {slide, swing, interrupt}, {slide, bullet_jump, interrupt},
    {bullet_jump, hook_pull, interrupt}, {bullet_jump, swing, interrupt}, {bullet_jump, vault, interrupt},
    {wall_run, hook_pull, interrupt}, {wall_run, swing, interrupt},
    {wall_climb, mantle, interrupt}, {wall_climb, hook_pull, interrupt}, {wall_climb, swing, interrupt},
    {wall_climb, vault, interrupt}, {wall_climb, wall_run, interrupt},
    {vault, leap, interrupt},
    {mantle, leap, interrupt},
    {climb, mantle, interrupt},
    {narrow, climb, interrupt}, {narrow, mantle, interrupt},

    {idle, air}, {idle, crouch}, {idle, walk},
    {walk, air}, {walk, crouch}, {walk, idle},
    {cruise, air}, {cruise, crouch}, {cruise, idle},
    {crouch, air}, {crouch, walk}, {crouch, idle},
    {air, heavy_landing}, {air, crouch}, {air, walk}, {air, idle},
    {dodge, air}, {dodge, crouch}, {dodge, walk}, {dodge, idle},
    {slide, air}, {slide, crouch}, {slide, walk}, {slide, idle},
    {bullet_jump, air}, {bullet_jump, crouch}, {bullet_jump, walk}, {bullet_jump, idle},
    {heavy_landing, air}, {heavy_landing, crouch}, {heavy_landing, walk}, {heavy_landing, idle},
    {wall_run, air}, {wall_run, crouch}, {wall_run, walk}, {wall_run, idle},
    {wall_climb, air}, {wall_climb, crouch}, {wall_climb, walk}, {wall_climb, idle},
    {vault, slide}, {vault, air}, {vault, crouch}, {vault, walk}, {vault, idle},
    {hook_pull, slide}, {hook_pull, air}, {hook_pull, crouch}, {hook_pull, walk}, {hook_pull, idle},
    {swing, slide}, {swing, air}, {swing, crouch}, {swing, walk}, {swing, idle},
    {mantle, air}, {mantle, crouch}, {mantle, walk}, {mantle, idle},
    {climb, air}, {climb, crouch}, {climb, walk}, {climb, idle},
    {narrow, air}, {narrow, crouch}, {narrow, walk}, {narrow, idle},
    {leap, air}, {leap, crouch}, {leap, walk}, {leap, idle},
    {fly, air}, {fly, crouch}, {fly, walk}, {fly, idle},
    {dive, burrow}, {dive, air}, {dive, crouch}, {dive, walk}, {dive, idle},
    {burrow, air}, {burrow, crouch}, {burrow, walk}, {burrow, idle},
});
// clang-format on

void require(const Status& status) {
    if (!status.ok()) {
        std::abort();
    }
}

MoveSet make_move_set() {
    MoveSet set;
    // The order sets the bits of `MoveMask`, which states store: add new ones at the end. Layers run in this order.
    require(set.add(make_idle()));
    require(set.add(make_walk()));
    require(set.add(make_crouch()));
    require(set.add(make_air()));
    require(set.add(make_sprint()));
    require(set.add(make_wall_jump()));
    require(set.add(make_jump()));
    require(set.add(make_swap_shoulder()));
    require(set.add(make_dodge()));
    require(set.add(make_slide()));
    require(set.add(make_bullet_jump()));
    require(set.add(make_heavy_landing()));
    require(set.add(make_glide()));
    require(set.add(make_wall_run()));
    require(set.add(make_wall_climb()));
    require(set.add(with_arm_vault(make_vault())));
    require(set.add(make_hook_pull()));
    require(set.add(make_swing()));
    require(set.add(make_mantle()));
    require(set.add(make_climb()));
    require(set.add(make_narrow()));
    require(set.add(make_leap()));
    require(set.add(make_fly()));
    require(set.add(make_cruise()));
    require(set.add(make_dive()));
    require(set.add(make_burrow()));
    require(set.add(make_charged_jump()));
    require(set.add(make_tilt()));
    // It uses the wish up, so it comes after the layers that read that.
    require(set.add(make_soar()));
    require(set.add_transitions(table));
    set.next_bit = MoveSet::first_game_bit;
    return set;
}

} // namespace

std::shared_ptr<const MoveSet> built_in_move_set() {
    static const auto set = std::make_shared<const MoveSet>(make_move_set());
    return set;
}

} // namespace gambol::detail
