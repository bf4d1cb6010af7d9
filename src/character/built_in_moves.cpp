#include "character/move_set.hpp"
#include "moves/built_in.hpp"

#include <array>
#include <cstdlib>

namespace gambol::detail {
namespace {

using namespace moves;

// Read top to bottom: the first row that leads from the active move to one that can start wins.
// clang-format off
constexpr auto table = std::to_array<Transition>({
    {idle,   air}, {idle,   crouch}, {idle,   walk},
    {walk,   air}, {walk,   crouch}, {walk,   idle},
    {crouch, air}, {crouch, walk},   {crouch, idle},
    {air, crouch}, {air,    walk},   {air,    idle},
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
    require(set.add(make_jump()));
    require(set.add(make_swap_shoulder()));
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
