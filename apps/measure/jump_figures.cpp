#include "measure/jump_figures.hpp"

#include "measure/search.hpp"

#include <algorithm>

namespace gambol::app {
namespace {

using Kind = Course::Kind;

/// Beyond this many metres a gap or ledge counts as no limit.
constexpr double largest_size = 8000;

/// The largest gap or ledge cleared so far. One attempt is enough to tell that a timing is no better.
class Record {
public:
    Record(const Subject& subject, const Chain& chain, Performer& performer, Kind kind)
        : subject_(subject), chain_(chain), performer_(performer), kind_(kind) {}

    bool raise(const Timing& timing) { return raise_from(timing, next()); }

    /// A jump can fail at a small obstacle and clear a larger one, so this starts at `guess`, if that beats the record.
    bool raise_from(const Timing& timing, double guess) {
        if (guess < next() || !clears(timing, guess)) {
            return false;
        }
        size_ = guess;
        double stride = next() - size_;
        while (size_ < largest_size && clears(timing, size_ + stride)) {
            size_ += stride;
            stride *= 3;
        }
        while ((stride /= 2) > (next() - size_) / 2) {
            size_ += clears(timing, size_ + stride) ? stride : 0;
        }
        return true;
    }

    [[nodiscard]] double size() const { return size_; }

    /// Goes on in finer steps, which take more attempts.
    void refine(const Timing& timing) {
        resolution_ /= 10;
        raise(timing);
    }

    /// `timing` is the last that raised the record.
    Reach result(const Timing& timing) {
        Reach reach{size_ < largest_size && !endless_ ? Figure(size_) : Figure()};
        if (size_ > 0 && reach.size) {
            performer_.attempt(course(size_), timing, &reach.arc);
        }
        for (const Name& move : {moves::wall_climb, moves::vault, moves::mantle, moves::hang}) {
            if (std::ranges::find(reach.arc, move.text, &ArcPoint::move) != reach.arc.end()) {
                reach.helped_by.push_back(move.text);
            }
        }
        return reach;
    }

private:
    [[nodiscard]] double next() const { return size_ + resolution_ * std::max(size_, 1.0); }

    Course& course(double size) {
        if (!course_ || course_->size() != size) {
            course_.emplace(subject_, kind_, size, chain_.side_wall);
        }
        return *course_;
    }

    bool clears(const Timing& timing, double size) {
        const Attempt attempt =
            size < 2 * largest_size && !endless_ ? performer_.attempt(course(size), timing) : Attempt();
        endless_ = endless_ || (attempt.endless && kind_ == Kind::gap);
        return attempt.succeeded;
    }

