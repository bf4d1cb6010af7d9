#pragma once

#include "nodes/actions.hpp"
#include "nodes/animation_link.hpp"
#include "nodes/profile.hpp"
#include "nodes/proxy.hpp"

#include <gambol/camera/feedback.hpp>
#include <gambol/character/step.hpp>

namespace gambol::gd {

using NodePath = Builtin<GDEXTENSION_VARIANT_TYPE_NODE_PATH>;

/// GambolCharacter3D. In a physics tick its node is where the character is; in a frame, where it is to be drawn.
class CharacterNode final : public Instance {
public:
    static void declare();
    explicit CharacterNode(Object object);
    ~CharacterNode() override;

    void notify(int what) override;

    /// Null outside the tree, and in the editor.
    [[nodiscard]] const std::shared_ptr<GodotWorld>& world() const { return world_; }
    /// With its own moves.
    const std::shared_ptr<const Profile>& rules();
    /// It spawns when it is first asked, where its node is then, and follows whatever a script has done to that.
    State& state();
    /// Between the last two ticks.
    State drawn();
    [[nodiscard]] Object node_of(BodyId id) const;
    void show_placeholder(bool shown);

    Look look;
    bool has_looked = false; ///< For a follow camera to clear.
    Feedback feedback;

private:
    static void declare_settings(Class& type);
    static void declare_input(Class& type);
    static void declare_state(Class& type);

    [[nodiscard]] ProfileResource& profile_resource() const;
    void set_profile(const std::string& name_or_path);
    void set_custom_profile(const Typed<"GambolProfile">& profile);
    void profile_changed();
    [[nodiscard]] std::vector<std::string> warnings() const;

    void enter_world();
    void leave_world();
    /// It did not step in the last physics tick.
    [[nodiscard]] bool is_resting() const;
    void follow_node();
    void hide_from_casts() const;
    void capture_mouse(bool captures);
    void place_node(const State& state);
    void apply_layers();
    /// `state()`, for a script to change.
    State& state_to_change();
    void place_node_and_proxy();
    void step(float dt);
    void announce(const Output& output, NameId move_before);
    void draw_frame(float dt);
    void notice_input(Object event);
    void turn_look(const Vec2& degrees);
    void fit_placeholder();
    int restore(const Variant& bytes);

    std::string profile_name_ = "basic";
    Variant named_profile_;
    Variant custom_profile_;
    Connection profile_changes_;
    Variant moves_;
    std::vector<Variant> added_moves_;
    std::shared_ptr<const Profile> rules_;
    bool rules_are_stale_ = true;

    std::int64_t collision_layer_ = 1;
    std::int64_t collision_mask_ = 1;
    Vec3 gravity_direction_{0, -1, 0};
    bool pushes_bodies_ = true;
    std::shared_ptr<std::set<ObjectId>> exceptions_ = std::make_shared<std::set<ObjectId>>();
    std::size_t tidy_exceptions_at_ = 0;

    bool uses_input_map_ = true;
    std::string action_prefix_{Actions::default_prefix};
    std::optional<Actions> actions_;
    bool captures_mouse_ = true;
    bool has_mouse_ = false;
    Vec2 mouse_sensitivity_{0.1F};
    Input script_input_;
    // By `set_button`, since the last step.
    Buttons put_down_;
    Buttons let_go_;

    NodePath animation_tree_;
    AnimationLink animation_;
    ObjectId placeholder_;
    bool placeholder_is_stale_ = true;
    bool placeholder_is_hidden_ = false;
    bool has_model_ = false;
    float placeholder_radius_ = 0;

    std::shared_ptr<GodotWorld> world_;
    Proxy proxy_;
    Scene::Member member_;
    std::array<Connection, 2> tree_signals_;
    State state_;
    State previous_;
    Cache cache_;
    bool is_spawned_ = false;
    bool is_disabled_ = false;
    bool is_stepping_ = false;
    bool is_restored_ = false; ///< Since the last step.
    Tick scene_tick_ = 0;
    std::int64_t stepped_frame_ = -2;
    NameId checked_material_ = 0;

    // As they were last written, to tell what a script has done since.
    Transform placed_locally_;
    Transform placed_;
    Vec3 scale_{1};
    bool is_between_ticks_ = false;
};

} // namespace gambol::gd
