#pragma once

#include "world/forest.hpp"
#include "world/scene_body.hpp"

#include <gambol/motor/crowd.hpp>

#include <set>
#include <unordered_map>

namespace gambol::gd {

/// What all characters in one World3D share: an index of its bodies, its hooks and lines, and the crowd.
class Scene {
public:
    using ReadMarkup = std::function<Markup(Object node)>;

    /// What a body's velocity is measured from, so that one character's rewind does not show to another.
    enum class Phase : std::uint8_t {
        live,   ///< Where it was in the last physics frame.
        replay, ///< Where it was in the last tick or rewind, even in this frame.
        rewind, ///< Nothing: it has been put here.
    };

    /// A character, for the crowd.
    struct Member {
        const State* state = nullptr;
        ObjectId node{};
        std::uint64_t layers = 0;
        bool steps_itself = true;
    };

    /// That of a node in the tree. It lasts while the World3D does, so that a respawn reads no level again.
    static std::shared_ptr<Scene> of(Object node);
    static void make_all_shapes_stale();
    static void forget_all();

    explicit Scene(Object node, ReadMarkup read = read_markup);

    /// Starts a new tick, unless the present one is of this phase and physics frame, and is not `last`, the caller's.
    void enter_tick(Phase phase, Tick last, float dt);
    /// Reads the bodies that have entered the tree. Each tick begins with it.
    void add_new_nodes();
    /// From now until the next tick, bodies are read again and taken to have been there all along.
    void rewind();

    [[nodiscard]] Tick tick() const { return tick_; }
    /// Changes with each tick and each rewind.
    [[nodiscard]] std::uint64_t reading() const { return reading_; }
    [[nodiscard]] float dt() const { return dt_; }
    [[nodiscard]] Phase phase() const { return phase_; }
    /// Counts the physics frames that had a tick or a rewind.
    [[nodiscard]] std::uint64_t frame() const { return frames_; }
    /// Whether the physics server may be asked. On a thread of its own, that is only during a physics tick.
    [[nodiscard]] bool is_open() const;

    /// Its PhysicsDirectBodyState3D; null if it is freed or in no space. No other call takes such a body without an
    /// error.
    [[nodiscard]] Object state_of(Rid body) const;
    /// A body that is new is not yet read.
    std::shared_ptr<SceneBody> meet(Rid rid, ObjectId node);
    /// Visits each that was last seen near `region`: bounds or a segment.
    void search(const auto& region, const auto& visit) const {
        index_.search(region, [&](SceneBody& body) {
            if (detail::touches(body.swept(), region)) {
                visit(body);
            }
        });
    }
    /// The node of a body, a hook or a line; null if there is none.
    [[nodiscard]] Object node_of(BodyId id) const;

    const std::vector<Hook>& hooks();
    /// A world of only the lines.
    const World& lines();
    /// As the tick began; null for a lone character.
    [[nodiscard]] const Crowd* crowd() const { return has_crowd_ ? &crowd_ : nullptr; }

    // For its bodies.
    /// With what the nodes above it say.
    const Markup& markup_of(Object node);
    /// Only what this node says.
    Surface surface_of(ObjectId node);
    /// `place` tells apart the bodies of one node.
    void give_id(SceneBody& body, std::optional<BodyId> chosen, const DVec3& place);
    void update_index(SceneBody& body);
    std::uint64_t new_shape_version() { return ++last_shape_version_; }

    const Rid space;
    Shapes shapes;
    std::vector<const Member*> members;

private:
    struct Marked {
        Markup own;
        std::optional<Markup> whole{};
    };
    struct Line {
        ObjectId node;
        Transform transform;
        Variant points;

        friend bool operator==(const Line&, const Line&) = default;
    };

    /// Returns whether it is a new one.
    bool enter_frame();
    void read_followed();
    /// Unless another body has taken it.
    void release_id(const SceneBody& body);
    void revisit(std::size_t count);
    Marked& marked(Object node);
    [[nodiscard]] std::vector<Object> nodes_in(const StringName& group, const StringName& class_name);

    ObjectId world_;
    ObjectId tree_;
    ReadMarkup read_markup_;
    bool is_threaded_;
    Connection additions_;
    std::vector<ObjectId> new_nodes_;
    bool needs_all_nodes_ = true;

    // To a body, 0 means never.
    Tick tick_ = 1;
    std::uint64_t reading_ = 1;
    std::int64_t frame_ = -1;
    float dt_ = 0;
    std::uint64_t frames_ = 1;
    Phase phase_ = Phase::rewind;
    std::uint64_t last_shape_version_ = 0;

    std::map<Rid, std::shared_ptr<SceneBody>> bodies_;
    std::size_t bodies_met_ = 0; ///< Since the last tick.
    Rid revisited_;
    detail::Forest<SceneBody> index_;
    std::vector<SceneBody*> followed_;
    std::unordered_map<BodyId, SceneBody*> by_id_;
    std::unordered_map<std::uint64_t, Marked> markup_;
    float markup_age_ = 0;

    std::vector<Hook> hooks_;
    std::uint64_t hooks_reading_ = 0;
    std::vector<Line> line_nodes_;
    TriangleWorld lines_;
    std::uint64_t lines_reading_ = 0;
    bool lines_move_ = false;
    std::map<ObjectId, BodyId> ids_of_nodes_; ///< Of hooks and lines.
    Crowd crowd_;
    bool has_crowd_ = false;
};

} // namespace gambol::gd
