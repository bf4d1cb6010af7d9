#pragma once

#include <gambol/character/step_all.hpp>

#include <memory>
#include <vector>

// Finds a way to somewhere by playing: it tries inputs on the real `step`, so it needs no navmesh, and uses a game's
// own moves as it does ours.
namespace gambol {

struct RouteGoal {
    /// To pass in this order. If there is ground within `radius` below the last, the route ends on foot. Either way,
    /// a character that then lets go lives.
    std::vector<DVec3> points;
    float radius = 0.7F; ///< How near the feet must come, in metres, with no wall between.
};

/// The character after one tick of a route.
struct Waypoint {
    Tick tick = 0;
    DVec3 position{0};
    NameId move = 0;
    bool grounded = false;
    float turn = 0;           ///< `State::turn`.
    std::uint32_t passed = 0; ///< How many of the goal's points are behind it.
};

struct Route {
    /// If not, the rest leads to where it came nearest. That is no proof that there is no way.
    bool found = false;
    /// The same inputs also work from 0.2 m to each of four sides of the start, and end within 0.3 m more of the goal.
    bool forgiving = false;
    std::vector<Input> inputs;  ///< One for each tick.
    std::vector<Waypoint> path; ///< The start, and then one for each input.
    std::vector<Name> moves;    ///< The moves and layers that acted, in the order of their first use.
    double miss = 0;            ///< Metres from its end to the next of the goal's points, if it was not found.
    std::uint64_t steps = 0;    ///< That the search took.
};

struct RouteOptions {
    float dt = 1.0F / 60;
    /// The most steps to search with. Playing each result back takes five more for each of its ticks.
    std::uint64_t budget = 2'000'000;
    /// Of those, the most for making a route that was found quicker and more forgiving.
    std::uint64_t polish = 700'000;
    std::size_t memory = std::size_t{128} << 20U; ///< Bytes. It gives up rather than take more.
    std::uint64_t seed = 0;
    /// If it is above 0, the route keeps within this many metres of the straight line to the next point.
    float leash = 0;
    /// A route that is thought to be nearly right, such as the one that a bot was pushed off. It has the same goal.
    std::shared_ptr<const Route> guide{};

    /// For scripted bodies in a world that cannot answer for any `Query::tick`: returns one in which those near `place`
    /// are as they are at `tick`. Without it they count as standing still.
    std::function<const World&(Tick tick, const DVec3& place)> world_at{};
    RunJobs run_jobs{};   ///< It changes no result. With `world_at` it is not used.
    void* user = nullptr; ///< See `StepOptions::user`.
};

/// A search that can be spread over frames. The same arguments give the same route, however it is spread.
///
/// It uses no move in the start's `Controls::forbidden`, and touches no dynamic body but one that it starts on.
class RouteFinder {
public:
    /// A goal with no points, or with one that is not finite, is never found.
    RouteFinder(const State& start, RouteGoal goal, RouteOptions options = {});
    RouteFinder(RouteFinder&& other) noexcept;
    RouteFinder& operator=(RouteFinder&& other) noexcept;
    ~RouteFinder();

    /// Goes on for about this many steps, or some thousands if that is more. Returns whether it is done.
    bool run(const Profile& profile, const World& world, std::uint64_t steps = UINT64_MAX);

    [[nodiscard]] bool done() const;
    /// All that it has run, in playing back too.
    [[nodiscard]] std::uint64_t steps() const;
    /// The best so far, which has been played back.
    [[nodiscard]] const std::shared_ptr<const Route>& route() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// All of a `RouteFinder`'s work at once.
Route find_route(const Profile& profile, const World& world, const State& start, const RouteGoal& goal,
                 const RouteOptions& options = {});

/// For an off-mesh link of a game's own navmesh: a route from rest at one point to another, which stays near them.
Route find_hop(const Profile& profile, const World& world, const DVec3& from, const DVec3& to,
               RouteOptions options = {});

} // namespace gambol
