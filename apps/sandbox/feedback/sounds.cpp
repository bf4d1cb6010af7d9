#include "sandbox/feedback/sounds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>

namespace gambol::app {
namespace {

constexpr double turn = 2 * std::numbers::pi;

/// Goes from one pitch to another, in Hz.
struct Glide {
    double level = 0;
    double from = 1;
    double to = 1;

    [[nodiscard]] double at(double progress) const { return from * std::pow(to / from, progress); }
};

/// A tone and a band of noise, which swell and die away together.
struct Recipe {
    std::string_view name;
    double attack = 0; ///< Seconds.
    double length = 0; ///< Seconds.
    Glide tone;
    Glide noise;
    double overtone = 0; ///< The level of a fifth above the tone's octave.
};

constexpr auto recipes = std::to_array<Recipe>({
    {"hop", 0.015, 0.16, {0.35, 170, 330}, {1, 700, 1600}},
    {"step", 0.004, 0.13, {1, 130, 60}, {0.8, 900, 300}},
    {"thud", 0.004, 0.35, {1, 105, 42}, {0.9, 600, 130}},
    {"boom", 0.005, 0.9, {1, 80, 30}, {1.3, 900, 70}},
    {"whoosh", 0.07, 0.45, {}, {1, 350, 2200}},
    {"plunge", 0.12, 0.6, {0.12, 700, 160}, {1, 2600, 350}},
    {"sink", 0.02, 0.5, {0.5, 190, 55}, {1, 2400, 220}},
    {"spray", 0.03, 0.55, {0.15, 140, 420}, {1, 900, 5200}},
    {"chime", 0.004, 0.8, {1, 880, 880}, {}, 0.35},
    {"leap", 0.02, 0.7, {0.6, 220, 880}, {1, 500, 3600}, 0.25},
});

} // namespace

std::vector<std::string_view> sound_names() {
    std::vector<std::string_view> names;
    std::ranges::transform(recipes, std::back_inserter(names), &Recipe::name);
    return names;
}

std::vector<float> synthesise(std::string_view name) {
    constexpr float peak = 0.7F;
    constexpr double damping = 0.9;
    const auto recipe = std::ranges::find(recipes, name, &Recipe::name);
    if (recipe == recipes.end()) {
        return {};
    }
    std::vector<float> samples(static_cast<std::size_t>(recipe->length * sample_rate));
    std::minstd_rand random;
    double phase = 0;
    // A state-variable filter's two stores.
    double low = 0;
    double band = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double time = static_cast<double>(i) / sample_rate;
        const double progress = time / recipe->length;
        phase += turn * recipe->tone.at(progress) / sample_rate;
        const double white = 2.0 * static_cast<double>(random()) / std::minstd_rand::max() - 1;
        const double tuning = 2 * std::sin(turn / 2 * recipe->noise.at(progress) / sample_rate);
        low += tuning * band;
        band += tuning * (white - low - damping * band);
        // A narrower band lets less through.
        const double noise = band / std::sqrt(tuning);
        const double tone = std::sin(phase) + recipe->overtone * std::sin(3 * phase);
        const double envelope = std::min(time / recipe->attack, 1.0) * std::pow(1 - progress, 3);
        samples[i] = static_cast<float>(envelope * (recipe->tone.level * tone + recipe->noise.level * noise));
    }
    const auto [least, most] = std::ranges::minmax(samples);
    for (float& sample : samples) {
        sample *= peak / std::max(most, -least);
    }
    return samples;
}

} // namespace gambol::app
