#pragma once

#include "jolt/convert.hpp"

#include <Jolt/Core/Mutex.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <atomic>

#include <unordered_map>

namespace gambol::detail {

/// Numbers the large shapes that cannot be edited, such as meshes. It keeps a reference to each, since Jolt would give
/// a new shape the address of a freed one. Any number of threads may use it at once.
class ShapeRegistry {
public:
    /// See `Body::shape_version`. The caller must keep `shape` alive, as by a lock on its body.
    std::uint64_t version_of(const JPH::Shape& shape);
    /// Now and then, lets go of the shapes that nothing else has.
    void tidy();

private:
    struct Entry {
        JPH::RefConst<JPH::Shape> shape;
        std::uint64_t version = 0;
    };

    static std::uint64_t next_number();
    void sweep_locked();

    JPH::Mutex mutex_;
    std::unordered_map<const JPH::Shape*, Entry> entries_;
    std::size_t tidyings_ = 0;
    std::size_t sweep_at_ = 0; ///< A count of entries, so that sweeping costs no more than adding.
    /// No other registry ever has it, and it changes before an address can be used again.
    std::atomic<std::uint64_t> epoch_{next_number()};
};

} // namespace gambol::detail
