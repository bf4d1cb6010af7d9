#include "stage/stage.hpp"

#include "stage/jolt/engine.hpp"

#include <gambol/math/portable.hpp>
#include <gambol/math/rotation.hpp>

#include <iostream>
#include <utility>

namespace gambol::app {
namespace {

/// Seconds to either side of the start, over which kinematic bodies get their first velocity.
constexpr double instant = 1e-4;

/// A body's place in the level, without its shape.
struct Track {
    BodyKind kind = BodyKind::fixed;
    BodyPose start{};
    Vec3 velocity{0};
    Vec3 spin{0};
    Swing swing{};
    Path path{};

    [[nodiscard]] BodyPose pose_at(double time) const {
        const double swung = portable::sin(360 * time / swing.period);
        const auto turned = static_cast<float>(std::fmod(glm::length(DVec3(spin)) * time, 360));
        const Quat turn = turn_about(direction_or(spin, Vec3(0, 1, 0)), turned);
        const Path::Change keyed = path.at(time);
        return {
            start.position + DVec3(velocity) * time + DVec3(swing.offset) * swung + keyed.offset,
            glm::normalize(turn * (path.links.empty() ? start.rotation : Quat(keyed.turn * DQuat(start.rotation))))};
    }

    /// The mean between two times, in rad/s.
    [[nodiscard]] Vec3 spin_over(double from, double to) const {
        const Vec3 own = spin * static_cast<float>(radians_per_degree);
        return path.links.empty()
                   ? own
                   : own + Vec3(turn_vector(path.at(to).turn * glm::conjugate(path.at(from).turn)) / (to - from));
    }

    [[nodiscard]] bool moves() const {
        return velocity != Vec3(0) || spin != Vec3(0) || swing.offset != Vec3(0) || !path.links.empty();
    }
};

Track track_of(const LevelLine& line) {
    return {.velocity = line.velocity, .swing = line.swing, .path = line.path};
}

std::vector<Hook> hooks_of(const Level& level) {
    std::vector<Hook> hooks;
    hooks.reserve(level.hooks.size());
    for (const DVec3& position : level.hooks) {
        hooks.push_back({hooks.size(), position});
    }
    return hooks;
}

} // namespace

DVec3 turn_vector(const DQuat& turn) {
    const DVec3 axis = DVec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0 : 1.0);
    return direction_or(axis, DVec3(0)) *
           (2 * portable::atan2(glm::length(axis), std::abs(turn.w)) * radians_per_degree);
}

void print_notes(const Scenario& scenario) {
    constexpr std::size_t most = 20;
    for (const std::string& note : std::span(scenario.notes).first(std::min(scenario.notes.size(), most))) {
        std::cerr << note << "\n";
    }
    if (scenario.notes.size() > most) {
        std::cerr << "There are " << scenario.notes.size() - most << " more such notes.\n";
    }
}

float tuned(const Profile& profile, std::string_view key) {
    return profile.tuning.scaled(*profile.tuning.find(key));
}

StageWorld::StageWorld(Engine& engine, std::vector<WaveSurface> surfaces, double tick_rate)
    : WaveWorld(engine.world(), std::move(surfaces), tick_rate), engine_(&engine) {}

void StageWorld::apply(std::span<const Impulse> impulses) {
    engine_->apply(impulses);
}

struct Stage::Parts {
    Backend backend = Backend::jolt;
    std::unique_ptr<Engine> engine;
    std::optional<StageWorld> world;
    std::vector<Track> tracks;
    std::vector<std::size_t> kinematic;
    std::vector<std::size_t> dynamic;
    std::vector<Volume> volumes;
    std::vector<Track> volume_tracks;
    std::vector<Polyline> lines;
    std::vector<LevelLine> first_lines;
    bool volumes_move = false;
    bool lines_move = false;
    Clock clock;
    Snapshot start;

    // On another backend, what `jolt` needs.
    Level level;
    std::unique_ptr<JoltEngine> copy;
    bool copy_is_current = false;

    /// Gives kinematic bodies their mean velocity over the last tick, and moves volumes and lines.
    void drive_kinematic(std::span<const std::size_t> bodies) {
        const double from = clock.previous.value_or(-instant);
        const double to = clock.previous ? clock.now() : instant;
        for (const std::size_t body : bodies) {
            engine->drive(body, tracks[body].pose_at(from), tracks[body].pose_at(to), to - from,
                          tracks[body].spin_over(from, to));
        }
        const auto velocity_of = [&](const Track& track) {
            return Vec3((track.pose_at(to).position - track.pose_at(from).position) / (to - from));
        };
        if (volumes_move) {
            for (std::size_t index = 0; index < volumes.size(); ++index) {
                const BodyPose pose = volume_tracks[index].pose_at(clock.now());
                volumes[index].center = pose.position;
                volumes[index].rotation = pose.rotation;
                volumes[index].velocity = velocity_of(volume_tracks[index]);
                volumes[index].spin = volume_tracks[index].spin_over(from, to);
            }
            engine->world().set_volumes(volumes);
        }
        if (lines_move) {
            for (std::size_t index = 0; index < lines.size(); ++index) {
                const LevelLine& first = first_lines[index];
                const Track track = track_of(first);
                const DVec3 offset = track.pose_at(clock.now()).position;
                std::ranges::transform(first.points, lines[index].points.begin(),
                                       [&](const DVec3& point) { return point + offset; });
                lines[index].velocity = velocity_of(track);
            }
            engine->world().set_lines(lines);
        }
    }

