#include "route/rollout.hpp"

#include <gambol/math/rotation.hpp>
#include <gambol/world/body_finder.hpp>

#include <ranges>
#include <utility>

namespace gambol::detail {
namespace {

std::uint64_t grid_key(const DVec3& position, const DVec3& size) {
    constexpr double farthest_cell = 1e15;
    const DVec3 cell = glm::clamp(glm::floor(position / size + grid_shift), -farthest_cell, farthest_cell);
    return mix_bytes(0, glm::vec<3, std::int64_t>(cell));
}

/// Finer along `up`, if that is near an axis.
DVec3 cell_size(const Vec3& up, double across, double along) {
    const DVec3 share = glm::abs(DVec3(up));
    return {share.x > 0.9 ? along : across, share.y > 0.9 ? along : across, share.z > 0.9 ? along : across};
}

/// Going up is harder than going along, and that than going down.
double effort_between(const DVec3& from, const DVec3& to, const Vec3& up) {
    const Vec3 line(to - from);
    const float rise = glm::dot(line, up);
    return glm::length(flatten(line, up)) + (rise > 0 ? 2 * rise : -0.3F * rise);
}

/// One run of a rollout.
class Attempt {
public:
    Attempt(const Setting& setting, Rollout& rollout)
        : setting_(setting), rollout_(rollout), dice_(rollout.seed), now_(*rollout.from), key_(key_of(setting, now_)) {}

    void run() {
        const std::uint32_t longest = setting_.ticks(6);
        const Leap& best = *rollout_.best_leap;
        if (!best.gestures.empty() && rollout_.tries > 3 && dice_.chance(0.55F)) {
            script_ = vary(setting_, state(), choose_target(), best.gestures, dice_);
        } else if (rollout_.tries > 0 && rollout_.guide == nullptr && dice_.chance(0.5F)) {
            landing_ = find_new_ground();
        }
        while (perform(choose())) {
            const std::uint32_t ticks = now_.ticks - rollout_.from->ticks;
            const bool may_rest = is_supported(setting_.profile, now_.state()) && !std::exchange(goes_on_, false);
            if (rollout_.gestures.size() < script_.size() && ticks < 2 * longest) {
                continue;
            }
            if (ticks > longest + waited_ || (may_rest && (ticks > longest / 3 + waited_ || dice_.chance(0.5F)))) {
                break;
            }
        }
        rollout_.leap.gestures.assign(rollout_.gestures.begin(),
                                      rollout_.gestures.begin() + static_cast<std::ptrdiff_t>(leap_gestures_));
        drop_idle_flights();
    }

private:
    [[nodiscard]] const State& state() const { return now_.state(); }

    /// Somewhere near to stand, where the search has not yet been. Small places are seldom hit by chance.
    std::optional<DVec3> find_new_ground() {
        const World& world = setting_.world_for(state());
        const float height = setting_.repertoire.height;
        const float reach = dice_.between(2, 7) * height;
        const Vec3& up = state().up;
        for (int tries = 0; tries < 24; ++tries) {
            const float across = dice_.between(-reach, reach);
            const float along = dice_.between(-reach, reach);
            const DVec3 above =
                state().position + DVec3(state().frame * Vec3(across, dice_.between(1, 4) * height, along));
            const std::optional<Hit> hit =
                world.cast_ray({state().tick + 1, state().controls.filter}, above, up * (-8 * height));
            constexpr float level = 0.7F;
            if (hit && hit->fraction > 0 && glm::dot(hit->normal, up) > level &&
                !rollout_.reached->contains(cell_of(setting_.repertoire, hit->point, up))) {
                return hit->point;
            }
        }
        return std::nullopt;
    }

    DVec3 choose_target() {
        if (landing_) {
            return *landing_;
        }
        if (const Route* guide = rollout_.guide) {
            const std::size_t place = place_on(*guide, now_.runner());
            std::size_t ahead =
                std::min<std::size_t>(place + setting_.ticks(dice_.between(0.3F, 3)), guide->path.size() - 1);
            while (ahead > place + 1 && guide->path[ahead - 1].passed > now_.runner().passed) {
                --ahead;
            }
            const bool is_last = ahead + 1 == guide->path.size() || guide->path[ahead].passed > now_.runner().passed;
            return is_last && dice_.chance(0.5F) ? setting_.goal.points[now_.runner().passed]
                                                 : guide->path[ahead].position;
        }
        if (!setting_.goal.points.empty()) {
            return setting_.goal.points[now_.runner().passed];
        }
        const float yaw = rollout_.gestures.empty() ? dice_.between(-180, 180) : rollout_.gestures.front().yaw;
        return state().position + DVec3(state().frame * look_rotation(yaw) * Vec3(0, 0, -20 * state().height));
    }

