#pragma once

#include "motor/geometry.hpp"
#include "motor/shape_store.hpp"

#include <gambol/motor/output.hpp>

#include <vector>

namespace gambol::detail {

struct CacheData {
    ShapeStore shapes;
    std::vector<Piece> spilled_pieces; ///< For when `Surroundings` has more than it keeps on the stack.
    /// A hash of all that the motor read in a tick that changed nothing. The same again needs no work.
    std::optional<std::uint64_t> rest_key;
    decltype(Output::contacts) rest_contacts;
};

} // namespace gambol::detail
