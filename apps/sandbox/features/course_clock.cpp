#include "sandbox/features/course_clock.hpp"

#include "math/hashing.hpp"
#include "online/fingerprint.hpp"
#include "sandbox/features/pacemaker.hpp"
#include "sandbox/render/palette.hpp"
#include "sandbox/session/best_runs.hpp"
#include "sandbox/ui/panel.hpp"
#include "stage/course_timer.hpp"

#include <gambol/math/rotation.hpp>

#include <bit>

namespace gambol::app {
namespace {

constexpr Vec3 gate_color{0.30F, 0.85F, 0.95F};
/// Seconds for which a finished time stays up.
constexpr double result_time = 8;

class CourseClock final : public Feature {
public:
    CourseClock(const Session& session, Renderer& renderer, Wardrobe& wardrobe)
        : session_(session), renderer_(renderer), wardrobe_(wardrobe), timer_(session.level()),
          runs_(!session.is_watched()) {}

    void take_actions(InputMapper& input) override {
        const std::vector<Course>& courses = session_.level().courses;
        while (input.take_press("race_bot") && !courses.empty()) {
            const auto distance = [&](const Course& course) {
                return glm::distance(course.gates.front(), session_.state().position);
            };
            const std::size_t nearest = std::ranges::min_element(courses, {}, distance) - courses.begin();
            if (bot_ && bot_->course() == nearest) {
                bot_.reset();
            } else {
                bot_.emplace(session_.scenario(), nearest);
                bot_key_ = key_of(courses[nearest]);
            }
        }
    }

    void cut() override {
        if (bot_ && bot_key_ != key_of(bot_->raced())) {
            bot_.reset();
        }
        timer_.reset(session_.level());
        ghost_.reset();
    }

    void retune() override { cut(); }

    void after_tick() override {
        const bool finishes = timer_.observe(session_.state(), 1 / session_.tick_rate());
        if (!timer_.run() || (timer_.finished() && !finishes)) {
            return;
        }
        if (timer_.run()->seconds == 0) {
            track_.clear();
            ghost_.reset();
            key_ = key_of(session_.level().courses[timer_.run()->course]);
            best_ = &runs_.best(key_);
            counts_ = true;
        }
        // Someone who wanders off must not fill the memory. Nor is it a run to watch the history.
        constexpr double longest_track = 600; // Seconds.
        counts_ = counts_ && timer_.run()->seconds < longest_track && session_.history().at_end();
        if (counts_) {
            track_.push_back(session_.state());
        }
        if (finishes && counts_) {
            runs_.offer(key_, track_);
        }
        finished_at_ = session_.time();
    }

    void after_frame(float frame_dt) override {
        if (bot_) {
            bot_->work();
        }
        const std::size_t tick = track_.size() - 1;
        const Track* rival = bot_ && bot_key_ == key_ && !bot_->track().empty() ? &bot_->track() : best_;
        if (!timer_.run() || timer_.finished() || !counts_ || tick == 0 || tick >= rival->size()) {
            ghost_.reset();
            return;
        }
        if (!ghost_) {
            ghost_.emplace(renderer_, wardrobe_.costume_for(session_.profile()));
        }
        ghost_state_ = blend((*rival)[tick - 1], (*rival)[tick], session_.alpha());
        ghost_->after_frame(session_.profile(), session_.world(), ghost_state_, frame_dt);
    }

    void add_to(Scene& scene) const override {
        const std::optional<CourseTimer::Run>& run = timer_.run();
        if (ghost_ && is_worth_a_ghost(ghost_state_, session_.drawn_state())) {
            scene.ghosts.push_back(ghost_->model());
        }
        for (std::size_t index = 0; index < session_.level().courses.size(); ++index) {
            const Course& course = session_.level().courses[index];
            for (std::size_t gate = 0; gate < course.gates.size(); ++gate) {
                const std::size_t from = std::max<std::size_t>(gate, 1) - 1;
                const Vec3 up = direction_or(-session_.world().gravity(course.gates[gate], 0), Vec3(0, 1, 0));
                const Vec3 through = direction_or(flatten(Vec3(course.gates[from + 1] - course.gates[from]), up), up);
                const bool is_next = run && run->course == index && run->next_gate == gate;
                scene.solids.push_back({shapes::ring,
                                        course.gates[gate],
                                        turn_between({0, 1, 0}, through, {1, 0, 0}),
                                        {2 * course.radius, 0.15F, 2 * course.radius},
                                        is_next ? palette::claimed_checkpoint : gate_color,
                                        Finish::glowing});
            }
        }
    }

    void show() const override {
        const std::optional<CourseTimer::Run>& run = timer_.run();
        if (!run || (timer_.finished() && session_.time() > finished_at_ + result_time)) {
            if (bot_) {
                begin_panel("course", {0.5F, 0}, passive_panel);
                ImGui::TextDisabled("%s", bot_->raced().name.c_str());
                show_bot();
                ImGui::End();
            }
            return;
        }
        const Course& course = session_.level().courses[run->course];
        begin_panel("course", {0.5F, 0}, passive_panel);
        ImGui::TextDisabled("%s", course.name.c_str());
        ImGui::PushFont(nullptr, large_text_size);
        ImGui::TextColored(to_imgui(timer_.finished() ? palette::claimed_checkpoint : Vec3(1)), "%.2f s", run->seconds);
        ImGui::PopFont();
        ImGui::TextDisabled("Gate %zu of %zu", run->next_gate - 1, course.gates.size() - 1);
        if (!best_->empty()) {
            ImGui::TextDisabled("Best %.2f s", static_cast<double>(best_->size() - 1) / session_.tick_rate());
        }
        if (bot_ && bot_key_ == key_) {
            show_bot();
        }
        ImGui::End();
    }

private:
    void show_bot() const {
        if (bot_->track().empty()) {
            ImGui::TextDisabled(bot_->done() ? "The bot found no way" : "The bot is looking for a way");
        } else {
            ImGui::TextDisabled("To beat %.2f s", static_cast<double>(bot_->track().size() - 1) / session_.tick_rate());
        }
    }

    /// A best run is only good for the very course, level and tuning that it was run with.
    std::uint64_t key_of(const Course& course) {
        if (!level_key_) {
            level_key_ = fingerprint(session_.level(), session_.tick_rate());
        }
        std::uint64_t key = detail::mix_hash(*level_key_, fingerprint(session_.profile()));
        for (const DVec3& gate : course.gates) {
            for (const double number : {gate.x, gate.y, gate.z, double{course.radius}}) {
                key = detail::mix_hash(key, std::bit_cast<std::uint64_t>(number));
            }
        }
        return key;
    }

    const Session& session_;
    Renderer& renderer_;
    Wardrobe& wardrobe_;
    CourseTimer timer_;
    BestRuns runs_;
    std::optional<std::uint64_t> level_key_;
    std::optional<Pacemaker> bot_;
    std::uint64_t bot_key_ = 0;
    // Of the present run.
    std::uint64_t key_ = 0;
    Track track_;
    const Track* best_ = nullptr;
    bool counts_ = false;
    std::optional<Puppet> ghost_;
    State ghost_state_;
    double finished_at_ = 0;
};

} // namespace

std::unique_ptr<Feature> make_course_clock(const Session& session, Renderer& renderer, Wardrobe& wardrobe) {
    return std::make_unique<CourseClock>(session, renderer, wardrobe);
}

} // namespace gambol::app
