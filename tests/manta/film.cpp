#include "manta/film.hpp"

#include <gambol/io/profile_file.hpp>

#include <glm/ext/quaternion_common.hpp>

namespace gambol::test {

const Profile& manta() {
    static const Profile profile = load_profile("manta");
    return profile;
}

double Row::pitch() const {
    return std::asin((state.attitude * Vec3(0, 0, -1)).y) / radians_per_degree;
}

double Row::roll() const {
    return std::asin((state.attitude * Vec3(1, 0, 0)).y) / radians_per_degree;
}

Film::Film(const Scene& scene, const Setting& setting, Script script) : rate_(setting.rate) {
    const DQuat tilt = glm::normalize(DQuat(setting.tilt()));
    const DQuat back = glm::conjugate(tilt);
    script.spawn.position = tilt * script.spawn.position;
    script.spawn.velocity = Vec3(tilt * DVec3(script.spawn.velocity));
    app::Playback playback({.profile = std::move(script.profile),
                            .level = scene.level(setting),
                            .spawn = script.spawn,
                            .tick_rate = setting.rate,
                            .duration = script.duration,
                            .inputs = std::move(script.inputs)});
    for (;; playback.advance()) {
        const app::Frame& frame = playback.frame();
        rows.push_back(
            {frame, back * frame.state.position, back * DVec3(frame.state.velocity), back * frame.view.position});
        EXPECT_FALSE(frame.output.has(events::bad_transition) || frame.output.has(events::bad_input) ||
                     frame.output.has(events::stuck))
            << frame.time;
        if (playback.done()) {
            break;
        }
    }
}

const Row& Film::at(double time) const {
    return rows.at(std::lround(time * rate_));
}

std::span<const Row> Film::between(double from, double to) const {
    return {&at(from), &at(to) + 1};
}

const Row& Film::first(const Name& event) const {
    const auto found = std::ranges::find_if(rows, [&](const Row& row) { return row.output.has(event); });
    if (found == rows.end()) {
        throw std::runtime_error("there was no " + std::string(event.text));
    }
    return *found;
}

float Film::value_of(const Name& event) const {
    return std::ranges::find(first(event).output.events, event, &Event::kind)->value;
}

int Film::count(const Name& event) const {
    return static_cast<int>(std::ranges::count_if(rows, [&](const Row& row) { return row.output.has(event); }));
}

double Film::turn_rate(double from, double to) const {
    const std::span<const Row> part = between(from, to);
    double turned = 0;
    for (std::size_t i = 1; i < part.size(); ++i) {
        turned += wrap_degrees(part[i].heading() - part[i - 1].heading());
    }
    return turned / (part.back().time - part.front().time);
}

double Film::top() const {
    return std::ranges::max_element(rows, {}, [](const Row& row) { return row.feet.y; })->feet.y;
}

void in_every_setting(const std::function<void(const Setting&)>& check) {
    const Vec3 slanted = glm::normalize(Vec3(0.5F, 0.3F, -0.8F));
    for (const Setting& setting :
         {Setting{30, false, slanted}, Setting{50, true}, Setting{60}, Setting{240, true, {0, -1, 0}}}) {
        SCOPED_TRACE(setting.describe());
        check(setting);
    }
}

Scene hillside(float degrees) {
    Scene scene;
    scene.ramp(DVec3(turn_about({1, 0, 0}, degrees) * Vec3(0, 0, 200)), degrees, 400, 400);
    return scene;
}

} // namespace gambol::test