    Gesture choose() {
        const std::vector<Gesture>& before = rollout_.gestures;
        if (before.size() < script_.size()) {
            return script_[before.size()];
        }
        const bool first = before.empty();
        if (before.size() == 1 && waited_ > 0 && state().ground.velocity == Vec3(0) && dice_.chance(0.7F)) {
            landing_ = traffic(5);
        }
        const DVec3 target = choose_target();
        const Route* guide = rollout_.guide;
        if (guide != nullptr && (first ? rollout_.tries == 0 || dice_.chance(0.05F) : dice_.chance(0.3F))) {
            const std::size_t place = std::min(place_on(*guide, now_.runner()), guide->inputs.size() - 1);
            return {.steering = Gesture::Steering::tracking,
                    .place = static_cast<std::uint32_t>(place),
                    .ticks = setting_.ticks(2)};
        }
        const bool rides = state().grounded() && state().ground.velocity != Vec3(0);
        // Something may come, or take it somewhere.
        if (first && is_supported(setting_.profile, state()) && rollout_.tries > 0 &&
            dice_.chance(rides                               ? 0.4F
                         : rollout_.tries > 2 && traffic(24) ? 0.3F
                                                             : 0)) {
            waited_ = setting_.ticks(dice_.between(0, std::min(4 + static_cast<float>(rollout_.tries) / 2, 30.0F)));
            landing_.reset();
            goes_on_ = true;
            return {.yaw = state().look.yaw + state().turn, .effort = 0, .ticks = waited_};
        }
        if (first && (guide != nullptr ? rollout_.tries == 1 || dice_.chance(0.3F) : rollout_.tries == 0)) {
            Gesture gesture = dash_for(setting_, state(), target);
            gesture.held = state().grounded() ? gesture.held : gesture.held | state().held;
            return gesture;
        }
        Gesture gesture = improvise(setting_, state(), target, first ? nullptr : &before.back(), dice_);
        if (landing_ && dice_.chance(0.9F)) {
            gesture.steering = Gesture::Steering::homing;
            gesture.point = target;
        }
        return gesture;
    }

    /// Where the nearest kinematic body will soon be, if one moves within this many heights.
    std::optional<DVec3> traffic(double heights) {
        struct Traffic final : BodyGatherer {
            void meet(const Body& body) override {
                if (body.kind == BodyKind::kinematic && (body.velocity != Vec3(0) || body.spin != Vec3(0))) {
                    bodies.emplace_back(body.id, body.position + DVec3(body.velocity / 2.0F));
                }
            }
            std::vector<std::pair<BodyId, DVec3>> bodies;
        } traffic;
        const DVec3& place = state().position;
        const double reach = heights * setting_.repertoire.height;
        setting_.world_for(state()).gather(
            {.tick = state().tick + 1, .filter = state().controls.filter, .at_rest = false},
            {place - reach, place + reach}, traffic);
        const auto nearness = [&](const auto& body) {
            return std::pair(glm::distance(body.second, place), body.first);
        };
        return traffic.bodies.empty() ? std::nullopt
                                      : std::optional(std::ranges::min(traffic.bodies, {}, nearness).second);
    }

    /// Returns whether the rollout can go on.
    bool perform(const Gesture& gesture) {
        rollout_.gestures.push_back(gesture);
        Performance performance(gesture, setting_.repertoire, rollout_.guide);
        const bool tracks = gesture.steering == Gesture::Steering::tracking;
        const float stride = setting_.repertoire.pace * setting_.options.dt;
        bool goes_on = true;
        for (std::uint32_t stalled = 0; goes_on && !performance.is_over();) {
            const DVec3 before = state().position;
            const bool was_grounded = state().grounded();
            const bool was_gripping = state().gripping();
            goes_on = tick(performance);
            stalled = gesture.effort > 0 && glm::distance(before, state().position) < stride / 20 ? stalled + 1 : 0;
            const bool is_blocked = !tracks && stalled > setting_.ticks(0.15F);
            const bool falls = was_grounded && !state().grounded() && gesture.pressed == Buttons{};
            rollout_.eventful = rollout_.eventful || is_blocked || falls || state().gripping();
            const bool is_astray =
                tracks && glm::distance(state().position, rollout_.guide->path[performance.place()].position) >
                              2 * setting_.repertoire.height;
            // These are the moments at which a player does something new.
            if (is_blocked || is_astray ||
                (!tracks &&
                 (falls || (!was_grounded && state().grounded()) || (was_gripping && !state().gripping())))) {
                break;
            }
        }
        rollout_.gestures.back().ticks = performance.ticks();
        return goes_on;
    }

