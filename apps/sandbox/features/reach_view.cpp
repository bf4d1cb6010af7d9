#include "sandbox/features/reach_view.hpp"

#include "reach/reach_colors.hpp"
#include "reach/surveyor.hpp"
#include "sandbox/render/palette.hpp"
#include "sandbox/ui/panel.hpp"

#include <gambol/math/rotation.hpp>

namespace gambol::app {
namespace {

class ReachView final : public Feature {
public:
    explicit ReachView(const Session& session) : session_(session) {}

    void take_actions(InputMapper& input) override {
        while (input.take_press("reach_view")) {
            surveyor_ ? surveyor_.reset() : start();
        }
    }

    void cut() override {
        if (surveyor_ && session_.profile_index() != profile_index_) {
            start();
        }
    }

    void retune() override {
        if (surveyor_) {
            start();
        }
    }

    void after_frame(float /*frame_dt*/) override {
        constexpr std::uint64_t steps_per_frame = 3000;
        constexpr int frames_per_map = 30;
        if (surveyor_ && share_ < 1) {
            share_ = surveyor_->explore(steps_per_frame);
            if (frames_++ % frames_per_map == 0 || share_ == 1) {
                map_ = surveyor_->map();
                colors_ = reach_colors(map_);
            }
        }
    }

    void add_to(Scene& scene) const override {
        if (!surveyor_) {
            return;
        }
        const auto cell = static_cast<float>(map_.cell);
        const auto is_near = [&](const DVec3& point) { return glm::distance(point, scene.view.position) < 30 * cell; };
        for (const ReachMap::Spot& spot : map_.spots) {
            if (is_near(spot.position)) {
                scene.solids.push_back({shapes::box, spot.position + DVec3(spot.up * (0.03F * cell)),
                                        turn_between({0, 1, 0}, spot.up, {1, 0, 0}), Vec3(0.3F, 0.03F, 0.3F) * cell,
                                        color_for(colors_, map_.areas[spot.area].takes), Finish::glowing});
            }
        }
        for (const DVec3& exit : map_.exits) {
            if (is_near(exit)) {
                scene.solids.push_back(
                    {shapes::ball, exit, no_rotation, Vec3(0.2F * cell), palette::too_steep, Finish::glowing});
            }
        }
    }

    void show() const override {
        if (!surveyor_) {
            return;
        }
        begin_panel("reach", {0, 0.4F}, passive_panel);
        ImGui::Text("Reach: %zu spots, %.0f%% explored", map_.spots.size(), 100 * share_);
        for (const auto& [takes, color] : colors_) {
            ImGui::TextColored(to_imgui(color), "%s", std::string(takes).c_str());
        }
        ImGui::TextColored(to_imgui(palette::too_steep), "a way out");
        ImGui::End();
    }

private:
    void start() {
        surveyor_.emplace(session_.scenario(), Spawn{session_.state().position}, ReachOptions{});
        profile_index_ = session_.profile_index();
        map_ = {};
        colors_.clear();
        share_ = 0;
        frames_ = 0;
    }

    const Session& session_;
    std::optional<Surveyor> surveyor_;
    std::size_t profile_index_ = 0;
    ReachMap map_;
    std::vector<std::pair<std::string_view, Vec3>> colors_;
    double share_ = 0;
    int frames_ = 0;
};

} // namespace

std::unique_ptr<Feature> make_reach_view(const Session& session) {
    return std::make_unique<ReachView>(session);
}

} // namespace gambol::app
