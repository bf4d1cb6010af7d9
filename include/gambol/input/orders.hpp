#pragma once

#include <gambol/route/route.hpp>

#include <variant>
#include <vector>

namespace gambol {

/// All but `FollowRoute` steer in straight lines.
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

/// Gets there with any of its moves. It stands while it looks for a route, and looks again if it is pushed off that.
/// It needs the stick, the view and all buttons.
struct FollowRoute {
    RouteGoal goal{};
    std::shared_ptr<const Route> route{};                     ///< One to that goal, if the game has it already.
    RouteOptions search{.budget = 600'000, .polish = 30'000}; ///< Its `dt` and `guide` are not used.
    std::uint64_t steps_per_tick = 1000;                      ///< Of the search.
};

} // namespace orders

using Order = std::variant<orders::Stop, orders::GoTo, orders::FollowPath, orders::FollowActor, orders::Face,
                           orders::FollowRoute>;

namespace detail {

/// How far a `FollowRoute` has come.
class Journey {
public:
    enum class Phase : std::uint8_t { starting, planning, following, lost, there, blocked };

    Input steer(const orders::FollowRoute& order, const Profile& profile, const World& world, const State& state,
                float dt, Cache& cache);

    [[nodiscard]] Phase phase() const { return phase_; }
    [[nodiscard]] const std::shared_ptr<const Route>& route() const { return route_; }
    /// While it is following: whether the next stretch leaves it free to step aside.
    [[nodiscard]] bool only_walks(float dt) const;
    /// Waiting for others is no sign that it is lost.
    void be_patient() { stalled_time_ = 0; }

private:
    void plan(const orders::FollowRoute& order, const Profile& profile, const World& world, const State& state,
              float dt, Cache& cache);
    Phase think(const orders::FollowRoute& order, const Profile& profile, const World& world, const State& state);
    Phase check(const orders::FollowRoute& order, const Profile& profile, const World& world, const State& state,
                float dt, Cache& cache);

    Phase phase_ = Phase::starting;
    std::shared_ptr<const Route> route_;
    std::size_t place_ = 0;
    std::uint32_t passed_ = 0; ///< Of the goal's points.
    std::uint32_t passed_before_route_ = 0;
    std::shared_ptr<RouteFinder> finder_;
    bool is_hasty_ = false; ///< The plan was begun in the air.
    Tick planning_ticks_ = 0;
    Tick departure_ = 0;
    Tick checked_until_ = 0;
    std::uint64_t plans_ = 0;
    int failures_ = 0; ///< Routes in a row that it soon lost.
    float stalled_time_ = 0;
};

} // namespace detail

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
    bool jumps = true;     ///< Whether it jumps a gap, and tries a jump before it gives up.
};

enum class OrderStatus : std::uint8_t { none, running, arrived, blocked };

namespace detail {

struct Foresight;

/// What a walker remembers of looking ahead.
class Caution {
public:
    /// Keeps it from a deadly fall, and takes it over a gap or under a low roof if that is what is ahead.
    void take_care(const Foresight& ahead, const OrderOptions& options, Vec3& wish, Buttons& held);

private:
    /// Keeps to a way of coming down alive, if there is one.
    void take_care_aloft(const Foresight& ahead, Vec3& wish, Buttons& held);

    Vec3 safe_way_{0}; ///< With `safe_time_`: where it has looked, and for how long that holds.
    float safe_time_ = 0;
    float duck_time_ = 0; ///< Seconds for which it stays down.
    bool leaps_ = false;  ///< It is on its way over a gap.
};

} // namespace detail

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

    /// Call before each `step`, with that step's arguments. Returns `player` with the order's parts in it. With the
    /// step's `crowd`, it goes round other characters, and queues behind them. It looks ahead by stepping, with `user`
    /// as `StepOptions::user`.
    Input steer(const Profile& profile, const World& world, const State& state, const Input& player, float dt,
                Cache& cache, const Crowd* crowd = nullptr, void* user = nullptr);

    /// The one that a `FollowRoute` is on, or was on last. It may be null.
    [[nodiscard]] const std::shared_ptr<const Route>& route() const { return journey_.route(); }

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
    bool queues_ = false;      ///< In the last tick.
    bool was_jostled_ = false; ///< Since it passed its last point.
    detail::Caution caution_;
    detail::Journey journey_;
};

} // namespace gambol
