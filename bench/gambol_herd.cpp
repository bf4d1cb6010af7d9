#include "herd.hpp"

#include "stage/jolt/engine.hpp"

#include <gambol/camera/camera.hpp>
#include <gambol/character/step_all.hpp>
#include <gambol/io/profile_file.hpp>

#include <atomic>
#include <thread>

namespace gambol::bench {
namespace {

/// The least that a game's job system does: threads that are already running take jobs from a counter.
class Workers {
public:
    explicit Workers(int threads) {
        for (int i = 1; i < threads; ++i) {
            threads_.emplace_back([this](const std::stop_token& stop) {
                for (int done = 0; !stop.stop_requested();) {
                    if (round_ == done) {
                        std::this_thread::yield();
                        continue;
                    }
                    take_jobs();
                    ++done;
                    --busy_;
                }
            });
        }
    }

    void run(std::size_t count, const std::function<void(std::size_t)>& job) {
        job_ = &job;
        count_ = count;
        next_ = 0;
        busy_ = threads_.size();
        ++round_;
        take_jobs();
        while (busy_ != 0) {
            std::this_thread::yield();
        }
    }

private:
    void take_jobs() {
        for (std::size_t index = next_++; index < count_; index = next_++) {
            (*job_)(index);
        }
    }

    const std::function<void(std::size_t)>* job_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_{0};
    std::atomic<std::size_t> busy_{0};
    std::atomic<int> round_{0};
    std::vector<std::jthread> threads_;
};

class GambolHerd final : public Herd {
public:
    GambolHerd(const Course& course, const GambolOptions& options)
        : stage_(course.level, 0, 1 / dt, false, options.on_bullet ? app::Backend::bullet : app::Backend::jolt),
          jolt_(stage_.jolt().physics(),
                {.scenery_layer =
                     options.scenery ? std::optional<std::uint8_t>(app::JoltEngine::fixed_layer) : std::nullopt,
                 .lock_bodies = options.lock_bodies}),
          world_(options.on_bullet ? stage_.engine().world() : jolt_), profile_(load_profile(options.profile)),
          actors_(course.walkers.size()), workers_(options.threads) {
        for (std::size_t index = 0; index < actors_.size(); ++index) {
            actors_[index].profile = &profile_;
            actors_[index].state = spawn(profile_, world_, {.position = course.walkers[index].start, .id = index});
            if (options.camera) {
                cameras_.emplace_back(profile_);
            }
        }
        options_.crowd = course.collide ? &crowd_ : nullptr;
        options_.run_jobs = [this](std::size_t count, const auto& job) { workers_.run(count, job); };
    }

    void tick(std::span<const Order> orders) override {
        for (std::size_t index = 0; index < actors_.size(); ++index) {
            actors_[index].input = {.move = {0, orders[index].velocity == Vec3(0) ? 0 : 1},
                                    .look = {orders[index].yaw},
                                    .held = orders[index].held};
        }
        step_all(actors_, world_, dt, options_);
        for (std::size_t index = 0; index < cameras_.size(); ++index) {
            cameras_[index].update(world_, actors_[index].state, {orders[index].yaw, -15}, dt);
        }
    }

    void save(std::size_t slot) override {
        saved_[slot].resize(actors_.size());
        std::ranges::transform(actors_, saved_[slot].begin(), &Actor::state);
    }

    void restore(std::size_t slot) override {
        for (std::size_t index = 0; index < actors_.size(); ++index) {
            actors_[index].state = saved_[slot][index];
        }
    }

    [[nodiscard]] DVec3 feet(std::size_t index) const override { return actors_[index].state.position; }

private:
    app::Stage stage_;
    JoltWorld jolt_;
    const World& world_;
    Profile profile_;
    Crowd crowd_;
    std::vector<Actor> actors_;
    std::vector<Camera> cameras_;
    std::array<std::vector<State>, slots> saved_;
    StepAllOptions options_;
    Workers workers_;
};

} // namespace

std::unique_ptr<Herd> make_gambol_herd(const Course& course, const GambolOptions& options) {
    return std::make_unique<GambolHerd>(course, options);
}

} // namespace gambol::bench
