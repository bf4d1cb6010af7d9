#include "character/move_set.hpp"
#include "moves/built_in.hpp"

#include <array>
#include <cstdlib>

namespace gambol::detail {
namespace {

using namespace moves;

constexpr auto interrupt = Transition::When::interrupt;

// Read top to bottom: the first row that leads from the active move to one that can start wins.
// clang-format off
constexpr auto table = std::to_array<Transition>({
    {idle,        hook_pull, interrupt}, {idle,        swing, interrupt}, {idle,        vault, interrupt},
    {walk,        hook_pull, interrupt}, {walk,        swing, interrupt}, {walk,        vault, interrupt},
    {crouch,      hook_pull, interrupt}, {crouch,      swing, interrupt},
    {air,         hook_pull, interrupt}, {air,         swing, interrupt},
    {slide,       hook_pull, interrupt}, {slide,       swing, interrupt},
    {bullet_jump, hook_pull, interrupt}, {bullet_jump, swing, interrupt}, {bullet_jump, vault, interrupt},
    {wall_run,    hook_pull, interrupt}, {wall_run,    swing, interrupt},
    {wall_climb,  hook_pull, interrupt}, {wall_climb,  swing, interrupt}, {wall_climb,  vault, interrupt},

    {idle,   bullet_jump, interrupt}, {idle,   dodge, interrupt},
    {walk,   dodge,       interrupt}, {walk,   slide, interrupt},
    {crouch, bullet_jump, interrupt}, {crouch, dodge, interrupt},
    {air,    bullet_jump, interrupt}, {air,    dodge, interrupt}, {air, slide, interrupt},
    {dodge,  bullet_jump, interrupt},
    {slide,  bullet_jump, interrupt},

    {air,        vault,    interrupt}, {air, wall_climb, interrupt}, {air, wall_run, interrupt},
    {wall_climb, wall_run, interrupt},
    {vault, slide}, {hook_pull, slide}, {swing, slide},

    {idle,          air},           {idle,          crouch}, {idle,          walk},
    {walk,          air},           {walk,          crouch}, {walk,          idle},
    {crouch,        air},           {crouch,        walk},   {crouch,        idle},
    {air,           heavy_landing}, {air,           crouch}, {air,           walk}, {air,           idle},
    {dodge,         air},           {dodge,         crouch}, {dodge,         walk}, {dodge,         idle},
    {slide,         air},           {slide,         crouch}, {slide,         walk}, {slide,         idle},
    {bullet_jump,   air},           {bullet_jump,   crouch}, {bullet_jump,   walk}, {bullet_jump,   idle},
    {heavy_landing, air},           {heavy_landing, crouch}, {heavy_landing, walk}, {heavy_landing, idle},
    {wall_run,      air},           {wall_run,      crouch}, {wall_run,      walk}, {wall_run,      idle},
    {wall_climb,    air},           {wall_climb,    crouch}, {wall_climb,    walk}, {wall_climb,    idle},
    {vault,         air},           {vault,         crouch}, {vault,         walk}, {vault,         idle},
    {hook_pull,     air},           {hook_pull,     crouch}, {hook_pull,     walk}, {hook_pull,     idle},
    {swing,         air},           {swing,         crouch}, {swing,         walk}, {swing,         idle},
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
    require(set.add(make_vault()));
    require(set.add(make_hook_pull()));
    require(set.add(make_swing()));
    require(set.add_transitions(table));
    require(add_limb_moves(set));
    require(add_sand_moves(set));
    set.next_bit = MoveSet::first_game_bit;
    return set;
}

} // namespace

std::shared_ptr<const MoveSet> built_in_move_set() {
    static const auto set = std::make_shared<const MoveSet>(make_move_set());
    return set;
}

} // namespace gambol::detail
