#pragma once

#include "course.hpp"

#include <memory>
#include <span>

namespace gambol::bench {

/// A course's characters, all under one kind of controller.
class Herd {
public:
    virtual ~Herd() = default;
    virtual void tick(std::span<const Order> orders) = 0;
    /// A herd that can rewind has this many slots for every character's state.
    static constexpr std::size_t slots = 11;
    virtual void save(std::size_t /*slot*/) {}
    virtual void restore(std::size_t /*slot*/) {}
    [[nodiscard]] virtual DVec3 feet(std::size_t index) const = 0;
};

struct GambolOptions {
    int threads = 1;
    bool scenery = false; ///< See `JoltWorldOptions::scenery_layer`.
    bool lock_bodies = true;
    std::string profile = "basic";
    bool camera = false;    ///< Whether each character has one.
    bool on_bullet = false; ///< A `BulletWorld` with scenery, in place of a `JoltWorld`.
};

std::unique_ptr<Herd> make_gambol_herd(const Course& course, const GambolOptions& options = {});
std::unique_ptr<Herd> make_jolt_herd(const Course& course);
std::unique_ptr<Herd> make_bullet_herd(const Course& course);

/// Before each new tick it goes back 10 and runs them again, saving each, as a client does after a correction.
std::unique_ptr<Herd> make_rewinding_herd(std::unique_ptr<Herd> herd);

} // namespace gambol::bench
