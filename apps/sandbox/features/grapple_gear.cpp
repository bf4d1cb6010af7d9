#include "sandbox/features/grapple_gear.hpp"

#include "sandbox/render/palette.hpp"

#include <gambol/character/aim.hpp>
#include <gambol/math/rotation.hpp>

#include <imgui.h>

namespace gambol::app {
namespace {

constexpr float rope_width = 0.025F;
/// Seconds in which the rope is drawn flying out and pulling straight. It holds from the first tick.
constexpr float throw_time = 0.08F;
constexpr float whip_time = 0.3F;

void add_rope(std::vector<Solid>& solids, const DVec3& hand, const DVec3& anchor, const Vec3& up, float age) {
    constexpr int pieces = 24;
    const Vec3 line = Vec3(anchor - hand) * std::min(age / throw_time, 1.0F);
    const float slack = 0.02F * glm::length(line) * std::max(1 - age / whip_time, 0.0F);
    DVec3 from = hand;
    for (int piece = 1; piece <= pieces; ++piece) {
        const float share = static_cast<float>(piece) / pieces;
        const float wave = std::sin(share * 14 - age * 50) * 4 * share * (1 - share);
        const DVec3 to = hand + DVec3(line * share + up * (wave * slack));
        solids.push_back(rod_between(from, to, rope_width, palette::rope));
        from = to;
    }
    solids.push_back({shapes::ball, from, no_rotation, Vec3{0.22F}, palette::hook, Finish::glowing});
}

class GrappleGear final : public Feature {
public:
    explicit GrappleGear(const Session& session) : session_(session) {}

    void after_frame(float /*frame_dt*/) override {
        // The view is newer than the last tick's look.
        State aiming = session_.drawn_state();
        aiming.look = {session_.view().yaw - aiming.turn, session_.view().pitch};
        hook_ = aimed_hook(session_.profile(), session_.world(), aiming);
        anchor_ = aimed_anchor(session_.profile(), session_.world(), aiming);
    }

    void add_to(Scene& scene) const override {
        const State& state = session_.drawn_state();
        const View& view = session_.view();
        const bool first_person = session_.camera_kind() == CameraKind::first_person;
        const bool attached = state.gripping() && session_.profile().has(state.move, Trait::on_rope);
        if (attached) {
            const DVec3 anchor = state.position + DVec3(state.grip.point);
            add_rope(scene.solids, scene.right_hand, anchor, state.up, state.move_time);
        } else if (anchor_ && !first_person) {
            scene.solids.push_back(ring_at(anchor_->point + DVec3(anchor_->normal * 0.05F), anchor_->normal, 0.03F));
        }
        if (hook_ && (!attached || hook_->id != state.grip.body)) {
            scene.solids.push_back(
                ring_at(hook_->position, direction_or(Vec3(view.position - hook_->position), state.up), 0.07F));
        }
    }

    void show() const override {
        if (session_.camera_kind() != CameraKind::first_person) {
            return;
        }
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        const ImVec2 middle{size.x / 2, size.y / 2};
        const float dot = ImGui::GetFontSize() / 8;
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.AddCircleFilled(middle, dot * 1.6F, IM_COL32(20, 30, 50, 140));
        list.AddCircleFilled(middle, dot, IM_COL32_WHITE);
        if (anchor_) {
            list.AddCircle(middle, dot * 5, ImColor(palette::hook.x, palette::hook.y, palette::hook.z), 0, dot);
        }
    }

private:
    /// It grows with its distance by `spread`, so that it stays easy to see.
    [[nodiscard]] Solid ring_at(const DVec3& place, const Vec3& normal, float spread) const {
        const float width = spread * (12 + static_cast<float>(glm::distance(place, session_.view().position)));
        return {shapes::ring,          place,         turn_between({0, 1, 0}, normal, {1, 0, 0}),
                {width, 0.05F, width}, palette::hook, Finish::glowing};
    }

    const Session& session_;
    std::optional<Hook> hook_;
    std::optional<Hit> anchor_;
};

} // namespace

std::unique_ptr<Feature> make_grapple_gear(const Session& session) {
    return std::make_unique<GrappleGear>(session);
}

} // namespace gambol::app
