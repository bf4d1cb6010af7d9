#include "sandbox/course_clock.hpp"

#include "sandbox/panel.hpp"
#include "sandbox/render/palette.hpp"
#include "stage/course_timer.hpp"

#include <gambol/math/rotation.hpp>

#include <map>

namespace gambol::app {
namespace {

constexpr Vec3 gate_color{0.30F, 0.85F, 0.95F};
/// Seconds for which a finished time stays up.
constexpr double result_time = 8;

class CourseClock final : public Feature {
public:
    explicit CourseClock(const Session& session) : session_(session), timer_(session.level()) {}

    void cut() override { timer_.reset(session_.level()); }

    void after_tick() override {
        if (timer_.observe(session_.state(), 1 / session_.tick_rate())) {
            double& best = best_.try_emplace(key(), timer_.run()->seconds).first->second;
            best = std::min(best, timer_.run()->seconds);
            finished_at_ = session_.time();
        }
    }

    void add_to(Scene& scene) const override {
        const std::optional<CourseTimer::Run>& run = timer_.run();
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
            return;
        }
        const Course& course = session_.level().courses[run->course];
        begin_panel("course", {0.5F, 0}, passive_panel);
        ImGui::TextDisabled("%s", course.name.c_str());
        ImGui::PushFont(nullptr, large_text_size);
        ImGui::TextColored(to_imgui(timer_.finished() ? palette::claimed_checkpoint : Vec3(1)), "%.2f s", run->seconds);
        ImGui::PopFont();
        ImGui::TextDisabled("Gate %zu of %zu", run->next_gate - 1, course.gates.size() - 1);
        if (const auto best = best_.find(key()); best != best_.end()) {
            ImGui::TextDisabled("Best %.2f s", best->second);
        }
        ImGui::End();
    }

private:
    using Key = std::pair<std::size_t, std::size_t>;

    [[nodiscard]] Key key() const { return {timer_.run()->course, session_.profile_index()}; }

    const Session& session_;
    CourseTimer timer_;
    double finished_at_ = 0;
    std::map<Key, double> best_;
};

} // namespace

std::unique_ptr<Feature> make_course_clock(const Session& session) {
    return std::make_unique<CourseClock>(session);
}

} // namespace gambol::app
