#include "sandbox/features/features.hpp"

#include "sandbox/features/chaser.hpp"
#include "sandbox/features/course_clock.hpp"
#include "sandbox/features/grapple_gear.hpp"
#include "sandbox/features/limb_overlay.hpp"
#include "sandbox/features/online_view.hpp"
#include "sandbox/features/patrol_figures.hpp"
#include "sandbox/features/reach_view.hpp"
#include "sandbox/features/volumes_and_lines.hpp"
#include "sandbox/feedback/feedback_player.hpp"
#include "sandbox/platform/window.hpp"
#include "sandbox/sand/living_sand.hpp"

namespace gambol::app {

std::vector<std::unique_ptr<Feature>> make_features(const Session& session, const PlayerFigure& figure,
                                                    Renderer& renderer, Devices& devices, Wardrobe& wardrobe) {
    std::vector<std::unique_ptr<Feature>> features;
    features.push_back(make_volumes_and_lines(session));
    features.push_back(make_course_clock(session, renderer, wardrobe));
    features.push_back(make_grapple_gear(session));
    features.push_back(make_patrol_figures(session, renderer, wardrobe));
    features.push_back(std::make_unique<Chaser>(session, renderer, wardrobe));
    features.push_back(make_reach_view(session));
    if (session.online()) {
        features.push_back(make_online_view(session, renderer, wardrobe));
    }
    features.push_back(make_limb_overlay(session));
    features.push_back(std::make_unique<LivingSand>(session));
    features.push_back(std::make_unique<FeedbackPlayer>(session, figure, devices, Window::current_is_hidden()));
    return features;
}

} // namespace gambol::app
