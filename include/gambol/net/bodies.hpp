#pragma once

#include <gambol/net/client.hpp>

// Keeps a client's moving bodies in step with the server's. Both must have the same bodies, with the same ids.
namespace gambol::net {

/// A dynamic or kinematic body, in its engine's own bits.
struct BodyState {
    BodyId id = no_body;
    std::uint64_t handle = 0; ///< The engine's own name for it, which is not sent.
    Bounds bounds{};          ///< Nor is this.
    DVec3 position{0};        ///< Of the centre of mass.
    Quat rotation = no_rotation;
    Vec3 velocity{0};
    Vec3 spin{0}; ///< rad/s.
    bool kinematic = false;
    bool asleep = false;
};

/// The moving bodies of a physics engine. `JoltBodies` is one.
class MovingBodies {
public:
    virtual ~MovingBodies() = default;

    /// Appends them all, in any order.
    virtual void list(std::vector<BodyState>& bodies) const = 0;
    /// So that `list` gives the same bits. The body may have gone since it was listed.
    virtual void set(const BodyState& body) = 0;
    /// N s at the centre of mass, and N m s about it.
    virtual void push(std::uint64_t handle, const Vec3& linear, const Vec3& angular) = 0;
};

/// The server's side, for all its clients.
///
/// Each tick: `add` each character after its step, apply the impulses, `record`, and give each seat what `write`
/// returns.
class BodySender {
public:
    /// `bodies` must outlive it.
    explicit BodySender(const MovingBodies& bodies, const Timing& timing = {});
    BodySender(BodySender&& other) noexcept;
    BodySender& operator=(BodySender&& other) noexcept;
    ~BodySender();

    /// Other clients take it that this character goes on as it is.
    void add(const State& state, const Input& input, std::span<const Impulse> impulses);
    void record();
    /// For `Seat::attach`: the bodies that are most due to the client of `viewer`, and the nearest characters that may
    /// push them, in at most `room` bytes. `viewer` is as it was reported. `shows` is as for `Seat::packet`.
    [[nodiscard]] Bytes write(const State& viewer, std::size_t room, const std::function<bool(BodyId)>& shows = {});

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Calls `step` once for another player's character. It moves no body, and applies no impulse.
using StepOther = std::function<Output(State& state, const Input& input, const Crowd& crowd)>;

/// A client's side: its `ClientOptions::shared`. `Simulate` must then move the bodies through its tick, step, and apply
/// the impulses, in a replay too.
class BodyReceiver final : public SharedWorld {
public:
    /// `bodies` must outlive it. It reads the options' timing and smoothing.
    BodyReceiver(MovingBodies& bodies, StepOther step_other, const ClientOptions& options = {});
    BodyReceiver(const BodyReceiver&) = delete;
    BodyReceiver& operator=(const BodyReceiver&) = delete;
    ~BodyReceiver() override;

    Status restore(const State& own, ByteView bytes) override;
    void keep(const State& own) override;
    bool agrees(const State& own, ByteView bytes) override;

    void update_view(float frame_dt);
    /// Turns a body's present pose into the one to draw: `alpha` of the way from the tick before, with corrections
    /// smoothed out.
    void smooth(BodyId id, float alpha, DVec3& position, Quat& rotation) const override;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::net
