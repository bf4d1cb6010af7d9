#include "sandbox/feedback/particles.hpp"

#include <numbers>

namespace gambol::app {
namespace {

constexpr std::size_t most_particles = 600;
constexpr Vec3 foam{0.9F, 0.97F, 1};

} // namespace

float Particles::between(float low, float high) {
    return glm::mix(low, high, static_cast<float>(dice_()) / static_cast<float>(std::minstd_rand::max()));
}

Vec3 Particles::around(const Vec3& axis) {
    const Vec3 any = direction_or(glm::cross(axis, Vec3(1, 0, 0)), Vec3(0, 0, 1));
    return turn_about(axis, between(0, 360)) * any;
}

int Particles::several(float mean) {
    return static_cast<int>(std::min(mean + between(0, 1), static_cast<float>(most_particles - particles_.size())));
}

void Particles::burst(const EffectCue& cue, const Source& source) {
    const float force = std::sqrt(cue.strength) * source.size;
    const Vec3 along = flatten(source.velocity, source.normal);
    if (cue.effect == "dust") {
        for (int left = several(1 + 20 * cue.strength); left > 0; --left) {
            const Vec3 out = around(source.normal);
            particles_.push_back(
                {source.position + DVec3(out * (0.25F * force)),
                 (out * between(1.5F, 5) + source.normal * between(0.4F, 1.6F)) * force + 0.15F * along, source.carried,
                 between(0.3F, 0.6F) * force, between(0.3F, 0.5F) + 0.3F * cue.strength, 0, source.color});
        }
    } else if (cue.effect == "splash" || cue.effect == "spray") {
        for (int left = several(8 + 70 * cue.strength); left > 0; --left) {
            const Vec3 out = around(source.normal);
            particles_.push_back({source.position + DVec3(out * (between(0.2F, 0.6F) * source.size)),
                                  (out * between(1, 5) + source.normal * between(4, 13)) * force + 0.6F * along,
                                  source.carried, between(0.07F, 0.22F) * source.size, between(0.5F, 0.95F),
                                  16 * source.size, cue.effect == "splash" ? foam : source.color});
        }
    }
}

void Particles::trail(const EffectCue& cue, const Source& source, const View& view, float dt) {
    const Vec3 way = direction_or(source.velocity, Vec3(0));
    const Vec3 side = glm::cross(way, source.normal);
    // Spread over the frame, or they would come in clumps.
    const auto start = [&] { return source.position - DVec3(source.velocity * between(0, dt)); };
    if (cue.effect == "speed_lines") {
        for (int left = several(70 * cue.strength * dt); left > 0 && way != Vec3(0); --left) {
            const Vec3 offset = way * between(3, 6) + around(way) * between(1.8F, 3);
            particles_.push_back({.position = view.position + DVec3(offset * source.size),
                                  .carried = source.carried - source.velocity * 0.3F,
                                  .width = 0.014F * source.size,
                                  .life = 0.25F,
                                  .streak = way * (between(0.8F, 2) * source.size)});
        }
    } else if (cue.effect == "dust") {
        for (int left = several(60 * cue.strength * dt); left > 0; --left) {
            particles_.push_back(
                {start() + DVec3(around(source.normal) * (0.2F * source.size)),
                 (side * between(-2, 2) + source.normal * between(0.5F, 2)) * source.size + 0.25F * source.velocity,
                 source.carried, between(0.15F, 0.4F) * source.size, between(0.35F, 0.6F), 0, source.color});
        }
    } else if (cue.effect == "wake" || cue.effect == "spray" || cue.effect == "splash") {
        // A wake is two low ridges that spread behind it, with a little spray off each.
        for (int left = several(520 * cue.strength * dt); left > 0; --left) {
            const Vec3 out = side * (between(0, 1) < 0.5F ? -source.size : source.size);
            const bool flies = cue.effect != "wake" || between(0, 1) < 0.45F;
            const Vec3 thrown =
                flies ? out * between(1, 6) + source.normal * (between(3, 8) * source.size) + 0.7F * source.velocity
                      : out * between(3.5F, 5) + 0.4F * source.velocity;
            particles_.push_back({start() + DVec3(out * between(0.3F, 0.6F)), thrown, source.carried,
                                  (flies ? between(0.03F, 0.08F) : between(0.14F, 0.28F)) * source.size,
                                  between(0.35F, 0.6F), flies ? 14 * source.size : 0,
                                  cue.effect == "splash" ? foam : source.color});
        }
    }
}

void Particles::update(const Vec3& up, float dt) {
    constexpr float drag = 3.5F;
    for (Particle& particle : particles_) {
        particle.drift = (particle.drift - up * (particle.weight * dt)) * std::exp(-drag * dt);
        particle.position += DVec3((particle.drift + particle.carried) * dt);
        particle.age += dt;
    }
    std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.life; });
}

void Particles::add_to(Scene& scene) const {
    for (const Particle& particle : particles_) {
        // It swells quickly and shrinks away, and so needs no fading.
        const float swell = std::sin(std::numbers::pi_v<float> * std::sqrt(particle.age / particle.life));
        const auto distance = static_cast<float>(glm::distance(particle.position, scene.view.position));
        const float width = std::min(particle.width * swell, distance / 4);
        Solid solid =
            particle.streak != Vec3(0)
                ? rod_between(particle.position, particle.position + DVec3(particle.streak), width, particle.color)
                : Solid{shapes::ball, particle.position, no_rotation, Vec3(width), particle.color};
        solid.finish = Finish::glowing;
        if (width > 0) {
            scene.veils.push_back(solid);
        }
    }
}

} // namespace gambol::app