    bool tick(Performance& performance) {
        if (rollout_.steps + now_.runners.size() + setting_.ticks(longest_stop) > rollout_.allowance) {
            return false;
        }
        const Input input = performance.next(state());
        const bool presses = (input.pressed | (input.held - state().held)) - setting_.repertoire.gait != Buttons{};
        const MoveMask acted = abilities_in(setting_.profile, state());
        const Vec3 velocity = state().velocity;
        for (Runner& runner : now_.runners) {
            ++rollout_.steps;
            if (const Runner::Fate fate = runner.step(setting_, input, rollout_.cache); fate != Runner::Fate::alive) {
                rollout_.eventful = true;
                rollout_.end = fate == Runner::Fate::fallen ? Rollout::End::fallen : Rollout::End::lost;
                stop(performance);
                return false;
            }
        }
        ++now_.ticks;
        const MoveMask acts = abilities_in(setting_.profile, state());
        now_.used |= acts & ~setting_.repertoire.ordinary;
        now_.flew = now_.flew || !state().grounded();
        now_.swam = now_.swam && setting_.profile.has(state().move, Trait::swimming);
        if (state().grounded() && state().ground.velocity != Vec3(0) && waited_ > 0 && rollout_.gestures.size() > 1) {
            landing_.reset();
        }
        now_.air_jumped = now_.air_jumped || state().memory.air_jumps_used > 0;
        now_.rode = now_.rode || (state().grounded() && !has_footing(setting_.profile, state()));
        const bool has_effect =
            (acts & ~acted) != 0 || glm::distance(velocity, state().velocity) > setting_.repertoire.pace / 4;
        now_.deeds =
            state().grounded() || state().gripping() ? 0 : std::min(now_.deeds + (presses && has_effect ? 1U : 0U), 4U);
        if (has_lost_a_shadow()) {
            rollout_.end = Rollout::End::lost;
            stop(performance);
            return false;
        }
        if (!state().grounded() && rollout_.guide == nullptr && !setting_.goal.points.empty()) {
            if (const float left = time_to_goal(setting_, now_.runner(), 0); left < rollout_.leap.time_left) {
                rollout_.leap.time_left = left;
                leap_gestures_ = rollout_.gestures.size();
            }
        }
        if (have_arrived(setting_, now_.runners, rollout_.cache, rollout_.steps)) {
            rollout_.end = Rollout::End::arrived;
            stop(performance);
            return false;
        }
        if (const std::uint64_t key = key_of(setting_, now_); std::exchange(key_, key) != key) {
            stop(performance);
            note_footing(setting_.profile, now_);
        }
        return true;
    }

    /// It has strayed, or has gone by one of the goal's points without passing it.
    [[nodiscard]] bool has_lost_a_shadow() const {
        return now_.spread() > setting_.repertoire.height ||
               std::ranges::any_of(now_.runners, [&](const Runner& shadow) {
                   return shadow.passed < now_.runner().passed &&
                          glm::dot(Vec3(setting_.goal.points[shadow.passed] - shadow.state.position),
                                   shadow.state.velocity) <= 0;
               });
    }

    void stop(const Performance& performance) {
        rollout_.stops.push_back({now_, key_, rollout_.gestures.size() - 1, performance.ticks()});
    }

    /// A jump that comes down about as high as it began needs no branches: it can as well be tried again.
    void drop_idle_flights() {
        std::optional<DVec3> landing;
        std::vector<Rollout::Stop>& stops = rollout_.stops;
        const std::size_t count = stops.size() - (rollout_.end == Rollout::End::rested || stops.empty() ? 0 : 1);
        for (Rollout::Stop& stop : std::span(stops).first(count) | std::views::reverse) {
            const State& state = stop.situation.state();
            if (state.grounded()) {
                landing = state.position;
            } else if (landing && !state.gripping() && !is_supported(setting_.profile, state) &&
                       glm::dot(Vec3(stop.situation.runner().support - *landing), state.up) <
                           setting_.repertoire.height) {
                stop.ticks = 0;
            }
        }
        std::erase_if(stops, [](const Rollout::Stop& stop) { return stop.ticks == 0; });
    }

