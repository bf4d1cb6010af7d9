#include "character/move_set.hpp"
#include "moves/sand/built_in.hpp"

namespace gambol::detail {
namespace {

using namespace moves;

constexpr auto interrupt = Transition::When::interrupt;

// clang-format off
constexpr auto table = std::to_array<Transition>({
    {air,    dive,   interrupt},
    {idle,   burrow, interrupt}, {idle, cruise, interrupt},
    {walk,   burrow, interrupt}, {walk, cruise, interrupt},
    {crouch, burrow, interrupt},
    {cruise, burrow, interrupt},

    {dive,   burrow}, {dive,   air},    {dive,   crouch}, {dive,   walk}, {dive, idle},
    {burrow, air},    {burrow, crouch}, {burrow, walk},   {burrow, idle},
});
// clang-format on

} // namespace

Status add_sand_moves(MoveSet& set) {
    // Layers run in this order, and `soar` uses the wish up.
    for (const Status& status : {set.add(make_cruise()), set.add(make_dive()), set.add(make_burrow()),
                                 set.add(make_charged_jump()), set.add(make_tilt()), set.add(make_soar())}) {
        if (!status.ok()) {
            return status;
        }
    }
    // A cruise takes the place of a walk, so it leads wherever a walk does.
    std::vector<Transition> rows(table.begin(), table.end());
    for (const Transition& row : set.transitions) {
        if (row.from == walk) {
            rows.push_back({cruise, row.to, row.when});
        }
    }
    return set.add_transitions(rows);
}

} // namespace gambol::detail