    const Subject& subject_;
    const Chain& chain_;
    Performer& performer_;
    Kind kind_;
    double size_ = 0;
    double resolution_ = 0.01; ///< In metres, and as a share.
    bool endless_ = false;
    std::optional<Course> course_;
};

/// For each wait, about the longest that is of use: how long the chain so far stays up, if each step is taken halfway.
Timing widest_timing(const Subject& subject, const Chain& chain) {
    constexpr double longest_slide = 0.5; // Seconds. A slide only slows down.
    Timing most{.pitch = chain.has(Action::bullet_jump) ? 90.0 : 0.0};
    Timing halfway{.pitch = most.pitch / 2};
    Course course(subject, Kind::level, 0, chain.side_wall);
    const std::vector<std::size_t> slots = wait_slots(chain);
    double waited = 0;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (slots[i] == most.waits.size()) {
            Chain start = chain;
            start.actions.resize(i + 1);
            const double left = Performer(subject, start).attempt(course, halfway).time - waited;
            const bool slides = chain.actions[i] == Action::slide;
            most.waits.push_back(slides ? longest_slide : std::max(left, longest_slide));
            halfway.waits.push_back(most.waits.back() / 2);
        }
        waited += chain.actions[i] == Action::slide ? 0 : halfway.waits.back();
    }
    return most;
}

struct Best {
    Timing timing;
    Attempt attempt;
};

Best best_on_the_level(const Subject& subject, const Chain& chain, Performer& performer, const Timing& most,
                       double Attempt::* figure) {
    Course course(subject, Kind::level, 0, chain.side_wall);
    Timing halfway{.pitch = most.pitch / 2, .waits = most.waits};
    for (double& wait : halfway.waits) {
        wait /= 2;
    }
    const Timing at_once{.pitch = most.pitch, .waits = std::vector(most.waits.size(), 0.0)};
    Best best{halfway, performer.attempt(course, halfway)};
    const auto improves = [&](const Timing& timing) {
        const Attempt attempt = best.attempt.endless ? Attempt() : performer.attempt(course, timing);
        const bool beats = !best.attempt.succeeded || attempt.*figure > best.attempt.*figure;
        const bool better = attempt.endless || (attempt.succeeded && beats);
        best.attempt = better ? attempt : best.attempt;
        return better;
    };
    best.timing = improves(at_once) ? at_once : halfway;
    Search search(subject, performer, {}, most);
    search.scatter(best.timing, 0.3, improves);
    search.climb(best.timing, 1, improves);
    return best;
}

/// Ledges to try, lowest first, for a flight of this height and speed. A move that takes hold of a wall needs enough
/// of one, so a high ledge can be easier than a lower one.
std::vector<double> ledges_within_reach(const Subject& subject, double height, double speed) {
    constexpr double arms_reach = 1.25; // About, in body heights.
    const float scale = subject.profile.tuning.scale();
    const double climb = subject.can(moves::wall_climb)
                             ? subject.curve("wall_climb.height")(static_cast<float>(speed) / scale) * scale
                             : 0;
    const double vault = subject.can(moves::vault) ? subject.number("vault.reach") : 0;
    const bool uses_arms = subject.can(moves::hang) || (subject.can(moves::mantle) && subject.has_limbs());
    const double mantle = uses_arms ? arms_reach * subject.height() : 0;
    const double added = climb + std::max(vault, mantle);
    constexpr int rungs = 12;
    std::vector<double> ledges;
    for (int rung = 1; rung <= rungs && added > 0; ++rung) {
        ledges.push_back(height + added * rung / rungs);
    }
    return ledges;
}

/// What a search starts from.
struct Guess {
    Timing timing;                      ///< One that does well on the level.
    double sure_size = 0;               ///< What it should clear from the right place.
    std::vector<double> larger_sizes{}; ///< What it may clear, although it fails at some below them.
};

/// Tries the guess from places all along the run-up, and returns the best.
Timing try_guess(Record& record, const Guess& guess, double first_place, double last_place) {
    Timing best = guess.timing;
    const auto from_each_place = [&](const auto& improves) {
        constexpr int places = 16;
        for (int i = 0; i <= places; ++i) {
            Timing tried = guess.timing;
            tried.place = std::lerp(first_place, last_place, static_cast<double>(i) / places);
            best = improves(tried) ? tried : best;
        }
    };
    from_each_place(
        [&](const Timing& tried) { return record.raise_from(tried, guess.sure_size) || record.raise(tried); });
    for (const double size : guess.larger_sizes) {
        from_each_place([&](const Timing& tried) { return record.raise_from(tried, size); });
    }
    return best;
}

Reach furthest_reach(const Subject& subject, const Chain& chain, Performer& performer, Kind kind, const Timing& least,
                     const Timing& most, const Guess& guess) {
    Search search(subject, performer, least, most);
    // A wall can be run up and kicked off in several ways, and small changes do not lead from one to another.
    const bool uses_walls = subject.can(moves::wall_climb) || subject.can(moves::wall_jump);
    const bool goes_on = chain.has(Action::air_jump) || chain.has(Action::wall_jump) || chain.has(Action::glide);
    const int starts = kind == Kind::ledge && uses_walls && goes_on ? 4 : 1;
    std::unique_ptr<Record> best;
    Timing best_timing;
    for (int start = 0; start < starts; ++start) {
        auto record = std::make_unique<Record>(subject, chain, performer, kind);
        const auto improves = [&](const Timing& tried) { return record->raise(tried); };
        Timing timing = start == 0 ? try_guess(*record, guess, least.place, most.place) : guess.timing;
        search.scatter(timing, 0.3, improves, start, starts);
        search.climb(timing, 0.3, improves);
        if (!best || record->size() > best->size()) {
            best = std::move(record);
            best_timing = timing;
        }
    }
    best->refine(best_timing);
    Search(subject, performer, least, most).climb(best_timing, 1, [&](const Timing& tried) {
        return best->raise(tried);
    });
    return best->result(best_timing);
}

} // namespace

JumpFigures measure_jump(const Subject& subject, const Chain& chain) {
    Performer performer(subject, chain);
    Timing most = widest_timing(subject, chain);
    JumpFigures figures{chain.name};
    const Best highest = best_on_the_level(subject, chain, performer, most, &Attempt::height);
    const Best longest = best_on_the_level(subject, chain, performer, most, &Attempt::length);
    if (highest.attempt.endless || longest.attempt.endless) {
        return figures;
    }
    figures.leaves_ground = longest.attempt.left_ground;
    figures.height = highest.attempt.height;
    figures.length = longest.attempt.length;
    figures.time = longest.attempt.time;
    figures.top_speed = std::max(longest.attempt.top_speed, performer.run_up_speed());

    constexpr double sure_share = 0.9;
    constexpr double grace = 0.3; // Seconds past the edge in which a jump may still work.
    const double margin = subject.radius() + performer.run_up_speed() * grace;
    const bool acts = !chain.actions.empty();
    // With nothing to press, it still matters where the ticks fall.
    const double stride = performer.run_up_speed() * subject.dt();
    most.place = acts ? margin : stride - margin;
    figures.gap = furthest_reach(subject, chain, performer, Kind::gap, {-margin}, most,
                                 {longest.timing, sure_share * *figures.length});

    const double earliest = -std::max(highest.attempt.length, margin) - subject.radius();
    most.place = acts ? -subject.radius() : earliest;
    for (double& wait : most.waits) {
        // Running up the wall makes a flight last longer.
        wait *= subject.can(moves::wall_climb) ? 1.5 : 1;
    }
    figures.ledge = furthest_reach(subject, chain, performer, Kind::ledge, {earliest}, most,
                                   {highest.timing, sure_share * *figures.height,
                                    ledges_within_reach(subject, *figures.height, *figures.top_speed)});
    return figures;
}

} // namespace gambol::app
