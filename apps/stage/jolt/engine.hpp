#pragma once

#include "stage/engine.hpp"

#include <gambol/jolt/world.hpp>

namespace JPH { // NOLINT(readability-identifier-naming)
class BodyID;
}

namespace gambol::app {

class JoltEngine final : public Engine {
public:
    // The `JPH::ObjectLayer`s. A moving body collides with both.
    static constexpr std::uint16_t fixed_layer = 0;
    static constexpr std::uint16_t moving_layer = 1;

    JoltEngine(const Level& level, const EngineOptions& options);
    ~JoltEngine() override;

    [[nodiscard]] World& world() override;
    void apply(std::span<const Impulse> impulses) override;
    void drive(std::size_t body, const BodyPose& from, const BodyPose& to, double seconds, const Vec3& spin) override;
    void place(std::size_t body, const BodyPose& pose) override;
    void simulate(double dt) override;
    void set_gravity(float gravity) override;
    [[nodiscard]] Resume::Body dynamic_body(std::size_t body) const override;
    void set_dynamic_body(const Resume::Body& body) override;
    [[nodiscard]] net::MovingBodies& shared_bodies() override;
    [[nodiscard]] Bounds bounds() const override;
    [[nodiscard]] std::string save() const override;
    void restore(const std::string& saved) override;

    [[nodiscard]] JPH::PhysicsSystem& physics();
    [[nodiscard]] JPH::BodyID id_of(std::size_t body) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::app
