#include "animation/reading.hpp"

#include "animation/algebra.hpp"
#include "motor/parameters.hpp"

namespace gambol::animation {

float size_of(const Profile& profile) {
    return profile.tuning[gambol::parameters::height] / standard_height;
}

bool has_layer(const Profile& profile, const State& state, const Name& layer) {
    return state.layers != 0 && (state.layers & profile.mask(layer)) != 0;
}

std::optional<float> move_progress(const Profile& profile, const State& state) {
    const std::string_view move = profile.move_name(state.move);
    const bool springs = state.move == moves::dodge && state.memory.side_spring != 0;
    const std::string_view ending = springs ? ".spring_duration" : ".duration";
    for (const Parameter* parameter : profile.tuning.parameters()) {
        const std::string_view key = parameter->key.text;
        if (key.size() == move.size() + ending.size() && key.starts_with(move) && key.ends_with(ending) &&
            parameter->kind == Parameter::Kind::number) {
            const auto duration = static_cast<float>(std::get<double>(profile.tuning.get(*parameter)));
            return duration > 0 ? saturate(state.move_time / duration) : 1;
        }
    }
    return std::nullopt;
}

float usable_dt(float frame_dt) {
    constexpr float longest = 10;
    return frame_dt > 0 ? std::min(frame_dt, longest) : 0;
}

} // namespace gambol::animation
