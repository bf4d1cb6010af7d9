#include "moves/limbs/limb_moves.hpp"
#include "character/move_set.hpp"

namespace gambol::detail {
namespace {

using namespace moves;

constexpr auto interrupt = Transition::When::interrupt;

// These rows go above the ordinary ones, so those for `vault` are repeated: a rail is vaulted rather than mantled.
// clang-format off
constexpr auto table = std::to_array<Transition>({
    {any, fly, interrupt},
    {air, leap, interrupt}, {mantle, leap, interrupt}, {vault, leap, interrupt},

    {idle, climb,  interrupt}, {walk, climb,  interrupt}, {crouch, climb,  interrupt}, {air, climb,  interrupt},
    {idle, vault,  interrupt}, {walk, vault,  interrupt},                              {air, vault,  interrupt},
    {idle, mantle, interrupt}, {walk, mantle, interrupt}, {crouch, mantle, interrupt}, {air, mantle, interrupt},
    {idle, narrow, interrupt}, {walk, narrow, interrupt}, {crouch, narrow, interrupt},
    {narrow, climb, interrupt}, {narrow, mantle, interrupt}, {climb, mantle, interrupt}, {wall_climb, mantle, interrupt},

    {mantle, air}, {mantle, crouch}, {mantle, walk}, {mantle, idle},
    {climb,  air}, {climb,  crouch}, {climb,  walk}, {climb,  idle},
    {narrow, air}, {narrow, crouch}, {narrow, walk}, {narrow, idle},
    {leap,   air}, {leap,   crouch}, {leap,   walk}, {leap,   idle},
    {fly,    air}, {fly,    crouch}, {fly,    walk}, {fly,    idle},
});
// clang-format on

} // namespace

Status add_limb_moves(MoveSet& set) {
    set.replace(with_arm_vault(set.moves[set.find_move(vault.id)].ability));
    for (const auto make : {make_mantle, make_climb, make_narrow, make_leap, make_fly}) {
        if (Status status = set.add(make()); !status.ok()) {
            return status;
        }
    }
    return set.add_transitions(table);
}

} // namespace gambol::detail
