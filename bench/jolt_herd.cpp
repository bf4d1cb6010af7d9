#include "herd.hpp"

#include "stage/jolt/engine.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace gambol::bench {
namespace {

/// Jolt's own character collider tests every pair. This hands it only the neighbours, as a game would.
class NeighbourGrid {
public:
    void fill(std::span<const JPH::Ref<JPH::CharacterVirtual>> characters) {
        for (auto& cell : cells_) {
            cell.clear();
        }
        for (const auto& character : characters) {
            cells_[index_of(character->GetPosition(), 0, 0)].push_back(character);
        }
    }

    void find(JPH::RVec3Arg position, JPH::Array<JPH::CharacterVirtual*>& neighbours) const {
        neighbours.clear();
        for (const float x : {-cell_size / 2, cell_size / 2}) {
            for (const float z : {-cell_size / 2, cell_size / 2}) {
                for (JPH::CharacterVirtual* other : cells_[index_of(position, x, z)]) {
                    neighbours.push_back(other);
                }
            }
        }
    }

private:
    static constexpr std::size_t side = 64;
    static constexpr float cell_size = 2;

    static std::size_t index_of(JPH::RVec3Arg position, float x, float z) {
        const auto wrapped = [](double coordinate) {
            return static_cast<std::size_t>(static_cast<long>(std::floor(coordinate / cell_size))) % side;
        };
        return wrapped(position.GetX() + x) * side + wrapped(position.GetZ() + z);
    }

    std::vector<std::vector<JPH::CharacterVirtual*>> cells_{side * side};
};

/// Jolt's own recorder is a string stream, which would slow it unfairly.
class Recorder final : public JPH::StateRecorder {
public:
    void clear() { size_ = 0; }
    void rewind() { read_ = 0; }

    void WriteBytes(const void* data, std::size_t size) override {
        if (size_ + size > bytes_.size()) {
            bytes_.resize(2 * (size_ + size));
        }
        std::memcpy(bytes_.data() + std::exchange(size_, size_ + size), data, size);
    }
    void ReadBytes(void* data, std::size_t size) override {
        std::memcpy(data, bytes_.data() + std::exchange(read_, read_ + size), size);
    }
    [[nodiscard]] bool IsEOF() const override { return read_ > size_; }
    [[nodiscard]] bool IsFailed() const override { return false; }

private:
    std::vector<std::byte> bytes_;
    std::size_t size_ = 0;
    std::size_t read_ = 0;
};

class JoltHerd final : public Herd {
public:
    explicit JoltHerd(const Course& course)
        : stage_(course.level), collide_(course.collide), was_held_(course.walkers.size()) {
        JPH::CharacterVirtualSettings settings;
        settings.mShape =
            new JPH::RotatedTranslatedShape({0, body_height / 2, 0}, JPH::Quat::sIdentity(),
                                            new JPH::CapsuleShape(body_height / 2 - body_radius, body_radius));
        settings.mMaxSlopeAngle = JPH::DegreesToRadians(max_slope);
        settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -body_radius);
        update_.mWalkStairsStepUp = {0, step_height, 0};
        update_.mStickToFloorStepDown = {0, -step_height - walk_speed * dt, 0};
        for (const Walker& walker : course.walkers) {
            const glm::vec<3, JPH::Real> start(walker.start);
            characters_.emplace_back(new JPH::CharacterVirtual(&settings, {start.x, start.y, start.z},
                                                               JPH::Quat::sIdentity(), &stage_.jolt().physics()));
            characters_.back()->SetCharacterVsCharacterCollision(collide_ ? &neighbours_ : nullptr);
        }
    }

    void tick(std::span<const Order> orders) override {
        if (collide_) {
            grid_.fill(characters_);
        }
        for (std::size_t index = 0; index < characters_.size(); ++index) {
            JPH::CharacterVirtual& character = *characters_[index];
            if (collide_) {
                grid_.find(character.GetPosition(), neighbours_.mCharacters);
            }
            character.UpdateGroundVelocity();
            const bool grounded = character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
            const bool is_held = orders[index].held.has(Button::jump);
            const float take_off = is_held && !was_held_[index] ? jump_speed : 0;
            was_held_[index] = is_held;
            const float rising = (grounded ? take_off : character.GetLinearVelocity().GetY()) - gravity * dt;
            const JPH::Vec3 carried = grounded ? character.GetGroundVelocity() : JPH::Vec3::sZero();
            character.SetLinearVelocity(carried +
                                        JPH::Vec3(orders[index].velocity.x, rising, orders[index].velocity.z));
            character.ExtendedUpdate(dt, {0, -gravity, 0}, update_, {}, {}, {}, {}, allocator_);
        }
    }

    void save(std::size_t slot) override {
        saved_[slot].clear();
        for (const auto& character : characters_) {
            character->SaveState(saved_[slot]);
        }
    }

    void restore(std::size_t slot) override {
        saved_[slot].rewind();
        for (const auto& character : characters_) {
            character->RestoreState(saved_[slot]);
        }
    }

    [[nodiscard]] DVec3 feet(std::size_t index) const override {
        const JPH::RVec3 position = characters_[index]->GetPosition();
        return {position.GetX(), position.GetY(), position.GetZ()};
    }

private:
    app::Stage stage_;
    bool collide_;
    std::vector<bool> was_held_; ///< Each one's jump button.
    JPH::TempAllocatorImpl allocator_{1U << 22U};
    JPH::CharacterVirtual::ExtendedUpdateSettings update_;
    JPH::CharacterVsCharacterCollisionSimple neighbours_;
    NeighbourGrid grid_;
    std::array<Recorder, slots> saved_;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

} // namespace

std::unique_ptr<Herd> make_jolt_herd(const Course& course) {
    return std::make_unique<JoltHerd>(course);
}

} // namespace gambol::bench
