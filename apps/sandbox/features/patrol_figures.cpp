#include "sandbox/features/patrol_figures.hpp"

#include <deque>

namespace gambol::app {
namespace {

class PatrolFigures final : public Feature {
public:
    PatrolFigures(const Session& session, Renderer& renderer, Wardrobe& wardrobe) : session_(session) {
        for (const Actor& actor : actors()) {
            puppets_.emplace_back(renderer, wardrobe.costume_for(*actor.profile));
            latest_.push_back(actor.state);
        }
        previous_ = latest_;
    }

    void cut() override {
        std::ranges::transform(actors(), latest_.begin(), &Actor::state);
        previous_ = latest_;
        std::ranges::for_each(puppets_, &Puppet::cut);
    }

    void after_tick() override {
        previous_.swap(latest_);
        for (std::size_t index = 0; index < puppets_.size(); ++index) {
            latest_[index] = actors()[index].state;
            puppets_[index].after_tick(actors()[index].output);
        }
    }

    void after_frame(float frame_dt) override {
        for (std::size_t index = 0; index < puppets_.size(); ++index) {
            puppets_[index].after_frame(*actors()[index].profile, session_.world(),
                                        blend(previous_[index], latest_[index], session_.alpha()), frame_dt);
        }
    }

    void add_to(Scene& scene) const override {
        std::ranges::transform(puppets_, std::back_inserter(scene.models), &Puppet::model);
    }

private:
    [[nodiscard]] std::span<const Actor> actors() const { return session_.history().patrols(); }

    const Session& session_;
    std::deque<Puppet> puppets_;
    std::vector<State> previous_;
    std::vector<State> latest_;
};

} // namespace

std::unique_ptr<Feature> make_patrol_figures(const Session& session, Renderer& renderer, Wardrobe& wardrobe) {
    return std::make_unique<PatrolFigures>(session, renderer, wardrobe);
}

} // namespace gambol::app
