#include "soak/referee.hpp"

#include "soak/camera_check.hpp"
#include "soak/escape.hpp"
#include "soak/figure.hpp"
#include "soak/wave_check.hpp"
#include "stage/expectations.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

constexpr double depth_tolerance = 0.005;    ///< Metres.
constexpr double spawn_recovery_time = 0.25; ///< Seconds to get out of what it spawned in.
constexpr double rest_radius = 0.02;         ///< Metres. A player that stays within this is at rest.
constexpr double rest_time = 0.5;            ///< Seconds at rest before it has to show that it can leave.
constexpr double energy_tolerance = 0.01;    ///< Metres of height.
/// Seconds without input after which no move may still be driving the character, as a roll does.
constexpr double longest_driven_move = 3;

/// How far single-precision Jolt may be off at this distance from the origin, in metres.
double jolt_precision(const DVec3& position) {
    return 2 * std::numeric_limits<float>::epsilon() * glm::length(position);
}

bool has_input(const Frame& frame) {
    return frame.input.move != Vec2(0) || (frame.input.held | frame.input.pressed) != Buttons{};
}

bool is_ordinary(NameId move) {
    return moves::idle == move || moves::walk == move || moves::crouch == move || moves::air == move;
}

/// Whether the round foot rests on an edge, rather than on the face whose normal it reports.
bool on_an_edge(const State& state) {
    const float tolerance = state.radius / 60;
    const Vec3 on_face = (state.up - state.ground.normal) * state.radius;
    return state.grounded() && glm::distance(state.ground.point, on_face) > tolerance;
}

/// Whether a body in the air brushes an edge under its foot. The motor lifts a jump over one at no cost in speed.
bool clears_an_edge(Stage& stage, const Frame& frame) {
    constexpr float reach = 0.01F;         // Metres.
    constexpr float same_facing = 0.9999F; // A cosine.
    const State& state = frame.state;
    const auto is_edge_below = [&](const Contact& contact) {
        const std::vector<Crossing> faces =
            fixed_crossings(stage, contact.point + DVec3(contact.normal * reach), contact.normal * (-2 * reach));
        return glm::dot(contact.normal, state.up) > 0 &&
               (faces.empty() || glm::dot(faces.front().normal, contact.normal) < same_facing);
    };
    return !state.grounded() && std::ranges::any_of(frame.output.contacts, is_edge_below);
}

/// A body that slid round an obstacle within one tick leaves a line through it, but not lines to every side too.
template <class Crosses> bool went_through(const DVec3& from, const DVec3& to, float radius, Crosses crosses) {
    const Vec3 path(to - from);
    if (path == Vec3(0) || !crosses(from, path)) {
        return false;
    }
    if (glm::length(path) < 2 * radius) {
        return true;
    }
    const Quat along = turn_between({0, 0, 1}, glm::normalize(path), {0, 1, 0});
    return std::ranges::all_of(
        std::array<Vec3, 4>{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}},
        [&](const Vec3& side) { return crosses(from + DVec3(along * side * (radius / 2)), path); });
}

} // namespace

Referee::Referee(Playback& playback)
    : playback_(playback), now_(playback.frame()), before_(now_),
      gravity_(tuned(playback.scenario().profile, "air.gravity")), bodies_(playback), crush_(playback, bodies_),
      speed_(playback.scenario(), bodies_, now_.state), timing_(playback.scenario()),
      resting_place_(now_.state.position) {
    for (BodyId id = 0; id < playback.scenario().level.bodies.size(); ++id) {
        if (playback.scenario().level.bodies[id].effects.one_way != Vec3(0)) {
            one_way_.push_back(id);
        }
        if (!bodies_.moves(id) && has_waves(id)) {
            waves_.push_back(wave_surface_of(playback.scenario().level, id));
        }
    }
    arrive(now_.state, now_.time);
}

void Referee::arrive(const State& state, double time) {
    arrived_at_ = time;
    has_been_clear_ =
        overlap_of(playback_.stage(), playback_.scenario().profile, state).depth <= depth_tolerance * scale();
}

std::vector<Fault> Referee::judge_all() {
    const std::optional<Fault> camera_fault = check_camera_jump(playback_.scenario(), before_, now_);
    // What a game does between steps is not the character's doing.
    if (!now_.actions.empty()) {
        if (playback_.step_start().teleports != before_.state.teleports) {
            arrive(playback_.step_start(), before_.time);
        }
        before_.state = playback_.step_start();
    }
    crush_.observe(before_.state, now_);
    std::vector<Fault> found;
    for (const std::optional<Fault>& fault :
         {check_passage(), check_one_way_floors(), check_depth(), check_wave_surfaces(), check_freedom(),
          check_energy(), speed_.judge(before_.state, now_), timing_.judge(now_.state), camera_fault}) {
        if (fault) {
            found.push_back(*fault);
        }
    }
    before_ = now_;
    bodies_.remember();
    return found;
}

