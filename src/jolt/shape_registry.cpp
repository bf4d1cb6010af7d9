#include "jolt/shape_registry.hpp"

#include "math/hashing.hpp"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>

#include <algorithm>
#include <array>

namespace gambol::detail {
namespace {

/// `SetEmbedded` adds 0x0ebedded to the count of a shape that may end while it has references.
bool is_embedded(const JPH::Shape& shape) {
    return shape.GetRefCount() >= 0x0800'0000;
}

bool is_immutable(const JPH::Shape& shape) {
    if (is_embedded(shape)) {
        return false;
    }
    switch (shape.GetSubType()) {
    case JPH::EShapeSubType::StaticCompound: {
        const auto& parts = static_cast<const JPH::CompoundShape&>(shape).GetSubShapes();
        return std::all_of(parts.begin(), parts.end(), [](const auto& part) { return is_immutable(*part.mShape); });
    }
    case JPH::EShapeSubType::RotatedTranslated:
    case JPH::EShapeSubType::Scaled:
    case JPH::EShapeSubType::OffsetCenterOfMass:
        return is_immutable(*static_cast<const JPH::DecoratedShape&>(shape).GetInnerShape());
    case JPH::EShapeSubType::Mesh:
    case JPH::EShapeSubType::ConvexHull:
    case JPH::EShapeSubType::Box:
    case JPH::EShapeSubType::Sphere:
    case JPH::EShapeSubType::Capsule:
    case JPH::EShapeSubType::TaperedCapsule:
    case JPH::EShapeSubType::Cylinder:
    case JPH::EShapeSubType::TaperedCylinder:
    case JPH::EShapeSubType::Triangle:
        return true;
    default:
        return false;
    }
}

} // namespace

std::uint64_t ShapeRegistry::next_number() {
    static std::atomic<std::uint64_t> count{0};
    return ++count;
}

std::uint64_t ShapeRegistry::version_of(const JPH::Shape& shape) {
    struct Recent {
        std::uint64_t epoch = 0;
        const JPH::Shape* shape = nullptr;
        std::uint64_t version = 0;
    };
    // So that threads share no lock in the usual case.
    thread_local std::array<Recent, 256> recents;
    Recent& recent = recents[mix_hash(0, reinterpret_cast<std::uintptr_t>(&shape)) % recents.size()];
    if (recent.shape == &shape && recent.epoch == epoch_.load()) {
        return recent.version;
    }
    const JPH::lock_guard<JPH::Mutex> lock(mutex_);
    if (!entries_.contains(&shape)) {
        // A reference to any other could outlive it or a part of it. Such a verdict may be kept for its address: at
        // worst, the next shape there is fetched more often than it need be.
        if (!is_immutable(shape)) {
            recent = {epoch_.load(), &shape, 0};
            return 0;
        }
        if (entries_.size() >= sweep_at_) {
            sweep_locked();
        }
        // Even, where the hash of a small shape is odd.
        entries_[&shape] = {&shape, 2 * next_number()};
    }
    recent = {epoch_.load(), &shape, entries_.at(&shape).version};
    return recent.version;
}

void ShapeRegistry::tidy() {
    const JPH::lock_guard<JPH::Mutex> lock(mutex_);
    if (++tidyings_ > entries_.size()) {
        tidyings_ = 0;
        sweep_locked();
    }
}

void ShapeRegistry::sweep_locked() {
    std::erase_if(entries_, [&](const auto& entry) {
        const bool is_unused = entry.second.shape->GetRefCount() == 1;
        if (is_unused) {
            epoch_ = next_number();
        }
        return is_unused;
    });
    sweep_at_ = entries_.size() + entries_.size() / 8;
}

} // namespace gambol::detail
