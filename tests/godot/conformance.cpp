// An extension that runs the conformance suite on the add-on's world, with scenes made of Godot's own nodes.
#include "binding/classes.hpp"
#include "world/godot_world.hpp"

#include <gambol/conformance/conformance.hpp>

#include <glm/gtc/quaternion.hpp>
#include <godot_api.hpp>
#include <ucontext.h>

namespace gambol::gd {
namespace {

constexpr float tick_time = 1.0F / 60;

Variant node_of(const StringName& class_name, std::initializer_list<std::pair<Variant, Variant>> values) {
    Variant made = instantiate(class_name);
    for (const auto& [key, value] : values) {
        made.set(key, value);
    }
    return made;
}

Transform transform_of(const DVec3& position, const Quat& rotation) {
    return {Basis::of(glm::mat3_cast(rotation)), Vec3(position)};
}

Variant corners_of(std::span<const Triangle> triangles) {
    std::vector<Variant> corners;
    for (const Triangle& face : triangles) {
        corners.insert(corners.end(), face.begin(), face.end());
    }
    return Variant::array(corners).converted(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY);
}

struct ShapeMaker {
    Variant operator()(const conformance::Box& box) const {
        return node_of("BoxShape3D", {{"size", box.half_size * 2.0F}});
    }
    Variant operator()(const conformance::Sphere& ball) const {
        return node_of("SphereShape3D", {{"radius", ball.radius}});
    }
    Variant operator()(const conformance::Capsule& capsule) const {
        return node_of("CapsuleShape3D",
                       {{"radius", capsule.radius}, {"height", 2 * (capsule.half_length + capsule.radius)}});
    }
    Variant operator()(const conformance::Hull& hull) const {
        return node_of("ConvexPolygonShape3D", {{"points", corners_of(hull.surface)}});
    }
    Variant operator()(const conformance::Mesh& mesh) const {
        return node_of("ConcavePolygonShape3D", {{"data", corners_of(mesh.triangles)}});
    }
    Variant operator()(const Heightfield& field) const {
        std::vector<Variant> heights;
        heights.reserve(field.heights.size());
        for (const float height : field.heights) {
            heights.emplace_back(height / field.cell.x);
        }
        const auto side = static_cast<int>(field.columns);
        return node_of(
            "HeightMapShape3D",
            {{"map_width", side},
             {"map_depth", side},
             {"map_data", Variant::array(heights).converted(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY)}});
    }
};

/// The suite has ids, groups and surfaces that no markup can spell, so it gives its own.
class NodeFixture final : public conformance::Fixture {
public:
    NodeFixture(Object parent, std::function<void()> simulate)
        : root_(node_of("SubViewport", {{"own_world_3d", true}})), simulate_(std::move(simulate)) {
        const Variant anchor = instantiate("Node3D");
        root_.call("add_child", anchor);
        Variant(parent).call("add_child", root_);
        world_.emplace(std::make_shared<Scene>(anchor.object(), [this](Object node) { return markup_[node]; }));
        tick();
    }
    ~NodeFixture() override {
        world_.reset();
        root_.call("free");
    }

    [[nodiscard]] const World& world() const override { return *world_; }
    [[nodiscard]] bool has(conformance::Feature /*feature*/) const override { return true; }

    bool add(const conformance::TestBody& body) override {
        const auto* mesh = std::get_if<conformance::Mesh>(&body.parts.front().shape);
        // Godot has no material for a triangle.
        if (mesh != nullptr && !mesh->surfaces.empty()) {
            return false;
        }
        add_node(body.kind == BodyKind::dynamic
                     ? node_of("RigidBody3D", {{"mass", body.mass}, {"gravity_scale", 0}, {"collision_mask", 0}})
                 : body.kind == BodyKind::fixed ? instantiate("StaticBody3D")
                                                : node_of("AnimatableBody3D", {{"sync_to_physics", false}}),
                 body, {});
        return true;
    }
    bool add_volume(const conformance::TestBody& body, const VolumeTraits& volume) override {
        add_node(instantiate("Area3D"), body, {.volume = volume.kind, .flow = volume.flow});
        return true;
    }
    bool add_line(const Polyline& line) override {
        const Variant curve = instantiate("Curve3D");
        for (const DVec3& point : line.points) {
            curve.call("add_point", Vec3(point));
        }
        const Variant path = node_of("Path3D", {{"curve", curve}});
        markup_[path.object()].id = line.id;
        path.call("add_to_group", "gambol_zip_line");
        root_.call("add_child", path);
        tick();
        return true;
    }
    void remove(BodyId body) override {
        bodies_.extract(body).mapped().node.call("free");
        tick();
    }
    void place(BodyId body, const DVec3& position, const Quat& rotation) override {
        bodies_.at(body).made.position = position;
        bodies_.at(body).made.rotation = rotation;
        tick();
    }
    void apply(std::span<const Impulse> impulses) override {
        world_->apply(impulses);
        tick();
    }
    bool reshape(BodyId body, const std::vector<conformance::Part>& parts) override {
        Variant& node = bodies_.at(body).node;
        for (const Variant& child : node.call("get_children").items()) {
            child.call("free");
        }
        add_parts(node, parts);
        settle(bodies_.at(body));
        return true;
    }
    bool lock(BodyId body, const conformance::Locks& locks) override {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            bodies_.at(body).node.set(std::string("axis_lock_linear_") + "xyz"[axis], locks.sliding[axis]);
            bodies_.at(body).node.set(std::string("axis_lock_angular_") + "xyz"[axis], locks.turning[axis]);
        }
        settle(bodies_.at(body));
        return true;
    }

private:
    struct Added {
        Variant node;
        conformance::TestBody made;
    };

