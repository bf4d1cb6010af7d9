#include "route/recital.hpp"
#include "route/search.hpp"
#include "route/tracking.hpp"

namespace gambol {

using namespace detail;

/// A first search finds any way. Later ones follow the best so far, and try to better it.
struct RouteFinder::Parts {
    enum class Pass : std::uint8_t { retracing, scouting, exploring, quickening, steadying, falling_back, done };

    State start;
    RouteGoal goal;
    RouteOptions options;
    std::optional<Repertoire> repertoire{};
    Pass pass = Pass::exploring;
    std::optional<Search> search{};
    std::optional<Recital> recital{};
    std::shared_ptr<const Route> best = std::make_shared<const Route>();
    std::shared_ptr<const Route> quickest{}; ///< Forgiving or not.
    std::shared_ptr<const Route> first{};    ///< That was found. It cuts fewer corners.
    std::uint64_t searched = 0;
    std::uint64_t played = 0;
    std::uint64_t pass_end = 0; ///< With the next two: values of `searched`.
    std::uint64_t care_end = 0; ///< Until then it goes on, though it has arrived.
    std::uint64_t polish_end = 0;

    void begin(const Setting& setting, Pass next) {
        pass = next;
        search.reset();
        if (pass == Pass::done) {
            return;
        }
        Search::Plan plan{.seed = searched};
        const std::uint64_t left = polish_end - std::min(polish_end, searched);
        pass_end = options.budget;
        if (pass == Pass::retracing) {
            plan.guide = options.guide;
            pass_end = options.budget / 8;
        } else if (pass == Pass::scouting) {
            // Most searches are short. One that is not has often been lured away by luck, so it starts afresh once.
            pass_end = searched + std::min<std::uint64_t>(options.budget / 8, 150'000);
        } else if (pass != Pass::exploring) {
            plan.guide = pass == Pass::falling_back ? first : quickest;
            plan.with_shadows = pass != Pass::quickening;
            plan.care = std::min<std::uint64_t>(left / 4, quickest->inputs.size() * 100);
            pass_end = searched + (pass == Pass::falling_back ? left
                                   : plan.with_shadows        ? left / 2
                                                              : std::min(left / 2, 2 * plan.care));
        }
        care_end = searched + plan.care;
        search.emplace(setting, std::move(plan));
    }

    void take(const Setting& setting, Route route) {
        const auto rank = [](const Route& one) {
            return std::tuple(!one.found, -std::int64_t{one.path.back().passed}, one.miss, !one.forgiving,
                              one.inputs.size());
        };
        if (route.found && !best->found) {
            polish_end = searched + std::min(options.polish, options.budget - std::min(options.budget, searched));
        }
        const auto made = std::make_shared<const Route>(std::move(route));
        const double gain =
            !made->found ? 0
            : !quickest  ? 1
                         : 1 - static_cast<double>(made->inputs.size()) / static_cast<double>(quickest->inputs.size());
        best = best->path.empty() || rank(*made) < rank(*best) ? made : best;
        first = gain == 1 ? made : first;
        quickest = gain > 0 ? made : quickest;
        const double straight = glm::distance(start.position, best->path.back().position) / repertoire->pace;
        const bool is_direct = static_cast<double>(best->inputs.size()) * options.dt <= straight + 0.2 &&
                               std::ranges::all_of(std::span(best->path).subspan(1), &Waypoint::grounded);
        if (!best->found) {
            // The world has changed under it, if it arrived and that did not play back.
            const bool may_go_on = pass < Pass::exploring || (search->arrival() && searched < options.budget);
            begin(setting, pass == Pass::retracing ? Pass::scouting : may_go_on ? Pass::exploring : Pass::done);
        } else if (searched >= polish_end || best->inputs.empty() || pass == Pass::falling_back) {
            begin(setting, Pass::done);
        } else if (pass == Pass::steadying) {
            begin(setting, best->forgiving ? Pass::done : Pass::falling_back);
        } else if (!is_direct && gain > 0.01 && (gain == 1 || polish_end - searched > options.polish / 2)) {
            begin(setting, Pass::quickening);
        } else {
            begin(setting, quickest->forgiving ? Pass::done : Pass::steadying);
        }
    }

    void work(const Setting& setting) {
        if (recital) {
            played += recital->advance(setting);
            if (recital->is_over()) {
                Route route = recital->route();
                recital.reset();
                take(setting, std::move(route));
            }
            return;
        }
        const std::uint64_t steps = searched < pass_end ? search->run(setting, pass_end - searched) : 0;
        searched += steps;
        if (steps == 0 || search->is_full() || (search->arrival() && searched >= care_end)) {
            const Search::Trail trail = search->arrival().value_or(best->found ? 0 : search->nearest());
            recital.emplace(setting, search->gestures(trail), search->guide());
        }
    }
};

RouteFinder::RouteFinder(const State& start, RouteGoal goal, RouteOptions options)
    : parts_(std::make_unique<Parts>(Parts{start, std::move(goal), std::move(options)})) {
    const std::vector<DVec3>& points = parts_->goal.points;
    const float dt = parts_->options.dt;
    if (points.empty() || !std::ranges::all_of(points, is_finite<DVec3>) || !is_finite(start.position) ||
        std::isnan(dt) || dt < 1e-4F || dt > max_dt) {
        parts_->pass = Parts::Pass::done;
    }
}
RouteFinder::RouteFinder(RouteFinder&& other) noexcept = default;
RouteFinder& RouteFinder::operator=(RouteFinder&& other) noexcept = default;
RouteFinder::~RouteFinder() = default;

bool RouteFinder::run(const Profile& profile, const World& world, std::uint64_t most_steps) {
    Parts& parts = *parts_;
    if (done()) {
        return true;
    }
    const bool begins = !parts.repertoire;
    const Repertoire& repertoire = begins ? parts.repertoire.emplace(profile, parts.start) : *parts.repertoire;
    const Setting setting{profile, world, parts.options, repertoire, parts.goal, parts.start};
    if (begins) {
        const Route* guide = parts.options.guide.get();
        const bool can_retrace = can_follow(guide) && !guide->inputs.empty();
        parts.begin(setting, can_retrace ? Parts::Pass::retracing : Parts::Pass::scouting);
    }
    for (const std::uint64_t before = steps(); !done() && steps() - before < most_steps;) {
        parts.work(setting);
    }
    if (done()) {
        Route route = *parts.best;
        route.steps = parts.searched;
        parts.best = std::make_shared<const Route>(std::move(route));
    }
    return done();
}

bool RouteFinder::done() const {
    return parts_->pass == Parts::Pass::done;
}

std::uint64_t RouteFinder::steps() const {
    return parts_->searched + parts_->played;
}

const std::shared_ptr<const Route>& RouteFinder::route() const {
    return parts_->best;
}

Route find_route(const Profile& profile, const World& world, const State& start, const RouteGoal& goal,
                 const RouteOptions& options) {
    RouteFinder finder(start, goal, options);
    finder.run(profile, world);
    return *finder.route();
}

Route find_hop(const Profile& profile, const World& world, const DVec3& from, const DVec3& to, RouteOptions options) {
    State start = spawn(profile, world, {.position = from});
    start.look.yaw = start.facing = yaw_in_frame(start, Vec3(to - from));
    // Room for a run-up, and for an arc.
    options.leash =
        options.leash > 0 ? options.leash : 3 * start.height + static_cast<float>(glm::distance(from, to)) / 3;
    return find_route(profile, world, start, {{to}, RouteGoal{}.radius * profile.tuning.scale()}, options);
}

} // namespace gambol
