#include "animation/algebra.hpp"
#include "animation/clips/footfalls.hpp"
#include "animation/rig/words.hpp"

#include <gambol/animation/character.hpp>

namespace gambol::animation {
namespace {

/// Words that do not change what a clip shows.
constexpr std::string_view fillers =
    "loop looping cycle anim animation forward forwards fwd front f standard default basic normal in place inplace rm "
    "mm mf m a armature root motion to";
/// Words that do, so a clip that has one is no stand-in for a clip without it.
constexpr std::string_view meanings =
    "back backward backwards bwd left right l r strafe crouch crouched crouching jump jumping fall falling land "
    "landing start stop end turn attack hit death die dead sit sitting lie lying swim swimming prone crawl wall ladder "
    "climb climbing fly flying roll dodge slide hard heavy full aim aiming shoot up down pose walk walking run running";

struct Kinds {
    static constexpr std::string_view idle = "idle stand standing breathing";
    static constexpr std::string_view walk = "walk walking";
    static constexpr std::string_view run = "run running jog jogging";
    static constexpr std::string_view sprint = "sprint sprinting";
    static constexpr std::string_view crouch = "crouch crouched crouching sneak sneaking";
    static constexpr std::string_view jump = "jump jumping";
    static constexpr std::string_view land = "land landing";
    static constexpr std::string_view dodge = "roll rolling dodge dodging evade dash";
};

constexpr std::array<std::pair<Direction, std::string_view>, 3> other_directions{
    {{Direction::back, "back backward backwards bwd"}, {Direction::left, "left l"}, {Direction::right, "right r"}}};

using Needs = std::initializer_list<std::string_view>;

class TableGuesser {
public:
    explicit TableGuesser(const Character& character) : character_(character) {
        if (!character.humanoid.empty()) {
            proportions_.emplace(character.skeleton, character.humanoid);
        }
    }

    ClipTable guess() {
        add_gaits();
        add_jumps();
        add_dodges();
        add_other_moves();
        // Without these, a body that lies or glides would walk or fall.
        for (const Row& row : {Row{.layer = "glide"}, Row{.stances = {"prone"}},
                               Row{.stances = {"crouch"}, .moves = {"idle", "walk"}}}) {
            if (proportions_ && !table_.rows.empty() && std::ranges::none_of(table_.rows, [&](const Row& other) {
                    return other.layer == row.layer && other.stances == row.stances;
                })) {
                table_.rows.push_back(row);
            }
        }
        if (!proportions_ && !character_.clips.empty()) {
            add_stand_ins();
        }
        return table_;
    }

private:
    /// The clip that has a word from each of `needs`, and the fewest words besides those and `allowed`.
    [[nodiscard]] const Clip* find(Needs needs, std::string_view allowed = "") const {
        const Clip* best = nullptr;
        int fewest = 3;
        for (const Clip& clip : character_.clips) {
            const Words words = words_of(clip.name);
            const auto has = [&](std::string_view need) {
                return std::ranges::any_of(words, [&](const std::string& word) { return is_among(word, need); });
            };
            int others = 0;
            for (const std::string& word : words) {
                const bool needed =
                    std::ranges::any_of(needs, [&](std::string_view need) { return is_among(word, need); });
                if (!needed && !is_number(word) && !is_among(word, allowed) && !is_among(word, fillers)) {
                    others += is_among(word, meanings) ? fewest : 1;
                }
            }
            if (others < fewest && std::ranges::all_of(needs, has)) {
                best = &clip;
                fewest = others;
            }
        }
        return best;
    }

    static const Clip* either(const Clip* first, const Clip* second) { return first != nullptr ? first : second; }

    /// Returns whether there was a clip to add it for.
    bool add(Row row, const Clip* clip) {
        if (clip != nullptr) {
            row.clips = {{.name = clip->name, .end = clip->duration}};
            table_.rows.push_back(std::move(row));
        }
        return clip != nullptr;
    }

    /// A row that blends from standing still through `gaits`. Where feet cannot be measured, their speeds are assumed.
    void add_gait(Row row, const Clip* still, std::initializer_list<std::pair<const Clip*, float>> gaits) {
        for (const auto& [clip, usual_speed] : gaits) {
            if (clip != nullptr) {
                ClipUse use = measure_clip(character_, *clip);
                use.speed = use.speed > 0 ? use.speed : usual_speed;
                // A clip that is no quicker than the one before adds nothing to the blend.
                if (row.clips.empty() || use.speed > 1.1F * row.clips.back().speed) {
                    row.clips.push_back(use);
                }
            }
        }
        if (row.clips.empty()) {
            return;
        }
        if (still != nullptr) {
            row.clips.insert(row.clips.begin(), {.name = still->name, .end = still->duration});
        } else if (proportions_) {
            std::erase(row.moves, "idle");
        }
        row.timing = Timing::stride;
        table_.rows.push_back(std::move(row));
    }

