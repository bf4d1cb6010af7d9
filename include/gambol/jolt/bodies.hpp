#pragma once

#include <gambol/jolt/world.hpp>
#include <gambol/net/bodies.hpp>

namespace gambol {

/// The dynamic and kinematic rigid bodies of a `JoltWorld`, for `net::BodySender` and `net::BodyReceiver`. Proxies are
/// not among them. Call nothing of it while the physics system updates.
class JoltBodies final : public net::MovingBodies {
public:
    /// `world` must outlive it. `shares` may leave bodies out, such as those that each side moves by the tick alone.
    explicit JoltBodies(const JoltWorld& world, std::function<bool(const JPH::Body&)> shares = {})
        : world_(&world), shares_(std::move(shares)) {}

    void list(std::vector<net::BodyState>& bodies) const override;
    void set(const net::BodyState& body) override;
    void push(std::uint64_t handle, const Vec3& linear, const Vec3& angular) override;

private:
    const JoltWorld* world_;
    std::function<bool(const JPH::Body&)> shares_;
};

} // namespace gambol