    void add_volumes_and_lines(const Level& of) {
        BodyId id = of.bodies.size();
        for (const LevelVolume& volume : of.volumes) {
            volumes.push_back({.id = id++,
                               .traits = volume.traits,
                               .center = volume.position,
                               .size = volume.size,
                               .rotation = volume.rotation});
            volume_tracks.push_back({.start = {volume.position, volume.rotation},
                                     .velocity = volume.velocity,
                                     .spin = volume.spin,
                                     .swing = volume.swing,
                                     .path = volume.path});
            volumes_move = volumes_move || volume_tracks.back().moves();
        }
        first_lines = of.lines;
        for (const LevelLine& line : of.lines) {
            lines.push_back({id++, line.points});
            lines_move = lines_move || track_of(line).moves();
        }
        engine->world().set_volumes(volumes);
        engine->world().set_lines(lines);
    }

    void place_kinematic(std::span<const std::size_t> bodies) {
        for (const std::size_t body : bodies) {
            engine->place(body, tracks[body].pose_at(clock.now()));
        }
        copy_is_current = false;
    }

    void set_clock(const Clock& time, std::optional<std::span<const std::size_t>> only = {}) {
        clock = time;
        drive_kinematic(only.value_or(kinematic));
        place_kinematic(only.value_or(kinematic));
    }
};

Stage::Stage(const Level& level, float gravity, double tick_rate, bool backward, Backend backend)
    : parts_(std::make_unique<Parts>()) {
    Parts& parts = *parts_;
    parts.backend = backend;
    parts.engine = make_engine(backend, level, {.backward = backward});
    set_gravity(gravity);
    parts.engine->world().set_hooks(hooks_of(level));
    parts.add_volumes_and_lines(level);
    std::vector<WaveSurface> waves;
    for (std::size_t index = 0; index < level.bodies.size(); ++index) {
        const LevelBody& body = level.bodies[index];
        parts.tracks.push_back(
            {kind_of(body), {body.position, body.rotation}, body.velocity, body.spin, body.swing, body.path});
        if (body.moves()) {
            (kind_of(body) == BodyKind::dynamic ? parts.dynamic : parts.kinematic).push_back(index);
        }
        if (body.has_carrying_waves()) {
            waves.push_back(wave_surface_of(level, index));
        }
    }
    parts.world.emplace(*parts.engine, std::move(waves), tick_rate);
    if (backend != Backend::jolt) {
        parts.level.bodies = level.bodies;
    }
    parts.set_clock({});
    parts.start = snapshot();
}

Stage::~Stage() = default;

void Stage::advance(double dt) {
    Parts& parts = *parts_;
    if (!std::isfinite(dt) || dt <= 0) {
        return;
    }
    const double before = parts.clock.now();
    if (dt != parts.clock.dt) {
        parts.clock = {.start = before, .dt = dt};
    }
    parts.clock.previous = before;
    ++parts.clock.ticks;
    parts.drive_kinematic(parts.kinematic);
    if (!parts.dynamic.empty()) {
        parts.engine->simulate(dt);
    }
    parts.place_kinematic(parts.kinematic);
}

void Stage::seek(Tick tick, double dt, std::optional<std::span<const std::size_t>> only) {
    const auto ticks = static_cast<double>(tick);
    parts_->set_clock({.dt = dt, .ticks = ticks, .previous = (ticks - 1) * dt}, only);
}

Stage::Snapshot Stage::snapshot() const {
    return {parts_->clock, parts_->dynamic.empty() ? std::string() : parts_->engine->save()};
}

void Stage::restore(const Snapshot& snapshot) {
    if (!parts_->dynamic.empty()) {
        parts_->engine->restore(snapshot.dynamics);
    }
    parts_->set_clock(snapshot.clock);
}

void Stage::restart() {
    restore(parts_->start);
}

void Stage::set_gravity(float gravity) {
    parts_->engine->set_gravity(gravity);
}

std::vector<Resume::Body> Stage::dynamic_bodies() const {
    std::vector<Resume::Body> bodies;
    bodies.reserve(parts_->dynamic.size());
    for (const std::size_t body : parts_->dynamic) {
        bodies.push_back(parts_->engine->dynamic_body(body));
    }
    return bodies;
}

void Stage::set_dynamic_bodies(std::span<const Resume::Body> bodies) {
    for (const Resume::Body& body : bodies) {
        parts_->engine->set_dynamic_body(body);
    }
    parts_->copy_is_current = false;
}

Backend Stage::backend() const {
    return parts_->backend;
}

StageWorld& Stage::world() {
    return *parts_->world;
}

const StageWorld& Stage::world() const {
    return *parts_->world;
}

BodyPose Stage::pose(std::size_t index) const {
    const Track& track = parts_->tracks.at(index);
    if (track.kind == BodyKind::dynamic) {
        const Resume::Body body = parts_->engine->dynamic_body(index);
        return {body.position, body.rotation};
    }
    return track.kind == BodyKind::fixed ? track.start : track.pose_at(parts_->clock.now());
}

std::span<const Volume> Stage::volumes() const {
    return parts_->volumes;
}

std::span<const Polyline> Stage::lines() const {
    return parts_->lines;
}

Bounds Stage::bounds() const {
    return parts_->engine->bounds();
}

Engine& Stage::engine() {
    return *parts_->engine;
}

JoltEngine& Stage::jolt() {
    Parts& parts = *parts_;
    if (parts.backend == Backend::jolt) {
        return static_cast<JoltEngine&>(*parts.engine);
    }
    if (!parts.copy) {
        parts.copy = std::make_unique<JoltEngine>(std::exchange(parts.level, {}), EngineOptions{});
    }
    if (!std::exchange(parts.copy_is_current, true)) {
        for (const std::vector<std::size_t>* moving : {&parts.kinematic, &parts.dynamic}) {
            for (const std::size_t body : *moving) {
                parts.copy->place(body, pose(body));
            }
        }
    }
    return *parts.copy;
}

} // namespace gambol::app
