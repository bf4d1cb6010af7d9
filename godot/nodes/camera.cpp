#include "nodes/camera.hpp"

#include "motor/geometry/bounds.hpp"
#include "nodes/character.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>
#include <godot_api.hpp>

namespace gambol::gd {
namespace {

class CameraNode final : public Instance {
public:
    explicit CameraNode(Object object) : Instance(object) {
        constexpr int after_characters = 1000;
        api::Node::set_process_priority(self, after_characters);
        api::Node::set_physics_process_priority(self, after_characters + 1);
        api::Node::set_physics_interpolation_mode(self, api::Node::PHYSICS_INTERPOLATION_MODE_OFF);
        // Not the internal kind, which a Camera3D turns off whenever it stops or starts being current.
        api::Node::set_process(self, true);
        api::Node::set_physics_process(self, true);
    }

    void notify(int what) override {
        if (api::Engine::is_editor_hint()) {
            return;
        }
        if (what == api::Node::NOTIFICATION_PROCESS) {
            update();
        } else if (CharacterNode* subject = what == api::Node::NOTIFICATION_PHYSICS_PROCESS ? follow() : nullptr) {
            // Physics on a thread of its own answers only now.
            constexpr double room = 2;
            const State& state = subject->state();
            const DVec3 boom = limit_length(view.position - state.position, 20.0);
            world_->survey(detail::padded(detail::swept({state.position, state.position}, boom), room),
                           state.controls.filter);
        }
    }

    [[nodiscard]] CharacterNode* character() const {
        if (!Variant(character_path).text().empty()) {
            return of<CharacterNode>(api::Node::get_node_or_null(self, character_path));
        }
        Object above = api::Node::get_parent(self);
        while (above && of<CharacterNode>(above) == nullptr) {
            above = api::Node::get_parent(above);
        }
        return of<CharacterNode>(above);
    }

    [[nodiscard]] std::vector<std::string> warnings() const {
        if (character() != nullptr) {
            return {};
        }
        return {"It has no character to follow. Put it below a GambolCharacter3D, or set its character."};
    }

    NodePath character_path;
    NodePath model_path;
    int kind = 0;
    float shake = 1;
    View view;
    std::optional<Camera> camera;

private:
    /// Null unless there is a character in the world.
    CharacterNode* follow() {
        CharacterNode* subject = character();
        if (subject == nullptr || !subject->world()) {
            if (subject == nullptr && !camera) {
                report_warning(self, warnings().front());
            }
            return nullptr;
        }
        if (!world_ || world_->scene != subject->world()->scene || world_->owner != subject->self) {
            show_body(true);
            world_.emplace(subject->world()->scene);
            world_->owner = subject->self;
            camera.reset();
        }
        world_->layers = subject->world()->layers;
        world_->exceptions = subject->world()->exceptions;
        return subject;
    }

    void update() {
        CharacterNode* subject = follow();
        if (subject == nullptr) {
            return;
        }
        const std::shared_ptr<const Profile> profile = subject->rules();
        if (!camera) {
            camera.emplace(*profile);
        } else if (profile != profile_ || (kind == 0 && camera->kind() != camera_kind(*profile))) {
            camera->set_profile(*profile);
        }
        profile_ = profile;
        if (kind != 0) {
            camera->set_kind(static_cast<CameraKind>(kind - 1));
        }
        const auto size = Variant(api::Node::get_viewport(self))["size"].as<Vec2>();
        if (size.x > 0 && size.y > 0) {
            camera->set_aspect(size.x / size.y);
        }
        const State state = subject->drawn();
        if (std::exchange(subject->has_looked, false)) {
            camera->hold_look();
        }
        view =
            camera->update(*world_, state, subject->look, static_cast<float>(api::Node::get_process_delta_time(self)));
        subject->look = camera->look();
        const Quat rotation = mix_rotations(view.rotation, subject->feedback.shaken(view).rotation, shake);
        api::Node3D::set_global_transform(self, {Basis::of(glm::mat3_cast(rotation)), Vec3(view.position)});
        api::Camera3D::set_perspective(self, vertical_fov(view), view.near_plane, api::Camera3D::get_far(self));

        show_body(view.body_opacity > 0.5F || !api::Camera3D::is_current(self));
    }

    void show_body(bool is_shown) {
        if (std::exchange(is_shown_, is_shown) == is_shown) {
            return;
        }
        if (auto* subject = of<CharacterNode>(world_->owner.get())) {
            subject->show_placeholder(is_shown);
        }
        hidden_model_ = is_shown ? hidden_model_ : ObjectId(api::Node::get_node_or_null(self, model_path));
        if (const Object model = hidden_model_.get(); is_a(model, "Node3D"_name)) {
            api::Node3D::set_visible(model, is_shown);
        }
    }

    ObjectId hidden_model_;
    std::optional<GodotWorld> world_;
    std::shared_ptr<const Profile> profile_;
    bool is_shown_ = true;
};

} // namespace

void declare_camera() {
    using Own = CameraNode;
    Class type("GambolCamera3D", "Camera3D", Class::make<Own>,
               "Follows a [GambolCharacter3D] with the camera of its profile, and stays out of walls. It sets its own "
               "transform, fov and near.");
    std::string kinds = "Of Profile";
    type.constant("Kind", "kind_of_profile", 0);
    for (const std::string_view& name : camera_kind_names) {
        type.constant("Kind", "kind_" + std::string(name), &name - camera_kind_names.data() + 1);
        kinds += "," + Variant(name).call("capitalize"_name).text();
    }
    type.property(
            {.name = "character",
             .hint = api::Global::PROPERTY_HINT_NODE_PATH_VALID_TYPES,
             .hint_text = "GambolCharacter3D"},
            [](Own& own) { return own.character_path; },
            [](Own& own, const NodePath& path) {
                own.character_path = path;
                api::Node::update_configuration_warnings(own.self);
            },
            "Whom it follows. If it is empty, the nearest one above it.")
        .property(
            {.name = "kind", .hint = api::Global::PROPERTY_HINT_ENUM, .hint_text = kinds},
            [](Own& own) { return own.kind; },
            [](Own& own, int kind) {
                if (kind < 0 || kind > std::ssize(camera_kind_names)) {
                    throw Mistake("kind must be one of the KIND_ constants, not " + std::to_string(kind));
                }
                own.kind = kind;
            },
            "Every change blends.")
        .property({.name = "model", .hint = api::Global::PROPERTY_HINT_NODE_PATH_VALID_TYPES, .hint_text = "Node3D"},
                  &Own::model_path, "The character's model, which it hides while it is inside it.")
        .property({.name = "shake", .hint = api::Global::PROPERTY_HINT_RANGE, .hint_text = "0,1,0.01"}, &Own::shake,
                  "How much of the profile's shakes it shows.")
        .reading(
            "body_opacity", [](Own& own) { return own.view.body_opacity; },
            "From 0 to 1, for fading the model as the camera comes near.")
        .method(
            "is_under_water", {}, [](Own& own) { return own.view.under_water; }, "For fog and muffled sound.")
        .method(
            "cut", {}, [](Own& own) { own.camera.reset(); }, "Starts afresh, with no blend.")
        .implement("_get_configuration_warnings", [](Own& own) { return strings_of(own.warnings()); });
}

} // namespace gambol::gd