    void add_parts(const Variant& node, const std::vector<conformance::Part>& parts) {
        for (const conformance::Part& part : parts) {
            Variant child =
                node_of("CollisionShape3D", {{"shape", std::visit(ShapeMaker(), part.shape)},
                                             {"transform", transform_of(DVec3(part.position), part.rotation)}});
            if (const auto* field = std::get_if<Heightfield>(&part.shape)) {
                child.set("scale", Vec3(field->cell.x));
            }
            markup_[child.object()].surface = part.surface;
            node.call("add_child", child);
        }
    }

    void add_node(Variant node, const conformance::TestBody& body, Markup markup) {
        markup.surface = body.traits.surface;
        markup.effects = body.traits.effects;
        markup.id = body.traits.id;
        markup.groups = body.traits.groups;
        markup_[node.object()] = markup;
        add_parts(node, body.parts);
        node.set("transform", transform_of(body.position, body.rotation));
        root_.call("add_child", node);
        settle(bodies_[body.traits.id] = {node, body});
    }

    /// Godot works out a body's mass only as it simulates, so that is done while all are at rest.
    void settle(const Added& added) {
        const auto set_velocities = [&](float share) {
            for (auto& [id, body] : bodies_) {
                body.node.set("linear_velocity", body.made.velocity * share);
                body.node.set("angular_velocity", body.made.spin * share);
            }
        };
        if (added.made.kind == BodyKind::dynamic) {
            set_velocities(0);
            simulate_();
            set_velocities(1);
        }
        tick();
    }

    /// Kinematic bodies come to their places from where their velocities had them, which is how the world learns those.
    void tick() {
        for (const float ago : {3 * tick_time, 2 * tick_time, tick_time, 0.0F}) {
            for (auto& [id, body] : bodies_) {
                if (const conformance::TestBody& made = body.made; made.kind == BodyKind::kinematic) {
                    const Quat back =
                        glm::angleAxis(-glm::length(made.spin) * ago, direction_or(made.spin, Vec3(0, 1, 0)));
                    body.node.set("transform",
                                  transform_of(made.position - DVec3(made.velocity * ago), back * made.rotation));
                }
            }
            world_->scene->enter_tick(Scene::Phase::replay, world_->scene->tick(), tick_time);
        }
    }

    Variant root_;
    std::function<void()> simulate_;
    std::map<ObjectId, Markup> markup_;
    std::map<BodyId, Added> bodies_;
    std::optional<GodotWorld> world_;
};

/// The suite runs on a stack of its own, so that it can wait for Godot's next physics tick.
class Suite final : public Instance {
public:
    using Instance::Instance;

    /// Empty until it is over.
    std::string resume() {
        if (stack_.empty()) {
            constexpr std::size_t stack_bytes = 16 << 20;
            stack_.resize(stack_bytes);
            getcontext(&suite_);
            suite_.uc_stack = {.ss_sp = stack_.data(), .ss_size = stack_.size()};
            suite_.uc_link = &godot_;
            running = this;
            makecontext(&suite_, [] { running->run(); }, 0);
        }
        swapcontext(&godot_, &suite_);
        return report_;
    }

private:
    void run() {
        const auto simulate = [this] { swapcontext(&suite_, &godot_); };
        report_ = conformance::run([&] { return std::make_unique<NodeFixture>(self, simulate); }).text();
    }

    static inline Suite* running = nullptr;
    std::vector<std::byte> stack_;
    ucontext_t suite_{};
    ucontext_t godot_{};
    std::string report_;
};

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        Class("ConformanceSuite", "Node", Class::make<Suite>, "The suite.").method("resume", {}, &Suite::resume, "");
    }
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        Class::keep_only(0);
    }
}

} // namespace
} // namespace gambol::gd

GODOT_ENTRY(gambol_godot_conformance_entry, gambol::gd::initialize, gambol::gd::deinitialize)
