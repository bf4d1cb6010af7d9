#include "sandbox/features/online_view.hpp"

#include "online/server_source.hpp"
#include "sandbox/render/palette.hpp"
#include "sandbox/ui/panel.hpp"

#include <gambol/math/rotation.hpp>

#include <deque>

namespace gambol::app {
namespace {

/// Seconds for which a correction stays marked.
constexpr double mark_time = 3;

class OnlineView final : public Feature {
public:
    OnlineView(const Session& session, Renderer& renderer, Wardrobe& wardrobe)
        : session_(session), source_(static_cast<const ServerSource&>(*session.source())), renderer_(renderer),
          costume_(wardrobe.costume_for(session.profile())), ghost_(renderer, costume_) {}

    void after_tick() override {
        for (const net::Correction& correction : source_.corrections()) {
            marks_.push_back({session_.time(), correction});
            last_field_ = correction.field;
            ++count_;
        }
        while (!marks_.empty() && marks_.front().time < session_.time() - mark_time) {
            marks_.pop_front();
        }
    }

    void after_frame(float frame_dt) override {
        const net::Client& client = source_.client();
        if (client.started()) {
            ghost_.after_frame(session_.profile(), session_.world(), client.server_state(), frame_dt);
        }
        const std::vector<State> others = client.drawn_others();
        std::erase_if(others_,
                      [&](const auto& entry) { return std::ranges::count(others, entry.first, &State::id) == 0; });
        for (const State& other : others) {
            Puppet& puppet = others_.try_emplace(other.id, renderer_, costume_).first->second;
            Output happened;
            for (const net::OtherEvent& timed : source_.other_events()) {
                if (timed.character == other.id) {
                    happened.events.push_back(timed.event);
                }
            }
            puppet.after_tick(happened);
            puppet.after_frame(session_.profile(), session_.world(), other, frame_dt);
        }
    }

    void add_to(Scene& scene) const override {
        for (const auto& [id, puppet] : others_) {
            scene.models.push_back(puppet.model());
        }
        if (source_.client().started() && is_worth_a_ghost(source_.client().server_state(), session_.drawn_state())) {
            scene.ghosts.push_back(ghost_.model());
        }
        for (const Mark& mark : marks_) {
            const net::Correction& moved = mark.correction;
            const Vec3 line(moved.to - moved.from);
            scene.solids.push_back({shapes::cylinder,
                                    (moved.from + moved.to) / 2.0,
                                    turn_between({0, 1, 0}, direction_or(line, Vec3(0, 1, 0)), {1, 0, 0}),
                                    {0.05F, glm::length(line) + 0.05F, 0.05F},
                                    palette::too_steep,
                                    Finish::glowing});
        }
    }

    void show() const override {
        const net::Client& client = source_.client();
        begin_panel("online", {0, 0.55F}, passive_panel);
        ImGui::TextUnformatted(source_.server().text().c_str());
        if (!client.connected()) {
            ImGui::TextDisabled("Connecting");
        } else {
            const double lead =
                static_cast<double>(client.state().tick - client.server_state().tick) / session_.tick_rate();
            ImGui::TextDisabled("Players: %zu", client.server_others().size() + 1);
            ImGui::TextDisabled("Ahead of the ghost by %3.0f ms", lead * 1000);
            ImGui::TextColored(to_imgui(marks_.empty() ? Vec3(1) : palette::too_steep), "Corrections: %zu  %s", count_,
                               last_field_.c_str());
        }
        ImGui::End();
    }

private:
    struct Mark {
        double time;
        net::Correction correction;
    };

    const Session& session_;
    const ServerSource& source_;
    Renderer& renderer_;
    Costume costume_;
    Puppet ghost_;
    std::map<BodyId, Puppet> others_;
    std::deque<Mark> marks_;
    std::size_t count_ = 0;
    std::string last_field_;
};

} // namespace

std::unique_ptr<Feature> make_online_view(const Session& session, Renderer& renderer, Wardrobe& wardrobe) {
    return std::make_unique<OnlineView>(session, renderer, wardrobe);
}

} // namespace gambol::app
