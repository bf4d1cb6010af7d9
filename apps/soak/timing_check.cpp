#include "soak/timing_check.hpp"

#include "stage/expectations.hpp"

namespace gambol::app {
namespace {

/// The number "ABILITY.KEY", if there is one.
std::optional<double> own_number(const Profile& profile, std::string_view ability, std::string_view key) {
    const Parameter* parameter = profile.tuning.find(std::string(ability).append(".").append(key));
    if (parameter == nullptr || parameter->kind != Parameter::Kind::number) {
        return std::nullopt;
    }
    return std::get<double>(profile.tuning.get(*parameter));
}

} // namespace

TimingCheck::TimingCheck(const Scenario& scenario) : scenario_(scenario) {
    const Profile& profile = scenario.profile;
    for (const Name& ability : profile.abilities()) {
        const std::optional<double> limit = own_number(profile, ability.text, "duration");
        if (limit && profile.move_name(ability.id).empty()) {
            layers_.push_back({ability, profile.mask(ability), *limit});
        }
    }
}

std::optional<double> TimingCheck::limit_of_move(const State& state) const {
    const Profile& profile = scenario_.profile;
    const auto number = [&](std::string_view key) { return own_number(profile, profile.move_name(state.move), key); };
    const std::optional<float> shown = profile.appearance(state).duration;
    const std::optional<double> duration = shown ? *shown : number("duration");
    if (!duration) {
        return std::nullopt;
    }
    // On a ledge, the duration is only that of the rise. Then the body has to cross the edge.
    const double pace = profile.has(state.move, Trait::on_ledge) ? number("least_speed").value_or(0) : 0;
    const double crossing = pace > 0 ? 3 * state.radius / pace : 0;
    return *duration + crossing + number("sink_time").value_or(0) + number("patience").value_or(0);
}

std::optional<Fault> TimingCheck::verdict(std::string_view name, double time, double limit) const {
    // One tick for its start, and one in which it is seen to be over.
    if (time <= limit * 1.001 + 2 / scenario_.tick_rate) {
        return std::nullopt;
    }
    return Fault{faults::overran, "had kept up " + std::string(name) + " for " + rounded(time) + " s, which lasts " +
                                      rounded(limit) + " s"};
}

std::optional<Fault> TimingCheck::judge(const State& state) {
    std::optional<Fault> fault;
    if (const std::optional<double> limit = limit_of_move(state)) {
        fault = verdict(scenario_.profile.move_name(state.move), state.move_time, *limit);
    }
    for (TimedLayer& layer : layers_) {
        layer.acted = (state.layers & layer.bit) != 0 ? layer.acted + 1 / scenario_.tick_rate : 0;
        fault = fault ? fault : verdict(layer.name.text, layer.acted, layer.limit);
    }
    return fault;
}

} // namespace gambol::app
