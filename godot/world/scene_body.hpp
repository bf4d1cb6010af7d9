#pragma once

#include "world/markup.hpp"
#include "world/shapes.hpp"

namespace gambol::gd {

class Scene;

/// A body or an area of the physics server, as it was last read. Godot tells of few changes, so it is read again in
/// each tick in which it matters.
class SceneBody {
public:
    SceneBody(Rid of, ObjectId of_node);

    /// Does nothing if it has been read in the scene's present tick.
    void read(Scene& scene);
    /// The same, at less cost, for one that matters only if it has moved.
    void read_if_moved(Scene& scene);
    /// A body of many shapes has only a few checked by `read`. This checks those in `region`.
    void check_shapes_in(const Bounds& region, Scene& scene);

    void gather(const Body& as, Gatherer& gatherer) const;
    void cast_ray(detail::RaySearch& search) const;

    [[nodiscard]] bool is_solid() const { return exists_ && source_ != Source::area; }
    [[nodiscard]] bool is_volume() const { return exists_ && source_ == Source::area && is_marked_ && is_on_; }
    [[nodiscard]] bool has_node() const { return source_ >= Source::area; }
    [[nodiscard]] bool exists() const { return exists_; }
    /// Whether it may cross a character's path between two ticks, from any distance.
    [[nodiscard]] bool may_pass() const;
    /// Whether a game has ever moved it, and so may put it back for a rewind.
    [[nodiscard]] bool has_moved() const { return exists_ && has_moved_; }
    /// Whether it has a node of its own there, even one that is disabled.
    [[nodiscard]] bool is_in_tree() const;
    /// Of all that it has passed through in the last tick.
    [[nodiscard]] const Bounds& swept() const { return swept_; }
    /// What the scene's index has it by.
    [[nodiscard]] const Bounds& bounds() const { return indexed; }

    const Rid rid;
    const ObjectId node; ///< Whatever Godot's own queries call its collider.
    Body body{};         ///< For an area, `groups` is its mask: Godot's areas choose whom they see.
    Bounds indexed;
    bool is_followed = false;

private:
    enum class Source : std::uint8_t { unknown, server, character, area, animatable, static_body, body, csg, grid_map };

    struct Moment {
        DVec3 position;
        Quat rotation;
        Vec3 leap;
    };

    struct Part {
        Rid rid;
        Transform transform;
        std::shared_ptr<Shape> shape;
        std::int64_t owner = -1; ///< Godot's shape owner, if the node has those.
        ObjectId owner_node{};
        bool is_disabled = false;
        Surface surface{};
        PlacedGeometry placed{};
        std::uint64_t checked = 0; ///< In this `Scene::reading`.
    };

    [[nodiscard]] bool has_owners() const { return source_ >= Source::area && source_ <= Source::body; }
    void each_part(const auto& region, const auto& visit) const {
        tree_.search(region, [&](std::size_t first, std::size_t count) {
            for (const std::uint32_t index : std::span(order_).subspan(first, count)) {
                visit(parts_[index]);
            }
        });
    }
    void identify(Object object);
    [[nodiscard]] bool is_moving() const;
    /// Tells apart the bodies of one node.
    [[nodiscard]] DVec3 place_in_node(Object object) const;
    /// Notes that it has been seen now. Returns where it was as the scene's tick began, if that is known.
    [[nodiscard]] std::optional<Moment> moment_before(const Scene& scene);
    void read_pose(const Transform& transform, Scene& scene);
    void read_dynamics(Object state);
    [[nodiscard]] std::int64_t shape_count() const;
    [[nodiscard]] std::pair<Rid, Transform> shape_at(std::size_t index) const;
    [[nodiscard]] bool has_same_shape(std::size_t index) const;
    [[nodiscard]] bool is_current(std::size_t index, Object object, Scene& scene);
    void check_shapes(Object object, Scene& scene);
    void read_shapes(Object object, Scene& scene);
    void update_bounds(Scene& scene);

    Source source_ = Source::unknown;
    bool exists_ = false;
    bool is_marked_ = false;
    bool is_on_ = false; ///< An area that is monitoring.
    bool has_moved_ = false;
    Tick read_at_ = 0;
    std::uint64_t frame_ = 0;
    std::optional<Moment> frame_start_; ///< As it was last seen in the scene's frame before `frame_`.
    std::uint64_t reading_ = 0;

    Transform transform_{};
    Affine rigid_{};
    glm::dmat3 stretch_{1}; ///< What is left of its basis without the rotation.
    Vec3 last_leap_{0};     ///< m/s by which it last moved, even if that was taken for a teleport.
    Bounds own_bounds_;
    Bounds swept_;

    std::vector<Part> parts_;
    detail::BoxTree tree_;
    std::vector<std::uint32_t> order_;
    std::size_t next_part_ = 0;
    bool shapes_are_stale_ = true;
    Rid mesh_; ///< A CSG node makes a new one whenever its collision changes.
    Connection children_;
    Connection exit_;
};

} // namespace gambol::gd
