#pragma once

#include "stage/patrols.hpp"
#include "stage/playback.hpp"

#include <deque>

namespace gambol::app {

/// All that moves, but for the character.
struct Surroundings {
    Stage::Snapshot bodies;
    Patrols::Snapshot patrols;
};

/// The character after one tick, or after it was put somewhere.
struct Moment {
    State state;
    Input input{};
    std::vector<Action> actions{}; ///< A script's, just before the step.
    Output output{};
    /// Whether a step with `input` led here from the moment before. If not, a new run begins here.
    bool stepped = false;
    double time = 0; ///< Seconds since the level started.
    std::optional<std::size_t> checkpoint{};
    std::shared_ptr<const Profile> profile{};
    /// How it was played, if it has been simulated again since.
    std::shared_ptr<const State> as_played{};
    /// Every few moments have them. Those of the others are found by going on from there.
    std::optional<Surroundings> surroundings{};
};

/// The last half minute of a game, and a place in it. The stage's bodies and the patrols are always those of that
/// place.
class History {
public:
    static constexpr double seconds_kept = 30;

    /// Indices of moments, both included.
    struct Span {
        std::size_t first = 0;
        std::size_t last = 0;
    };

    /// `stage`, which is of `level`, must outlive it. The patrols set out at `first`.
    History(Stage& stage, const Level& level, double tick_rate, Moment first);

    [[nodiscard]] const std::deque<Moment>& moments() const { return moments_; }
    [[nodiscard]] std::size_t cursor() const { return cursor_; }
    [[nodiscard]] const Moment& now() const { return moments_[cursor_]; }
    [[nodiscard]] bool at_end() const { return cursor_ + 1 == moments_.size(); }
    [[nodiscard]] std::span<const Actor> patrols() const { return patrols_.actors(); }

    /// Comes after `now`, in place of whatever did.
    void add(Moment moment);
    /// Leaves only the last moment.
    void forget_the_past();
    void seek(std::size_t index);

    /// The run that `now` is in, from the mark if that is in it too.
    [[nodiscard]] Span stretch() const;
    void mark(std::size_t index) { mark_ = index; }
    /// Plays the inputs of the stretch again. The cursor keeps its time.
    void simulate_again(const std::shared_ptr<const Profile>& profile);
    /// Keeps only the stretch, and plays it again from `first` on another stage, whose bodies must be at that tick.
    void move_stretch(Stage& stage, const Level& level, const State& first,
                      const std::shared_ptr<const Profile>& profile);

private:
    void keep_surroundings(std::size_t index);
    void move_bodies(const Profile& profile);
    void move_patrols(const State& player);
    void forget_the_oldest();

    Stage* stage_;
    Patrols patrols_;
    double tick_rate_;
    std::deque<Moment> moments_;
    std::size_t cursor_ = 0;
    std::size_t mark_ = 0;
    bool has_old_path_ = false;
};

} // namespace gambol::app
