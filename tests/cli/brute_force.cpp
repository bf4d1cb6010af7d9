#include "cli/brute_force.hpp"

#include "stage/stage.hpp"

#include <gambol/character/step.hpp>

#include <map>

namespace gambol::test {
namespace {

constexpr float dt = 1.0F / 60;

/// These buttons go down for a tick, and some stay down until the next press.
struct Press {
    Buttons down;
    Buttons kept{};
    int most_wait = 0; ///< Ticks since the press before.
};

struct Play {
    std::vector<Press> presses;
    Buttons run_up{Button::sprint};
    bool aims = false; ///< The pitch of the view matters.
    bool side_wall = false;
};

const std::map<std::string, Play>& plays() {
    const Press jump{{Button::jump}};
    const Press air_jump{{Button::jump}, {}, 110};
    const Press slide{{Button::crouch}, {Button::crouch}, 20};
    const Press bullet{{Button::crouch, Button::jump}};
    static const std::map<std::string, Play> known{
        {"walk", {{{}}, {}}},
        {"walking_jump", {{jump}, {}}},
        {"jump", {{jump}}},
        {"charged_jump", {{{}}, {Button::sprint, Button::jump}}},
        {"jump+double_jump", {{jump, air_jump}}},
        {"jump+jump_kick", {{jump, slide}}},
        {"jump+dodge", {{jump, {{Button::dodge}, {}, 50}}}},
        {"jump+glide", {{jump, {{Button::aim}, {Button::aim}, 50}}}},
        {"jump+leap", {{jump, {{Button::dive}, {}, 70}}}},
        {"slide+jump", {{slide, {{Button::jump}, {}, 10}}}},
        {"bullet_jump", {.presses = {bullet}, .aims = true}},
        {"wall_run", {.presses = {jump}, .side_wall = true}},
    };
    return known;
}

/// The way leads along -Z, to an obstacle at z = 0.
Level level_of(const Profile& profile, const Play& play, Obstacle obstacle, double size) {
    const auto box = [](DVec3 center, Vec3 extents) {
        return LevelBody{.shape = BoxShape{extents}, .position = center};
    };
    Level level;
    level.bodies = {
        box({0, -25, 150}, {100, 50, 300}),
        box(obstacle == Obstacle::gap ? DVec3(0, -25, -size - 150) : DVec3(0, size - 25, -150), {100, 50, 300})};
    if (play.side_wall) {
        level.bodies.push_back(box({-0.7 - app::tuned(profile, "body.radius"), 0, 0}, {1, 100, 600}));
    }
    return level;
}

class Player {
public:
    Player(const Profile& profile, const std::string& chain, Obstacle obstacle, double size)
        : profile_(profile), play_(plays().at(chain)), stage_(level_of(profile, play_, obstacle, size)),
          obstacle_(obstacle), size_(size), may_jump_in_air_(chain.ends_with("double_jump")) {}

    /// `phase` moves the start by a share of a tick's travel.
    bool clears(double phase) {
        const double speed = app::tuned(profile_, "ground.sprint_speed");
        State state = spawn(profile_, stage_.world(), {.position = {0, 0, speed * (5 + phase * dt)}});
        const double first_press = speed * (obstacle_ == Obstacle::gap ? 0.06 : 1);
        for (int tick = 0; tick < 1200 && state.position.y > -2 && !is_held_up(state, tick); ++tick) {
            for (pitch_ = 0; pitch_ <= (play_.aims ? 90 : 0) && state.position.z < first_press; pitch_ += 10) {
                if (press(state, 0)) {
                    return true;
                }
            }
            advance(state, play_.run_up);
        }
        return false;
    }

private:
    static bool is_held_up(const State& state, int tick) { return tick > 30 && state.velocity.z > -0.01F; }

    /// False if a press was taken for a kind of jump that the chain does not have.
    bool advance(State& state, Buttons held) {
        const Input input{.move = {0, 1}, .look = {0, static_cast<float>(std::min(pitch_, 90))}, .held = held};
        const Output output = step(profile_, stage_.world(), state, input, dt, cache_);
        return !output.has(events::wall_jump) && (!output.has(events::double_jump) || may_jump_in_air_);
    }

    /// Makes this press now, and tries each time for the next.
    bool press(State state, std::size_t index) {
        const Press& now = play_.presses[index];
        const Buttons gait = play_.run_up - Buttons{Button::jump};
        const bool is_last = index + 1 == play_.presses.size();
        const bool holds_jumps = app::tuned(profile_, "jump.tap_share") < 1 && now.down.has(Button::jump);
        bool flew = false;
        for (int tick = 0; tick < (is_last ? 420 : play_.presses[index + 1].most_wait); ++tick) {
            if (!advance(state, gait | (tick == 0 || holds_jumps ? now.down : now.kept)) || state.position.y < -5) {
                return false;
            }
            const double top = obstacle_ == Obstacle::gap ? 0 : size_;
            if (state.ground.body == 1 && std::abs(state.position.y - top) < 0.005) {
                return true;
            }
            if (state.ground.body == 0 && tick > 10 && (flew || is_held_up(state, tick))) {
                return false;
            }
            flew = flew || state.air_time > 0.1F;
            if (!is_last && tick % 3 == 1 && press(state, index + 1)) {
                return true;
            }
        }
        return false;
    }

    const Profile& profile_;
    const Play& play_;
    app::Stage stage_;
    Cache cache_;
    Obstacle obstacle_;
    double size_;
    bool may_jump_in_air_;
    int pitch_ = 0;
};

} // namespace

bool can_play(const std::string& chain) {
    return plays().contains(chain);
}

bool clears(const Profile& profile, const std::string& chain, Obstacle obstacle, double size, int phases) {
    Player player(profile, chain, obstacle, size);
    for (int phase = 0; phase < phases; ++phase) {
        if (player.clears(static_cast<double>(phase) / phases)) {
            return true;
        }
    }
    return false;
}

} // namespace gambol::test
