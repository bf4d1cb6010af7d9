#include "sandbox/features/limb_overlay.hpp"

#include "sandbox/ui/panel.hpp"
#include "stage/stage.hpp"

#include <gambol/character/body_shape.hpp>
#include <gambol/math/rotation.hpp>

#include <glm/ext/quaternion_common.hpp>

#include <algorithm>
#include <functional>
#include <numbers>

namespace gambol::app {
namespace {

constexpr ImU32 hull_color = IM_COL32(120, 225, 255, 255);
constexpr ImU32 core_color = IM_COL32(120, 225, 255, 90);
constexpr ImU32 leg_color = IM_COL32(255, 205, 80, 255);
constexpr ImU32 arm_color = IM_COL32(255, 130, 170, 255);
constexpr ImU32 touch_color = IM_COL32(255, 90, 70, 255);

/// One way of looking at the body.
struct Projection {
    Vec3 right;
    Vec3 up;
    std::function<Vec2(const DVec3&)> to_screen;
};

/// One of the panel's two drawings.
struct Aspect {
    const char* label;
    Vec3 right;   ///< In the body's own axes.
    float across; ///< Where its middle is, in heights of a drawing.
};

void draw_outline(ImDrawList& list, const Projection& view, const BodyShape& shape, float rounding, ImU32 color) {
    constexpr int corners = 48;
    for (int i = 0; i < corners; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * (static_cast<float>(i) + 0.5F) / corners;
        const Vec3 outward = view.right * std::cos(angle) + view.up * std::sin(angle);
        const Vec3 farthest =
            std::ranges::max(shape.points, {}, [&](const Vec3& point) { return glm::dot(point, outward); });
        list.PathLineTo(to_imgui(view.to_screen(shape.center + DVec3(farthest + outward * rounding))));
    }
    list.PathStroke(color, ImDrawFlags_Closed, ems(0.1F));
}

/// Its coils crowd together as it shortens.
void draw_spring(ImDrawList& list, const Vec2& root, const Vec2& tip, float width, ImU32 color) {
    constexpr int bends = 12;
    const Vec2 along = direction_or(tip - root, Vec2(0, 1));
    for (int i = 0; i <= bends; ++i) {
        const float side = i == 0 || i == bends ? 0 : i % 2 == 0 ? width : -width;
        list.PathLineTo(to_imgui(glm::mix(root, tip, static_cast<float>(i) / bends) + Vec2(-along.y, along.x) * side));
    }
    list.PathStroke(color, ImDrawFlags_None, ems(0.09F));
    list.AddCircleFilled(to_imgui(tip), ems(0.2F), color);
}

class LimbOverlay final : public Feature {
public:
    explicit LimbOverlay(const Session& session) : session_(session) {}

    void show_marks() const override {
        if (const std::optional<BodyShape> shape = body_shape(session_.profile(), session_.drawn_state())) {
            show_panel(*shape);
            if (session_.view().body_opacity >= 1) {
                show_in_world(*shape);
            }
        }
    }

private:
    void draw(ImDrawList& list, const Projection& view, const BodyShape& shape) const {
        constexpr float coil_radius = 0.035F; // m
        draw_outline(list, view, shape, shape.rounding, hull_color);
        draw_outline(list, view, shape, shape.rounding - shape.give, core_color);
        const float width =
            glm::distance(view.to_screen(shape.center), view.to_screen(shape.center + DVec3(view.up * coil_radius)));
        // Contacts are from the last tick, and the body is drawn a little before it.
        const DVec3 lag =
            flatten(session_.drawn_state().position - session_.state().position, DVec3(session_.state().up));
        for (const auto& [limb, contact] : session_.output().limbs) {
            const bool is_leg = limb == Limb::left_foot || limb == Limb::right_foot;
            draw_spring(list, view.to_screen(shape.roots[static_cast<std::size_t>(limb)]),
                        view.to_screen(contact.point + (is_leg ? lag : DVec3(0))), width,
                        is_leg ? leg_color : arm_color);
        }
        for (const Contact& contact : session_.output().contacts) {
            if (glm::dot(contact.normal, session_.state().up) < 0.5F) {
                list.AddCircleFilled(to_imgui(view.to_screen(contact.point + lag)), ems(0.2F), touch_color);
            }
        }
    }

    /// From the side and from behind.
    void show_panel(const BodyShape& shape) const {
        const State& state = session_.drawn_state();
        const auto standing = static_cast<float>(tuned(session_.profile(), "body.height"));
        // The controls card can take nearly all of the right side.
        begin_panel("limbs", {0, 0}, passive_panel);
        widgets::dim_text("Stance");
        ImGui::SameLine();
        widgets::text(spoken(session_.profile().stance_name(state.stance)));
        const float side = ems(8);
        const Vec2 corner{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y};
        ImGui::Dummy({1.5F * side, side + ems(1)});
        const float scale = side / (1.35F * standing);
        const Quat heading = orientation(state);
        const DVec3 middle = state.position + DVec3(state.up * (0.57F * standing));
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (const auto& [label, right, across] :
             {Aspect{"side", {0, 0, -1}, 0.5F}, Aspect{"back", {1, 0, 0}, 1.25F}}) {
            const auto to_screen = [&](const DVec3& point) {
                const Vec3 offset(point - middle);
                return corner + Vec2(across, 0.5F) * side +
                       Vec2(glm::dot(offset, heading * right), -glm::dot(offset, state.up)) * scale;
            };
            draw(list, {heading * right, state.up, to_screen}, shape);
            list.AddText({corner.x + across * side - ImGui::CalcTextSize(label).x / 2, corner.y + side},
                         ImGui::GetColorU32(ImGuiCol_TextDisabled), label);
        }
        ImGui::End();
    }

    void show_in_world(const BodyShape& shape) const {
        const View& view = session_.view();
        const Vec2 size{ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
        const float focal_length =
            size.y / 2 * 16 / 9 / std::tan(view.fov / 2 * static_cast<float>(radians_per_degree));
        const auto to_screen = [&](const DVec3& point) {
            const Vec3 seen = glm::conjugate(view.rotation) * Vec3(point - view.position);
            return size / 2.0F + Vec2(seen.x, -seen.y) * (focal_length / std::max(-seen.z, view.near_plane));
        };
        draw(*ImGui::GetBackgroundDrawList(), {view.rotation * Vec3(1, 0, 0), view.rotation * Vec3(0, 1, 0), to_screen},
             shape);
    }

    const Session& session_;
};

} // namespace

std::unique_ptr<Feature> make_limb_overlay(const Session& session) {
    return std::make_unique<LimbOverlay>(session);
}

} // namespace gambol::app
