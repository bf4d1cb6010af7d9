#pragma once

#include <gambol/character/step_all.hpp>
#include <gambol/world/body_traits.hpp>
#include <gambol/world/heightfield.hpp>
#include <gambol/world/world.hpp>

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

/// Checks that a backend gives characters what they need. It builds scenes in your engine through a `Fixture`.
namespace gambol::conformance {

struct Box {
    Vec3 half_size{1};
};

struct Sphere {
    float radius = 1;
};

/// Along Y.
struct Capsule {
    float half_length = 1; ///< Of the straight part.
    float radius = 1;
};

/// A convex solid. Its surface is wound outward.
struct Hull {
    std::vector<Triangle> surface;
};

/// Sheets that block from both sides.
struct Mesh {
    std::vector<Triangle> triangles;
    std::vector<Surface> surfaces{}; ///< One for each triangle, or none. See `Feature::part_surfaces`.
};

/// Make each without a margin. A heightfield is square, and its cells are flat, so either diagonal will do.
using Shape = std::variant<Box, Sphere, Capsule, Hull, Mesh, Heightfield>;

struct Part {
    Shape shape;
    Vec3 position{0}; ///< In the body's space.
    Quat rotation = no_rotation;
    Surface surface{}; ///< Of a part of a compound. See `Feature::part_surfaces`.
};

struct TestBody {
    BodyTraits traits{};
    /// A lone part is at the body's origin, unturned. Several are a compound, of solids only.
    std::vector<Part> parts{};
    /// One that is not fixed is a box. A dynamic one may be several equal boxes, whose mass is not about its origin.
    BodyKind kind = BodyKind::fixed;
    DVec3 position{0};
    Quat rotation = no_rotation;
    Vec3 velocity{0}; ///< m/s.
    Vec3 spin{0};     ///< rad/s.
    float mass = 0;   ///< kg, spread evenly. Dynamic bodies only.
};

/// For each of the world's axes, whether a body cannot slide along it, and cannot turn about it.
struct Locks {
    std::array<bool, 3> sliding{};
    std::array<bool, 3> turning{};
};

/// What a backend may do without.
enum class Feature : std::uint8_t {
    part_surfaces, ///< It gives `Mesh::surfaces` and `Part::surface` to `Gatherer::set_surface`, and to its rays' hits.
    effects,       ///< It gives `BodyTraits::effects`.
};

/// An empty scene in your engine, with the world on it. It is never simulated. Call `shapes_changed` in these functions
/// wherever a game would have to.
class Fixture {
public:
    Fixture() = default;
    Fixture(const Fixture&) = delete;
    Fixture& operator=(const Fixture&) = delete;
    virtual ~Fixture() = default;

    [[nodiscard]] virtual const World& world() const = 0;

    /// Returns false if the backend has no such shape or kind of body. A refused box is offered again as a hull, and
    /// then as a mesh. Checks that cannot do without what was refused are skipped.
    virtual bool add(const TestBody& body) = 0;
    virtual void remove(BodyId body) = 0;
    /// Puts a kinematic body elsewhere. It keeps its velocity and spin.
    virtual void place(BodyId /*body*/, const DVec3& /*position*/, const Quat& /*rotation*/) {}
    /// The new velocities of the dynamic bodies must show in the next gather.
    virtual void apply(std::span<const Impulse> /*impulses*/) {}

    // The checks that need the rest are skipped if they return false.

    [[nodiscard]] virtual bool has(Feature /*feature*/) const { return false; }

    /// Adds a fixed or kinematic box as a volume, by a sensor if the engine has those. `place` must move it.
    virtual bool add_volume(const TestBody& /*body*/, const VolumeTraits& /*volume*/) { return false; }

    virtual bool add_line(const Polyline& /*line*/) { return false; }
    /// Frees a body's shape and gives it another, about the same origin. A body that is not fixed gets equal boxes.
    virtual bool reshape(BodyId /*body*/, const std::vector<Part>& /*parts*/) { return false; }
    /// Locks some axes of a dynamic body at rest, but never all six.
    virtual bool lock(BodyId /*body*/, const Locks& /*locks*/) { return false; }
};

struct Options {
    /// Metres from the origin at which the backend must still be exact to 2 mm.
    double reach = 1000;
    /// Runs jobs on several threads at once. Without it, the check of threads is skipped.
    RunJobs run_jobs{};
    /// Runs only the checks whose names start with this, such as "ray/".
    std::string only{};
};

enum class Verdict : std::uint8_t { passed, failed, skipped };

struct Result {
    std::string check;
    Verdict verdict = Verdict::passed;
    std::string reason{}; ///< What was wrong, or why it was skipped.
};

struct Report {
    std::vector<Result> results;

    /// Whether no check failed.
    [[nodiscard]] bool ok() const;
    /// A line for each check that failed or was skipped, and one of totals.
    [[nodiscard]] std::string text() const;
};

using MakeFixture = std::function<std::unique_ptr<Fixture>()>;

/// Runs the checks, each on new fixtures. The scenes are the same on every run.
[[nodiscard]] Report run(const MakeFixture& make_fixture, const Options& options = {});

} // namespace gambol::conformance
