#pragma once

#include "c/bridge.hpp"
#include "c/game.hpp"

#include <gambol/adapter/adapted_world.hpp>

#include <functional>
#include <map>

namespace gambol::test {

inline const std::array<std::pair<const char*, Convention>, 5> presets{{{"godot", conventions::godot},
                                                                        {"unity", conventions::unity},
                                                                        {"unreal", conventions::unreal},
                                                                        {"o3de", conventions::o3de},
                                                                        {"source", conventions::source}}};

/// A world in Gambol's terms as an engine would have it, with hits that lie on their rays.
class EngineWorld final : public AdaptedWorld {
public:
    EngineWorld(const World& world, const Convention& convention) : AdaptedWorld(world, backward(convention)) {}

    [[nodiscard]] std::optional<Hit> cast_ray(const Query& query, const DVec3& origin,
                                              const Vec3& path) const override {
        std::optional<Hit> hit = path != Vec3(0) ? AdaptedWorld::cast_ray(query, origin, path) : std::nullopt;
        if (hit) {
            hit->point = origin + DVec3(path * hit->fraction);
            hit->normal *= glm::dot(hit->normal, path) > 0 ? -1 : 1;
        }
        return hit;
    }

private:
    static Adapter backward(const Convention& convention) {
        Adapter adapter(convention);
        std::swap(adapter.to_engine, adapter.to_gambol);
        return adapter;
    }
};

struct Block {
    BodyId id = 1;
    DVec3 center{0, -1, 0};
    Vec3 half_size{500, 1, 500};
    Vec3 velocity{0};
    BodyEffects effects{};
    Surface top{}; ///< Of the two triangles on top. With one, it is made of sheets.
};

/// A game in one engine's convention, which a test describes and reads in Gambol's.
class Scene {
public:
    /// Its world is made of meshes and of what is set, or answers only `by_callback`.
    Scene(std::size_t preset, bool by_callback, const char* profile = "basic");

    void add(const Block& block);
    void set(std::span<const Volume> volumes);
    void set(const Polyline& line);
    void set(const Hook& hook);
    void respawn(const DVec3& position, const Vec3& velocity = Vec3(0));
    /// Moves the blocks that have a velocity, too. `input` is in Gambol's convention.
    void run(int ticks, const Input& input = {});

    [[nodiscard]] gambol_vec3 to_c(const Vec3& vector) const { return as<gambol_vec3>(out.vector(vector)); }
    [[nodiscard]] gambol_dvec3 place(const DVec3& point) const { return as<gambol_dvec3>(out.position(point)); }
    [[nodiscard]] gambol_vec3 way(const Vec3& unit) const { return as<gambol_vec3>(out.direction(unit)); }
    [[nodiscard]] DVec3 from_c(const gambol_vec3& vector) const { return in.position(as<Vec3>(vector)); }
    [[nodiscard]] DVec3 from_c(const gambol_dvec3& point) const { return in.position(as<DVec3>(point)); }
    [[nodiscard]] DVec3 unit(const gambol_vec3& theirs) const { return in.direction(as<Vec3>(theirs)); }
    [[nodiscard]] DVec3 position() const { return from_c(game.state().position); }

private:
    TriangleWorld things_;
    EngineWorld engine_;
    gambol_convention convention_;
    bool by_callback_;
    std::vector<Block> moving_;

public:
    const Conversion in;
    const Conversion out;
    Game game;
    gambol_output output{};                     ///< Of the last step.
    std::map<std::string, gambol_event> events; ///< The last of each kind.
};

/// In each preset, with each sort of world.
void in_every_scene(const std::function<void(Scene&)>& test, const char* profile = "basic");

testing::AssertionResult is_near(const DVec3& found, const DVec3& expected, double tolerance = 1e-3);

} // namespace gambol::test