    void add_gaits() {
        const Clip* idle = find({Kinds::idle});
        const std::size_t before = table_.rows.size();
        add_gait({.moves = {"idle", "walk", "cruise"}}, idle,
                 {{find({Kinds::walk}), 1.4F}, {find({Kinds::run}), 4}, {find({Kinds::sprint}), 7}});
        if (table_.rows.size() == before) {
            add({.moves = {"idle"}}, idle);
        }
        for (const auto& [direction, words] : other_directions) {
            const std::string_view strafe = direction == Direction::back ? "" : "strafe";
            // A walk alone would patter at a run's speed, where the run turned or reversed looks better.
            if (const Clip* run = find({Kinds::run, words}, strafe); run != nullptr || find({Kinds::run}) == nullptr) {
                add_gait({.moves = {"walk"}, .direction = direction}, idle,
                         {{find({Kinds::walk, words}, strafe), 1.4F}, {run, 4}});
            }
        }
        const Clip* crouched = find({Kinds::crouch, Kinds::idle});
        const Clip* creeping = either(find({Kinds::crouch, Kinds::walk}), find({Kinds::crouch, "forward fwd"}));
        if (crouched != nullptr) {
            add_gait({.moves = {"crouch"}}, crouched, {{creeping, 1}});
            add_gait({.stances = {"crouch"}, .moves = {"idle", "walk"}}, crouched, {{creeping, 1}});
        }
        add_gait({.stances = {"prone"}}, find({"prone", Kinds::idle}), {{find({"crawl crawling"}, "prone"), 0.5F}});
    }

    static constexpr int steps = 60;

    static float time_of(const Clip& clip, std::ptrdiff_t step) {
        return clip.duration * static_cast<float>(step) / steps;
    }

    /// At each step of a clip, as a share of their height at rest.
    [[nodiscard]] std::array<float, steps + 1> hip_heights(const Clip& clip) const {
        std::array<float, steps + 1> heights{};
        for (int step = 0; proportions_ && step <= steps; ++step) {
            Pose pose = character_.skeleton.rest_pose();
            clip.sample(time_of(clip, step), pose);
            character_.skeleton.to_model(pose, pose);
            heights[step] =
                pose[proportions_->joints[Bone::hips]].position.y / proportions_->straight[Bone::hips].position.y;
        }
        return heights;
    }

    [[nodiscard]] float deepest_time(const Clip& clip) const {
        const auto heights = hip_heights(clip);
        return time_of(clip, std::ranges::min_element(heights) - heights.begin());
    }

    /// When a dodge is back on its feet. The rest of the clip would skate, since the move is still at speed.
    [[nodiscard]] float recovery_time(const Clip& clip) const {
        constexpr float rolled = 0.45F;
        constexpr float risen = 0.72F;
        const auto heights = hip_heights(clip);
        const auto deepest = std::ranges::min_element(heights);
        if (proportions_ && *deepest < rolled) {
            const auto up = std::find_if(deepest, heights.end() - 1, [](float height) { return height > risen; });
            return time_of(clip, up - heights.begin());
        }
        const float take_off = time_when(clip, false, 0);
        const float touch_down = time_when(clip, true, take_off);
        return touch_down > take_off ? glm::mix(touch_down, clip.duration, 0.2F) : clip.duration;
    }

    /// The first time from `from` at which the feet are on the ground, or are both off it.
    [[nodiscard]] float time_when(const Clip& clip, bool grounded, float from) const {
        const Footfalls footfalls = proportions_ ? Footfalls(*proportions_, clip) : Footfalls();
        for (int step = 0; proportions_ && step < steps; ++step) {
            const float time = glm::mix(from, clip.duration, static_cast<float>(step) / steps);
            if ((footfalls.contact(time) != Vec2{0}) == grounded) {
                return time;
            }
        }
        return from;
    }

    void add_jumps() {
        const Clip* falling =
            either(find({"fall falling air airborne"}, "idle jump"), find({Kinds::jump, "idle loop"}));
        add({.moves = {"air"}, .fade = 0.2F}, falling);
        const Clip* start = find({Kinds::jump, "start begin up takeoff"});
        const Clip* whole = find({Kinds::jump}, "full");
        // A jump acts on the press, so the crouch that leads up to it is left out.
        if (const Clip* clip = either(start, whole != falling ? whole : nullptr)) {
            const float take_off = time_when(*clip, false, start != nullptr ? deepest_time(*clip) : 0);
            const float touch_down = time_when(*clip, true, take_off);
            for (const char* event : {"jump", "double_jump"}) {
                add({.event = event, .moves = {"air"}, .fade = 0.08F}, clip);
                ClipUse& use = table_.rows.back().clips.front();
                use.start = take_off;
                use.end = touch_down > take_off ? touch_down : use.end;
            }
        }
        const auto from_touch_down = [&](const Row& row, const Clip* clip) {
            if (add(row, clip)) {
                table_.rows.back().clips.front().start = time_when(*clip, true, 0);
            }
        };
        from_touch_down({.event = "land", .least_value = 3, .moves = {"idle"}, .rate = 1.4F, .fade = 0.06F},
                        find({Kinds::land}, "jump fall falling"));
        from_touch_down({.moves = {"heavy_landing"}, .timing = Timing::move, .fade = 0.05F},
                        find({Kinds::land, "hard heavy"}));
    }

