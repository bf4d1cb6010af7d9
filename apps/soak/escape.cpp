#include "soak/escape.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

constexpr int escape_headings = 8;
constexpr std::size_t most_footholds = 8;
/// Seconds; longer than any move holds a character still.
constexpr double attempt_time = 3;

/// A way to try: the stick forward, and buttons that go down and up.
struct Style {
    Buttons buttons{};
    double down = 1; ///< Seconds.
    double up = 0;
    float pitch = 0;
    Buttons steady{};
};

Buttons buttons_of(const Profile& profile, const ControlHint& hint) {
    Buttons buttons;
    for (const Button button : hint.buttons) {
        buttons.set(button);
    }
    if (hint.choice != nullptr) {
        const std::string_view word = hint.choice->choices[static_cast<std::size_t>(profile.tuning[*hint.choice])];
        if (const auto* named = std::ranges::find(button_names, word, &ButtonName::name); named != button_names.end()) {
            buttons.set(named->button);
        }
    }
    return buttons;
}

/// The likeliest come first. Some moves act on a press, some while held, and some only as their button is let go.
std::vector<Style> styles_of(const Profile& profile) {
    constexpr float upward = 60;
    std::vector<Style> styles{{},
                              {.buttons = {Button::jump}, .down = 0.3, .up = 0.05},
                              {.buttons = {Button::crouch}},
                              {.buttons = {Button::prone}},
                              {.buttons = {Button::jump}, .down = 0.05, .up = 0.05, .steady = {Button::sprint}}};
    std::vector<Buttons> seen;
    for (const Name& ability : profile.abilities()) {
        const Buttons buttons = buttons_of(profile, profile.info(ability.id)->hint);
        if (profile.is_on(ability) && buttons != Buttons{} && std::ranges::find(seen, buttons) == seen.end()) {
            seen.push_back(buttons);
            styles.push_back({.buttons = buttons, .down = 2.2, .up = attempt_time, .pitch = upward});
        }
    }
    return styles;
}

class EscapeSearch {
public:
    /// With `live`, bodies move and can be pushed, which is slower.
    EscapeSearch(Playback& playback, const State& from, bool live)
        : scenario_(playback.scenario()), stage_(playback.stage()), origin_(from.position), up_(from.up), live_(live),
          styles_(styles_of(scenario_.profile)), open_{{from, live ? stage_.snapshot() : Stage::Snapshot{}}},
          seen_{from.position} {}

    /// Tries every way from each place that it comes to stand on, the farthest first.
    bool succeeds() {
        for (std::size_t tried = 0; tried < most_footholds && !open_.empty(); ++tried) {
            const auto best = std::ranges::max_element(open_, {}, [&](const Foothold& one) {
                return progress(one.state) + glm::dot(one.state.position - origin_, up_);
            });
            const Foothold start = std::move(*best);
            open_.erase(best);
            for (const Style& style : styles_) {
                for (int heading = 0; heading < escape_headings; ++heading) {
                    if (attempt(start, style, 360.0F * static_cast<float>(heading) / escape_headings)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

private:
    struct Foothold {
        State state;
        Stage::Snapshot bodies;
    };

    /// Rising counts for nothing, or jumping on the spot would.
    [[nodiscard]] double progress(const State& state) const {
        const DVec3 offset = state.position - origin_;
        return std::max(glm::length(flatten(offset, up_)), -glm::dot(offset, up_));
    }

    bool attempt(const Foothold& start, const Style& style, float yaw) {
        const double dt = 1 / scenario_.tick_rate;
        const double far_enough = escape_distance(scenario_.profile);
        if (live_) {
            stage_.restore(start.bodies);
        }
        State state = start.state;
        state.held = state.spent = {};
        // A flyer may have to stop flying to crouch or crawl out.
        if (style.buttons.has(Button::crouch) || style.buttons.has(Button::prone)) {
            state.controls.forbidden |= scenario_.profile.mask(moves::fly);
        }
        const double duration = attempt_time + (style.up < attempt_time ? 0 : style.down);
        for (Tick tick = 0; tick < scenario_.tick_at(duration); ++tick) {
            const Tick down = std::max<Tick>(scenario_.tick_at(style.down), 1);
            const Tick up = style.up > 0 ? std::max<Tick>(scenario_.tick_at(style.up), 1) : 0;
            const Buttons held = tick % (down + up) < down ? style.steady | style.buttons : style.steady;
            if (live_) {
                stage_.advance(dt);
            }
            const Output output =
                step(scenario_.profile, stage_.world(), state, {{0, 1}, {yaw, style.pitch}, held, held - state.held},
                     static_cast<float>(dt), cache_);
            if (live_) {
                stage_.world().apply(output.impulses);
            }
            if (progress(state) > far_enough) {
                return true;
            }
            note(state, start.state.controls);
        }
        return false;
    }

    void note(State state, const Controls& controls) {
        const auto is_near = [&](const DVec3& place) { return glm::distance(place, state.position) < state.radius; };
        if ((state.grounded() || state.gripping()) && std::ranges::none_of(seen_, is_near)) {
            state.controls = controls;
            seen_.push_back(state.position);
            open_.push_back({state, live_ ? stage_.snapshot() : Stage::Snapshot{}});
        }
    }

    const Scenario& scenario_;
    Stage& stage_;
    DVec3 origin_;
    DVec3 up_;
    bool live_;
    std::vector<Style> styles_;
    std::vector<Foothold> open_;
    std::vector<DVec3> seen_;
    Cache cache_;
};

} // namespace

double escape_distance(const Profile& profile) {
    return std::max(2 * tuned(profile, "body.height"), 8 * tuned(profile, "body.radius"));
}

bool can_get_away(Playback& playback, const State& from) {
    if (EscapeSearch(playback, from, false).succeeds()) {
        return true;
    }
    if (std::ranges::none_of(playback.scenario().level.bodies, &LevelBody::moves)) {
        return false;
    }
    const Stage::Snapshot bodies = playback.stage().snapshot();
    const bool gets_away = EscapeSearch(playback, from, true).succeeds();
    playback.stage().restore(bodies);
    return gets_away;
}

} // namespace gambol::app
