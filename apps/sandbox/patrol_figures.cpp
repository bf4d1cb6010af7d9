#include "sandbox/patrol_figures.hpp"

#include "stage/patrols.hpp"

#include <deque>

namespace gambol::app {
namespace {

class PatrolFigures final : public Feature {
public:
    PatrolFigures(const Session& session, Renderer& renderer, Wardrobe& wardrobe)
        : session_(session), patrols_(session.level(), session.world(), session.state().tick) {
        for (const Actor& actor : patrols_.actors()) {
            puppets_.emplace_back(renderer, wardrobe.costume_for(*actor.profile));
            previous_.push_back(actor.state);
        }
    }

    void after_tick() override {
        std::ranges::transform(patrols_.actors(), previous_.begin(), &Actor::state);
        patrols_.advance(session_.world(), session_.state(), static_cast<float>(1 / session_.tick_rate()));
        for (std::size_t index = 0; index < puppets_.size(); ++index) {
            puppets_[index].after_tick(patrols_.actors()[index].output);
        }
    }

    void after_frame(float frame_dt) override {
        for (std::size_t index = 0; index < puppets_.size(); ++index) {
            const Actor& actor = patrols_.actors()[index];
            puppets_[index].after_frame(*actor.profile, session_.world(),
                                        blend(previous_[index], actor.state, session_.alpha()), frame_dt);
        }
    }

    void add_to(Scene& scene) const override {
        std::ranges::transform(puppets_, std::back_inserter(scene.models), &Puppet::model);
    }

private:
    const Session& session_;
    Patrols patrols_;
    std::deque<Puppet> puppets_;
    std::vector<State> previous_;
};

} // namespace

std::unique_ptr<Feature> make_patrol_figures(const Session& session, Renderer& renderer, Wardrobe& wardrobe) {
    return std::make_unique<PatrolFigures>(session, renderer, wardrobe);
}

} // namespace gambol::app
