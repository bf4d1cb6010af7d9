#include "route/recital.hpp"

namespace gambol::detail {

Recital::Recital(const Setting& setting, std::vector<Gesture> gestures, const Route* guide)
    : gestures_(std::move(gestures)), guide_(guide), runners_(runners_at(setting, !setting.goal.points.empty())) {
    note(setting);
}

void Recital::note(const Setting& setting) {
    const Runner& runner = runners_.front();
    const State& state = runner.state;
    route_.path.push_back({state.tick, state.position, state.move, state.grounded(), state.turn, runner.passed});
    if (const MoveMask fresh = abilities_in(setting.profile, state) & ~used_; fresh != 0) {
        used_ |= fresh;
        for (const Name& name : setting.profile.abilities()) {
            if ((fresh & setting.profile.mask(name)) != 0) {
                route_.moves.push_back(name);
            }
        }
    }
}

std::uint64_t Recital::advance(const Setting& setting) {
    std::uint64_t steps = 0;
    while ((!performance_ || performance_->is_over()) && next_ < gestures_.size()) {
        performance_.emplace(gestures_[next_++], setting.repertoire, guide_);
    }
    bool is_alive = true;
    if (performance_ && !performance_->is_over()) {
        const Input input = route_.inputs.emplace_back(performance_->next(runners_.front().state));
        steps = runners_.size();
        is_alive = runners_.front().step(setting, input, cache_) == Runner::Fate::alive;
        const auto survives = [&](Runner& shadow) {
            return shadow.step(setting, input, cache_) == Runner::Fate::alive;
        };
        runners_.resize(std::all_of(runners_.begin() + 1, runners_.end(), survives) ? runners_.size() : 1);
        note(setting);
        if (is_alive) {
            return steps;
        }
    }
    is_over_ = true;
    if (const Runner& runner = runners_.front(); !setting.goal.points.empty()) {
        route_.found = is_alive && have_arrived(setting, {&runner, 1}, cache_, steps);
        route_.forgiving = route_.found && runners_.size() > 1 && have_arrived(setting, runners_, cache_, steps);
        route_.miss = route_.found ? 0 : glm::distance(runner.state.position, setting.goal.points[runner.passed]);
    }
    return steps;
}

} // namespace gambol::detail
