#include "sandbox/workbench/side_view.hpp"

#include "sandbox/render/lens.hpp"
#include "sandbox/ui/panel.hpp"

#include <gambol/math/rotation.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

/// Not the present height, which would jump at each crouch.
DVec3 target_of(const Session& session) {
    const State& state = session.drawn_state();
    return state.position + DVec3(state.up * state.radius * 1.5F);
}

} // namespace

float SideView::room_for(const Session& session, const Quat& rotation) const {
    constexpr float share_kept = 0.93F;
    const std::optional<Hit> hit =
        session.world().cast_ray({session.state().tick}, target_of(session), rotation * Vec3(0, 0, distance_));
    return distance_ * (hit ? hit->fraction * share_kept : 1);
}

void SideView::update(const Session& session, bool wanted, float frame_dt) {
    constexpr float glide_time = 0.35F; // Seconds.
    if (!wanted) {
        look_.reset();
        blend_ = 0;
        return;
    }
    blend_ = std::min(blend_ + frame_dt / glide_time, 1.0F);
    if (!look_) {
        const float yaw = session.view().yaw;
        const std::array<Look, 6> looks{
            {{yaw + 70, -16}, {yaw - 70, -16}, {yaw + 70, -40}, {yaw - 70, -40}, {yaw, -16}, {yaw, -60}}};
        look_ = std::ranges::max(looks, {}, [&](const Look& look) {
            return room_for(session, session.state().frame * look_rotation(look.yaw, look.pitch));
        });
    }
}

void SideView::take_mouse() {
    constexpr float degrees_per_em = 5;
    const ImGuiIO& io = ImGui::GetIO();
    if (!look_ || io.WantCaptureMouse) {
        return;
    }
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left) || ImGui::IsMouseDragging(ImGuiMouseButton_Right)) {
        look_->yaw -= io.MouseDelta.x / ems(1) * degrees_per_em;
        look_->pitch = std::clamp(look_->pitch - io.MouseDelta.y / ems(1) * degrees_per_em, -89.0F, 89.0F);
    }
    distance_ = std::clamp(distance_ * std::pow(0.85F, io.MouseWheel), 1.0F, 200.0F);
}

std::optional<View> SideView::view(const Session& session) const {
    if (!look_) {
        return std::nullopt;
    }
    const View& game = session.view();
    const Quat rotation = session.drawn_state().frame * look_rotation(look_->yaw, look_->pitch);
    View side{.position =
                  target_of(session) + DVec3(rotation * Vec3(0, 0, std::max(room_for(session, rotation), 0.5F)))};

    const ImGuiViewport& screen = *ImGui::GetMainViewport();
    const Vec2 spread = Lens(side, {static_cast<int>(screen.Size.x), static_cast<int>(screen.Size.y)}).spread;
    const Vec2 off_center =
        spread *
        (2.0F * Vec2(screen.GetWorkCenter().x / screen.Size.x, screen.GetWorkCenter().y / screen.Size.y) - 1.0F);
    const Vec2 turn = glm::degrees(glm::atan(off_center));
    side.rotation = session.drawn_state().frame * look_rotation(look_->yaw + turn.x, look_->pitch + turn.y);

    const float share = glm::smoothstep(0.0F, 1.0F, blend_);
    return View{.position = glm::mix(game.position, side.position, double{share}),
                .rotation = mix_rotations(game.rotation, side.rotation, share),
                .fov = glm::mix(game.fov, side.fov, share)};
}

} // namespace gambol::app
