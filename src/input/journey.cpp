// How an order follows a route.
#include "route/rollout.hpp"
#include "route/tracking.hpp"

#include <gambol/input/orders.hpp>
#include <gambol/motor/parameters.hpp>

#include <utility>

namespace gambol::detail {
namespace {

bool is_on_course(const Route& route, std::size_t place, const State& state, float height) {
    return glm::distance(route.path[place].position, state.position) < 1.5F * height;
}

/// Whether following the route from here works for the next few seconds.
bool rehearse(const Setting& setting, const Route& route, std::size_t place, Cache& cache) {
    Runner runner{.state = setting.start, .support = setting.start.position};
    const std::uint32_t least = setting.ticks(2);
    // It does not stop looking in mid-leap.
    for (std::uint32_t tick = 0; place < route.inputs.size() && tick < (runner.state.grounded() ? least : 5 * least);
         ++tick) {
        const Input input = track(route, runner.state, place);
        if (runner.step(setting, input, cache) != Runner::Fate::alive ||
            !is_on_course(route, place, runner.state, setting.repertoire.height)) {
            return false;
        }
    }
    const Waypoint& waypoint = route.path[place];
    return std::abs(glm::dot(Vec3(waypoint.position - runner.state.position), runner.state.up)) <
           setting.repertoire.height / 2;
}

/// For a goal without its first `dropped` points.
std::shared_ptr<const Route> without_points(const std::shared_ptr<const Route>& route, std::uint32_t dropped) {
    if (!route || dropped == 0) {
        return route;
    }
    Route rest = *route;
    for (Waypoint& waypoint : rest.path) {
        waypoint.passed -= std::min(waypoint.passed, dropped);
    }
    return std::make_shared<const Route>(std::move(rest));
}

} // namespace

void Journey::plan(const orders::FollowRoute& order, const Profile& profile, const World& world, const State& state,
                   float dt, Cache& cache) {
    RouteOptions options = order.search;
    options.dt = dt;
    options.seed += plans_++;
    options.guide = without_points(route_, passed_ - passed_before_route_);
    // It plans from where it will be once the plan is ready, since bodies move meanwhile, and so does one that falls.
    Tick lead = failures_ > 1 ? 2 * planning_ticks_ : 0;
    is_hasty_ = !is_supported(profile, state);
    if (is_hasty_) {
        lead = static_cast<Tick>(0.2F / dt) + 1;
        options.budget = lead * order.steps_per_tick / 2;
        options.polish = 0;
    }
    State start = state;
    for (Tick tick = 0; tick < lead; ++tick) {
        const World& then = options.world_at ? options.world_at(start.tick + 1, start.position) : world;
        step(profile, then, start, {.look = state.look}, dt, cache, {.user = options.user});
    }
    const std::vector<DVec3>& points = order.goal.points;
    finder_ = std::make_shared<RouteFinder>(
        start, RouteGoal{{points.begin() + passed_, points.end()}, order.goal.radius}, std::move(options));
    planning_ticks_ = 0;
    departure_ = start.tick;
}

Journey::Phase Journey::think(const orders::FollowRoute& order, const Profile& profile, const World& world,
                              const State& state) {
    // A copy that was rewound shares the finder, so what counts is the steps that this one has had time for.
    const std::uint64_t allowance = ++planning_ticks_ * order.steps_per_tick;
    if (finder_->steps() < allowance) {
        finder_->run(profile, world, allowance - finder_->steps());
    }
    if (!finder_->done() || finder_->steps() > allowance || (state.tick < departure_ && finder_->route()->found)) {
        return Phase::planning;
    }
    const std::shared_ptr<const Route> found = std::exchange(finder_, {})->route();
    if (!found->found) {
        return is_hasty_ ? Phase::lost : Phase::blocked;
    }
    route_ = found;
    passed_before_route_ = passed_;
    place_ = 0;
    checked_until_ = 0;
    return Phase::following;
}

Journey::Phase Journey::check(const orders::FollowRoute& order, const Profile& profile, const World& world,
                              const State& state, float dt, Cache& cache) {
    const Route& route = *route_;
    const Waypoint& waypoint = route.path[place_];
    const float height = profile.tuning[parameters::height];
    if (place_ == route.inputs.size()) {
        const bool is_there = passed_ + 1 == order.goal.points.size() &&
                              glm::distance(state.position, order.goal.points.back()) < order.goal.radius + height / 2;
        return is_there ? Phase::there : Phase::lost;
    }
    if (!is_on_course(route, place_, state, height)) {
        return Phase::lost;
    }
    if ((state.position == waypoint.position && state.tick == waypoint.tick) || !state.grounded() ||
        state.tick < checked_until_) {
        return Phase::following;
    }
    RouteOptions options{.dt = dt, .world_at = order.search.world_at, .user = order.search.user};
    const Repertoire repertoire(profile, state);
    const RouteGoal end{{route.path.back().position}};
    const Setting setting{profile, world, options, repertoire, end, state};
    checked_until_ = state.tick + setting.ticks(0.25F);
    return rehearse(setting, route, place_, cache) ? Phase::following : Phase::lost;
}

Input Journey::steer(const orders::FollowRoute& order, const Profile& profile, const World& world, const State& state,
                     float dt, Cache& cache) {
    const std::vector<DVec3>& points = order.goal.points;
    passed_ +=
        passed_ + 1 < points.size() && glm::distance(state.position, points[passed_]) <= order.goal.radius ? 1 : 0;
    if (phase_ == Phase::starting && can_follow(order.route.get())) {
        route_ = order.route;
        phase_ = Phase::following;
    }
    if (phase_ == Phase::planning) {
        phase_ = think(order, profile, world, state);
    }
    if (phase_ == Phase::following) {
        const std::size_t before = place_;
        phase_ = check(order, profile, world, state, dt, cache);
        if (phase_ == Phase::following) {
            const Input input = track(*route_, state, place_);
            stalled_time_ = place_ == before ? stalled_time_ + dt : 0;
            phase_ = stalled_time_ > 1 ? Phase::lost : phase_;
            return input;
        }
        constexpr float good_stretch = 3; // Seconds.
        failures_ = static_cast<float>(place_) * dt > good_stretch ? 1 : failures_ + 1;
    }
    if (phase_ == Phase::starting || phase_ == Phase::lost) {
        constexpr int most_failures = 12;
        constexpr float longest_fall = 10; // Seconds.
        stalled_time_ += dt;
        const bool skids = state.grounded() && glm::distance(state.velocity, state.ground.velocity) > state.radius / 10;
        if (failures_ > most_failures || (state.air_time > longest_fall && !is_supported(profile, state))) {
            phase_ = Phase::blocked;
        } else if (!skids || stalled_time_ > 3) {
            plan(order, profile, world, state, dt, cache);
            phase_ = Phase::planning;
            stalled_time_ = 0;
        }
    }
    return {.look = state.look};
}

bool Journey::only_walks(float dt) const {
    const std::size_t end = std::min(place_ + static_cast<std::size_t>(0.7F / dt), route_->path.size());
    return std::all_of(route_->path.begin() + static_cast<std::ptrdiff_t>(place_),
                       route_->path.begin() + static_cast<std::ptrdiff_t>(end),
                       [](const Waypoint& waypoint) { return waypoint.grounded; });
}

} // namespace gambol::detail
