#pragma once

#include <gambol/net/client.hpp>

#include <span>
#include <vector>

// Other characters are drawn in the past, and bodies in the present. One that moves with a body is drawn where that
// body has since taken it.
namespace gambol::net::detail {

/// A moving body that a character stands on, holds or pushes, as it is at one tick.
struct Carrier {
    BodyId body = no_body;
    /// The character keeps to one spot of it, and the pose counts. Otherwise it only goes along at its velocity, which
    /// does not depend on how well a client has predicted the body.
    bool ridden = false;
    DVec3 position{0};
    Quat rotation = no_rotation;
    Vec3 velocity{0};
};

/// A change of carrier is blended, since the two would draw it in different places.
struct Carriers {
    Carrier present{};
    Carrier former{};
    Tick settling = 0; ///< Ticks until the former has no say.

    [[nodiscard]] float share_of_former(const Timing& timing) const;
};

/// Follows one character from tick to tick.
class CarrierTracker {
public:
    /// Without a world it knows only the ground.
    void follow(const State& state, std::span<const Impulse> impulses, const World* world, const Timing& timing,
                Tick elapsed = 1);

    [[nodiscard]] const Carriers& carriers() const { return carriers_; }

private:
    [[nodiscard]] Carrier choose(const State& state, std::span<const Impulse> impulses, const World* world);

    Carriers carriers_;
    std::optional<std::uint32_t> teleports_;
    Ground last_ground_;
    bool ground_is_fixed_ = false;
};

/// The bodies at one moment, looked up as they are asked for.
class Moment {
public:
    /// `ago` seconds before the end of `tick`, which `world` has reached.
    Moment(const World* world, const Timing& timing, Tick tick, float ago, const SharedWorld* smoother = nullptr)
        : world_(world), smoother_(smoother), timing_(timing), tick_(tick), ago_(ago) {}

    /// In place of a world: what carries the viewer, in this tick and the one before.
    void add(const Carriers& now, const Carriers& before);

    [[nodiscard]] bool knows(BodyId id, const State& rider) { return find(id, rider).body.has_value(); }
    /// `state` with its carriers moved on to this moment.
    State carry(const State& state, const Carriers& carriers);

private:
    struct Known {
        BodyId id;
        std::optional<Body> body;
        float share = 1;
    };

    const Known& find(BodyId id, const State& rider);

    const World* world_;
    const SharedWorld* smoother_;
    Timing timing_;
    Tick tick_;
    float ago_;
    std::vector<Known> known_;
};

} // namespace gambol::net::detail