    const Setting& setting_;
    Rollout& rollout_;
    Dice dice_;
    Situation now_;
    std::uint64_t key_;
    std::vector<Gesture> script_;
    std::size_t leap_gestures_ = 0;
    std::optional<DVec3> landing_;
    std::uint32_t waited_ = 0;
    bool goes_on_ = false;
};

} // namespace

float Situation::spread() const {
    double most = 0;
    for (const Runner& shadow : std::span(runners).subspan(1)) {
        most = std::max(most, glm::distance(shadow.state.position, state().position));
    }
    return static_cast<float>(most);
}

bool has_footing(const Profile& profile, const State& state) {
    return state.grounded() ? state.ground.velocity == Vec3(0) : profile.has(state.move, Trait::swimming);
}

DVec3 footing_of(const State& state) {
    return state.position + DVec3(state.up * (state.grounded() ? glm::dot(state.ground.point, state.up) : 0));
}

void note_footing(const Profile& profile, Situation& situation) {
    if (has_footing(profile, situation.state())) {
        situation = {std::move(situation.runners), situation.ticks, {}};
        situation.footing = footing_of(situation.state());
        situation.swam = !situation.state().grounded();
    }
}

std::uint64_t cell_of(const Repertoire& repertoire, const DVec3& position, const Vec3& up, double thickness) {
    return grid_key(position, cell_size(up, repertoire.cell(), repertoire.height * thickness));
}

std::uint64_t region_of(const Repertoire& repertoire, const State& state) {
    return grid_key(state.position, cell_size(state.up, repertoire.height * 5.0, repertoire.height / 3.0));
}

std::uint64_t key_of(const Setting& setting, const Situation& situation) {
    const State& state = situation.state();
    const Repertoire& repertoire = setting.repertoire;
    const float speed = glm::length(flatten(state.velocity - state.ground.velocity, state.up)) / repertoire.pace;
    const auto haste = static_cast<std::uint64_t>(std::clamp(4 * speed - 3.5F, 0.0F, 4.0F));
    const std::uint64_t key = mix_hash(situation.runner().passed, haste);
    if (state.grounded()) {
        return mix_hash(mix_hash(key, cell_of(repertoire, state.position, state.up)),
                        state.ground.velocity != Vec3(0) ? 1 : 0);
    }
    const bool rises = glm::dot(state.velocity, state.up) > 0;
    const std::uint64_t doing = std::uint64_t{state.move} << 8U | situation.deeds << 1U | (rises ? 1U : 0U);
    return mix_hash(mix_hash(key, doing),
                    grid_key(state.position, cell_size(state.up, repertoire.height * 1.2, repertoire.height * 0.7)));
}

float time_to_goal(const Setting& setting, const Runner& runner, float drift) {
    const std::vector<DVec3>& points = setting.goal.points;
    const State& state = runner.state;
    const float pace = setting.repertoire.pace;
    const DVec3& target = points[runner.passed];
    const Vec3 ahead = limit_length(state.velocity * drift, static_cast<float>(glm::distance(state.position, target)));
    double metres = effort_between(state.position + DVec3(ahead), target, state.up);
    for (std::size_t index = runner.passed + 1; index < points.size(); ++index) {
        // Enough that it does not go back to before a point that it has passed.
        metres += effort_between(points[index - 1], points[index], state.up) + 3 * pace;
    }
    return static_cast<float>(metres) / pace;
}

void Rollout::run(const Setting& setting) {
    gestures.clear();
    stops.clear();
    leap = {};
    end = End::rested;
    eventful = false;
    steps = 0;
    Attempt(setting, *this).run();
}

std::size_t place_on(const Route& guide, const Runner& runner) {
    const State& state = runner.state;
    std::pair<double, std::size_t> best{INFINITY, 0};
    for (std::size_t place = 0; place < guide.path.size(); ++place) {
        const Waypoint& waypoint = guide.path[place];
        const DVec3 apart = waypoint.position - state.position;
        const double unlike =
            (waypoint.move != state.move ? 0.1 : 0) + (waypoint.grounded != state.grounded() ? 0.3 : 0);
        const double cost = glm::dot(apart, apart) + unlike * state.height * state.height;
        // Where the guide waits, it has as long to wait as is left at this tick.
        const bool is_nearer = cost < best.first || (cost == best.first && waypoint.tick <= state.tick);
        best = waypoint.passed == runner.passed && is_nearer ? std::pair(cost, place) : best;
    }
    return best.second;
}

} // namespace gambol::detail
