#include "io/scene/sand_reader.hpp"

#include "io/files/text.hpp"
#include "io/toml/fields.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::io {
namespace {

Wave read_wave(const Node& table) {
    constexpr Range lengths{1, 10'000};
    constexpr Range speeds{-100, 100};
    // A steeper wave would be a wall of 57 degrees.
    constexpr float lengths_an_amplitude = 4;
    table.allow_keys({"amplitude", "length", "speed", "yaw"});
    Wave wave;
    float yaw = 0;
    read_field(table, "amplitude", {0, 100}, wave.amplitude);
    read_field(table, "length", lengths, wave.length);
    read_field(table, "speed", speeds, wave.speed);
    read_field(table, "yaw", angles, yaw);
    if (wave.amplitude * lengths_an_amplitude > wave.length) {
        table.fail("a wave's amplitude must not be more than a quarter of its length");
    }
    const Vec3 direction = look_rotation(yaw) * Vec3(0, 0, -1);
    wave.direction = {direction.x, direction.z};
    return wave;
}

} // namespace

Sand read_sand(const Node& table, const LevelBody& body) {
    table.allow_keys({"waves", "carry", "shore"});
    Sand sand;
    for (const Node& item : table.list("waves")) {
        if (sand.waves.size() == Sand::max_waves) {
            item.fail("sand can have at most " + std::to_string(Sand::max_waves) + " waves");
        }
        sand.waves.push_back(read_wave(item));
    }
    read_field(table, "shore", {0, limits::distance}, sand.shore);
    if (const Node* carry = table.find("carry")) {
        sand.carry = carry->boolean();
        if (sand.carry && body.moves()) {
            carry->fail("sand whose waves carry cannot also have velocity, spin or swing");
        }
        constexpr double least_spacing = 0.1; // Metres. Any finer, and each tick would meet thousands of triangles.
        if (sand.carry && WaveSurface{.waves = sand.waves, .shore = sand.shore}.spacing() < least_spacing) {
            carry->fail("these waves bend too sharply to carry: make them longer or lower, or the shore wider");
        }
    }
    return sand;
}

} // namespace gambol::io
