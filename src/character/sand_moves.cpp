#include "character/move_set.hpp"

namespace gambol::detail {

Status add_sand_moves(MoveSet& /*set*/) {
    return {};
}

} // namespace gambol::detail