std::optional<Fault> Referee::judge() {
    std::vector<Fault> found = judge_all();
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

double Referee::scale() const {
    return playback_.scenario().profile.tuning.scale();
}

bool Referee::has_waves(BodyId body) const {
    const std::vector<LevelBody>& bodies = playback_.scenario().level.bodies;
    return body < bodies.size() && bodies[body].has_carrying_waves();
}

bool Referee::passes(BodyId body, const State& state) const {
    const LevelBody& described = playback_.scenario().level.bodies[body];
    const auto* shape = std::get_if<MeshShape>(&described.shape);
    const auto is_passed = [&](const Surface& surface) { return (surface.flags & state.passes) != 0; };
    // Jolt has waves only as they are at the start. They and one-way bodies have checks of their own.
    return is_passed(described.surface) || has_waves(body) || described.effects.one_way != Vec3(0) ||
           (state.passes != 0 && shape != nullptr && std::ranges::any_of(shape->mesh->surfaces, is_passed));
}

std::optional<Fault> Referee::check_one_way_floors() {
    const State& from = before_.state;
    const State& to = now_.state;
    const DVec3 margin = DVec3(from.up) * (0.03 * scale());
    for (const BodyId body : one_way_) {
        const Vec3 way =
            playback_.stage().pose(body).rotation * playback_.scenario().level.bodies[body].effects.one_way;
        const DVec3 start =
            (bodies_.moves(body) ? bodies_.carried(body, from.position) : from.position) + margin / 10.0;
        const Vec3 path(to.position + margin - start);
        const bool drops = from.memory.drop_depth > 0 || to.memory.drop_depth > 0 || to.crushed_by != no_body;
        if (!drops && glm::dot(glm::normalize(way), from.up) > 0.99F && glm::dot(path, way) < 0 &&
            crosses_body(playback_.stage(), body, start, path) &&
            crosses_body(playback_.stage(), body, start, from.up * -glm::length(path))) {
            return Fault{faults::passed_through, "fell through the one-way body " + std::to_string(body)};
        }
    }
    return std::nullopt;
}

std::optional<Fault> Referee::check_passage() {
    if (!has_been_clear_) {
        return std::nullopt;
    }
    Stage& stage = playback_.stage();
    const DVec3 from = center_of(playback_.scenario().profile, before_.state);
    const DVec3 to = center_of(playback_.scenario().profile, now_.state);
    const auto fault = [](BodyId body) {
        return Fault{faults::passed_through, "passed through body " + std::to_string(body)};
    };
    const auto blocks = [&](BodyId body) { return !passes(body, before_.state) && !passes(body, now_.state); };
    const auto crosses_fixed = [&](const DVec3& origin, const Vec3& path) {
        return std::ranges::any_of(fixed_crossings(stage, origin, path), blocks, &Crossing::body);
    };
    if (went_through(from, to, now_.state.radius, crosses_fixed)) {
        return fault(fixed_crossings(stage, from, Vec3(to - from)).front().body);
    }
    const Capsule core_before = core_of(playback_.scenario().profile, before_.state);
    const Capsule core_now = core_of(playback_.scenario().profile, now_.state);
    for (const BodyId body : bodies_.all()) {
        if (!blocks(body) || (crush_.is_by(body) && crush_.was_announced(body))) {
            continue;
        }
        const auto crosses = [&](const DVec3& origin, const Vec3& path) {
            return crosses_body(stage, body, origin, path);
        };
        // Seen from a moving body, the start of the path has moved along with it.
        if (went_through(bodies_.carried(body, from), to, now_.state.radius, crosses) ||
            (!bodies_.is_loose(body) && bodies_.swept_through(body, core_before, core_now))) {
            return fault(body);
        }
    }
    return std::nullopt;
}

std::optional<Fault> Referee::check_depth() {
    const State& state = now_.state;
    const Overlap overlap = overlap_of(playback_.stage(), playback_.scenario().profile, state, [&](BodyId body) {
        return (state.crushed_by != no_body && crush_.is_by(body)) || passes(body, state);
    });
    if (overlap.depth <= depth_tolerance * scale() + jolt_precision(state.position)) {
        has_been_clear_ = true;
        return std::nullopt;
    }
    if (!has_been_clear_ && now_.time <= arrived_at_ + spawn_recovery_time) {
        return std::nullopt;
    }
    return Fault{faults::sank,
                 "sank " + rounded(overlap.depth * 1000) + " mm into body " + std::to_string(overlap.body)};
}

std::optional<Fault> Referee::check_wave_surfaces() {
    const State& state = now_.state;
    const Capsule body = core_of(playback_.scenario().profile, state);
    std::optional<Fault> fault;
    for (const WaveSurface& surface : waves_) {
        fault = fault ? fault : check_waves(surface, playback_.scenario().tick_rate, before_.state, state, body);
    }
    return fault;
}

std::optional<Fault> Referee::check_freedom() {
    const State& state = now_.state;
    if (now_.output.has(events::stuck)) {
        return Fault{faults::stuck, "was inside geometry with no way out"};
    }
    if (glm::distance(state.position, resting_place_) > rest_radius * scale() || state.crushed_by != no_body) {
        resting_place_ = state.position;
        resting_since_ = now_.time;
        rest_was_checked_ = false;
    }
    if (rest_was_checked_ || now_.time - resting_since_ < rest_time) {
        return std::nullopt;
    }
    rest_was_checked_ = true;
    if (can_get_away(playback_, state)) {
        return std::nullopt;
    }
    return Fault{faults::stuck, "was at rest, and found no way to get " +
                                    rounded(escape_distance(playback_.scenario().profile)) + " m from there"};
}

std::optional<Fault> Referee::check_energy() {
    const State& from = before_.state;
    const State& to = now_.state;
    if (has_input(now_)) {
        last_input_time_ = now_.time;
    }
    const bool coasting =
        (is_ordinary(from.move) && is_ordinary(to.move)) || now_.time - last_input_time_ > longest_driven_move;
    // A press can still act after it is let go, from a buffer.
    const bool jumped = now_.output.has(events::jump) || now_.output.has(events::double_jump) ||
                        now_.output.has(events::wall_jump) || from.memory.jet_time > 0;
    const auto moves = [&](BodyId body) { return bodies_.moves(body); };
    const bool pushed = moves(from.ground.body) || moves(to.ground.body) || moves(to.crushed_by) ||
                        std::ranges::any_of(now_.output.contacts, [&](const Contact& one) { return moves(one.body); });
    // Sprung legs trade energy with the torso as they leave the ground, and a hull that turns pushes off what it meets.
    const bool has_limbs = to.stance != 0;
    const bool limbs_worked =
        has_limbs && (from.grounded() != to.grounded() || from.attitude != to.attitude || from.facing != to.facing ||
                      from.memory.limbs.change_left != to.memory.limbs.change_left);
    const bool on_waves =
        has_waves(from.ground.body) ||
        std::ranges::any_of(now_.output.contacts, [&](const Contact& one) { return has_waves(one.body); });
    const bool diving = from.move == moves::dive;
    const Level& level = playback_.scenario().level;
    const bool carried = flow_speed(level, from) || flow_speed(level, to) || now_.output.has(events::launch) ||
                         (from.grounded() && level.bodies[from.ground.body].effects != BodyEffects{}) ||
                         (to.grounded() && level.bodies[to.ground.body].effects != BodyEffects{});
    const bool driven = carried || jumped || pushed || limbs_worked || on_waves || diving;
    if (has_input(now_) || !coasting || driven || now_.time <= arrived_at_ + spawn_recovery_time) {
        energy_gain_ = 0;
        return std::nullopt;
    }
    const Profile& profile = playback_.scenario().profile;
    const bool flies_on_limbs = has_limbs && !to.grounded();
    const DVec3 path = flies_on_limbs ? center_of(profile, to) - center_of(profile, from) : to.position - from.position;
    // A hull that was pressed into a wall eases back out, uphill if need be.
    const bool eases_off_a_wall = now_.output.contacts.size() > 1;
    double rise = glm::dot(path, glm::normalize(DVec3(from.up + to.up)));
    if (has_limbs ? to.grounded() && (to.stepped != from.stepped || eases_off_a_wall)
                  : to.stepped != from.stepped || on_an_edge(from) || on_an_edge(to) ||
                        clears_an_edge(playback_.stage(), now_)) {
        rise = std::min(rise, 0.0);
    }
    if (rise < 0 && (to.layers & profile.mask(moves::soar)) != 0) {
        rise *= tuned(profile, "soar.fall_gravity");
    }
    if (!from.grounded() || !to.grounded()) {
        const bool is_near_the_top =
            std::abs(glm::dot(to.velocity - to.ground.velocity, to.up)) < tuned(profile, "air.apex_speed");
        rise *= rise < 0          ? std::max(tuned(profile, "air.fall_gravity"), 1.0F)
                : is_near_the_top ? tuned(profile, "air.apex_gravity")
                                  : 1;
    }
    const auto kinetic = [](const State& state) { return glm::dot(DVec3(state.velocity), DVec3(state.velocity)) / 2; };
    energy_gain_ = std::max(0.0, energy_gain_ + kinetic(to) - kinetic(from) + gravity_ * rise);
    // Speeds are floats, so their rounding grows with the energy itself.
    constexpr double rounding = 1e-4;
    if (energy_gain_ <= std::max(gravity_, 1.0) * energy_tolerance * scale() + rounding * kinetic(to)) {
        return std::nullopt;
    }
    return Fault{faults::gained_energy, "had gained " + rounded(energy_gain_) + " J/kg with no input"};
}

} // namespace gambol::app