    void add_dodges() {
        const Row dodge{.moves = {"dodge"}, .timing = Timing::move, .fade = 0.06F};
        const auto add_dodge = [&](const Row& row, const Clip* clip) {
            if (add(row, clip)) {
                table_.rows.back().clips.front().end = recovery_time(*clip);
            }
            return clip != nullptr;
        };
        const bool rolls = add_dodge(dodge, find({Kinds::dodge}));
        for (const auto& [direction, words] : other_directions) {
            Row aside = dodge;
            aside.direction = direction;
            if (!add_dodge(aside, find({Kinds::dodge, words})) && rolls && proportions_) {
                table_.rows.push_back(aside);
            }
        }
    }

    void add_other_moves() {
        add({.layer = "glide"}, find({"glide gliding"}));
        add({.moves = {"slide"}, .timing = Timing::once, .fade = 0.1F}, find({"slide sliding"}, Kinds::run));
        add({.moves = {"bullet_jump"}, .timing = Timing::move, .fade = 0.06F}, find({"bullet", Kinds::jump}));
        add({.moves = {"vault"}, .timing = Timing::move, .fade = 0.06F}, find({"vault vaulting"}));
        add({.moves = {"mantle"}, .timing = Timing::move, .fade = 0.1F}, find({"mantle mantling"}));
        add({.moves = {"swing"}}, find({"swinging hang hanging"}, Kinds::idle));
        add({.moves = {"hang", "zip_line"}}, find({"hang hanging"}, Kinds::idle));
        add({.moves = {"swim"}}, find({"swim swimming"}));
        add({.moves = {"dash"}, .timing = Timing::move, .fade = 0.06F}, find({"dash dashing"}));
        add({.moves = {"fly"}}, find({"fly flying"}));
        add({.moves = {"dive", "leap"}, .timing = Timing::once}, find({"dive diving"}));
        add_gait({.moves = {"climb"}}, nullptr, {{find({"ladder"}, "climb climbing up"), 0.6F}});
    }

    /// A creature has no procedural poses, so each move takes the nearest clip that it has.
    void add_stand_ins() {
        const auto row_for = [&](const char* move) {
            const auto found = std::ranges::find_if(table_.rows, [&](const Row& row) {
                return row.event.empty() && !row.direction && row.stances.empty() &&
                       std::ranges::count(row.moves, move) > 0;
            });
            return found != table_.rows.end() ? std::optional(*found) : std::nullopt;
        };
        if (!row_for("air")) {
            const Clip* jump = find({Kinds::jump}, "full start");
            const Clip* clip = either(find({"fly flying glide gliding"}), jump);
            add({.moves = {"air"}, .timing = clip == jump ? Timing::once : Timing::loop}, clip);
        }
        using Nearest = std::pair<const char*, std::array<const char*, 2>>;
        for (const auto& [move, others] : {Nearest{"slide", {"crouch", "air"}},
                                           {"dodge", {"dash", "air"}},
                                           {"dash", {"dodge", "walk"}},
                                           {"wall_run", {"walk", "air"}},
                                           {"wall_climb", {"climb", "walk"}},
                                           {"climb", {"walk", "air"}},
                                           {"swim", {"fly", "walk"}},
                                           {"fly", {"swim", "air"}},
                                           {"vault", {"mantle", "air"}},
                                           {"mantle", {"vault", "air"}}}) {
            if (const auto other =
                    std::ranges::find_if(others, [&](const char* one) { return row_for(one).has_value(); });
                !row_for(move) && other != others.end()) {
                table_.fallbacks.push_back({move, *other});
            }
        }
        // For all others, a game's own among them.
        const std::optional<Row> in_air = row_for("air");
        const std::optional<Row> on_ground = row_for("walk");
        for (const Direction direction : {Direction::up, Direction::down}) {
            if (in_air) {
                table_.rows.push_back({.direction = direction, .clips = in_air->clips, .timing = in_air->timing});
            }
        }
        if (on_ground) {
            table_.rows.push_back({.clips = on_ground->clips, .timing = on_ground->timing});
        } else {
            add({}, either(find({Kinds::idle}), &character_.clips.front()));
        }
    }

    const Character& character_;
    std::optional<Proportions> proportions_;
    ClipTable table_;
};

} // namespace

ClipUse measure_clip(const Character& character, const Clip& clip) {
    ClipUse use{.name = clip.name, .end = clip.duration};
    if (!character.humanoid.empty()) {
        const Footfalls footfalls(Proportions(character.skeleton, character.humanoid), clip);
        use.speed = glm::length(footfalls.velocity());
        use.phase = footfalls.phase();
    }
    return use;
}

ClipTable guess_table(const Character& character) {
    return TableGuesser(character).guess();
}

} // namespace gambol::animation
