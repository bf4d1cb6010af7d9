#include "animation/reading.hpp"

#include "animation/algebra.hpp"
#include <gambol/motor/parameters.hpp>

namespace gambol::animation {

float size_of(const Profile& profile) {
    return profile.tuning[gambol::parameters::height] / standard_height;
}

bool has_layer(const Profile& profile, const State& state, const Name& layer) {
    return state.layers != 0 && (state.layers & profile.mask(layer)) != 0;
}

std::optional<float> move_progress(const Profile& profile, const State& state) {
    const auto share_of = [&](float duration) { return duration > 0 ? saturate(state.move_time / duration) : 1; };
    if (const std::optional<float> duration = profile.appearance(state).duration) {
        return share_of(*duration);
    }
    const std::string_view move = profile.move_name(state.move);
    constexpr std::string_view ending = ".duration";
    for (const Parameter* parameter : profile.tuning.parameters()) {
        const std::string_view key = parameter->key.text;
        if (key.size() == move.size() + ending.size() && key.starts_with(move) && key.ends_with(ending) &&
            parameter->kind == Parameter::Kind::number) {
            return share_of(profile.tuning.scaled(*parameter));
        }
    }
    return std::nullopt;
}

float usable_dt(float frame_dt) {
    constexpr float longest = 10;
    return frame_dt > 0 ? std::min(frame_dt, longest) : 0;
}

} // namespace gambol::animation
