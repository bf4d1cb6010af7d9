#pragma once

#include <gambol/character/step.hpp>

#include <variant>
#include <vector>

namespace gambol {

/// Orders steer in straight lines. Finding a way round things is the game's job.
namespace orders {

/// Arrives once it is at rest there.
struct GoTo {
    DVec3 point{0};
};

/// Passes each point in turn, and stops at the last.
struct FollowPath {
    std::vector<DVec3> points;
    bool loop = false; ///< Goes on from the last point to the first, and so never arrives.
};

/// Keeps near another character until it is cancelled or blocked, and counts as arrived while it is near.
struct FollowActor {
    const State* leader = nullptr; ///< Must outlive the order.
    float distance = 2;            ///< Metres.
};

/// Turns the view and the body.
struct Face {
    DVec3 point{0};
};

/// Arrives once it is at rest.
struct Stop {};

} // namespace orders

using Order = std::variant<orders::Stop, orders::GoTo, orders::FollowPath, orders::FollowActor, orders::Face>;

/// The parts of a player's input that an order replaces.
struct Takeover {
    bool move = true;
    bool look = true;
    Buttons buttons = Buttons::all();
};

struct OrderOptions {
    Buttons held{}; ///< Held down on the way, such as `sprint` or `slow`.
    Takeover takes{};
    float within = 0.3F;   ///< Metres from a point that count as being there.
    float turn_rate = 360; ///< Degrees a second at which the view turns.
    float patience = 2;    ///< Seconds of getting nowhere after which it is blocked.
    bool jumps = true;     ///< Whether it tries a jump before it gives up.
};

enum class OrderStatus : std::uint8_t { none, running, arrived, blocked };

/// Turns orders into the `Input` of one character of any profile. It is a value: copy it to save it.
class Orders {
public:
    /// Replaces the present order. One with a bad point or option is blocked at once.
    void give(Order order, const OrderOptions& options = {});
    /// Hands back to the player.
    void cancel();

    /// Whether an order has the character. It hands back by itself once it has arrived or is blocked.
    [[nodiscard]] bool in_charge() const { return in_charge_; }
    /// Of the last order given.
    [[nodiscard]] OrderStatus status() const { return status_; }

    /// Call before each `step`, with that step's arguments. Returns `player` with the order's parts in it.
    Input steer(const Profile& profile, const World& world, const State& state, const Input& player, float dt,
                Cache& cache);

private:
    class Steering;

    /// Tells whether a distance or an angle is still coming down.
    struct Progress {
        float best = -1; ///< Negative before the first measure.
        float time = 0;  ///< Seconds since `best` last fell.
        DVec3 place{0};  ///< With `time_there`: where it has been standing, and for how long.
        float time_there = 0;
    };

    Order order_;
    OrderOptions options_;
    OrderStatus status_ = OrderStatus::none;
    bool in_charge_ = false;
    bool coasting_ = false;
    std::size_t next_point_ = 0;
    float time_astray_ = 0; ///< Seconds for which it has been moving across or away from its goal.
    Progress progress_;
};

} // namespace gambol
