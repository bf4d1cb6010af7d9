#pragma once

#include <gambol/io/scenario.hpp>

#include <memory>

namespace gambol {

/// One record of a replay.
struct ReplayFrame {
    /// False if the state was put in place between ticks, as at the spawn or by a teleport. Then there is no input.
    bool stepped = true;
    Input input;
    State state;
};

/// Makes the bytes of a replay file. It holds what playing needs of the scenario's files, not changes made to the
/// scenario since.
class ReplayWriter {
public:
    /// Throws a `FileError` unless `scenario` was loaded with `keep_files`.
    explicit ReplayWriter(const Scenario& scenario);
    ReplayWriter(ReplayWriter&& other) noexcept;
    ReplayWriter& operator=(ReplayWriter&& other) noexcept;
    ~ReplayWriter();

    /// Call after each step. `before` is the state that the step began with.
    void add(const State& before, const Input& input, const State& after);
    /// Records a state that no step led to. `add` does so by itself if `before` is not the last one.
    void place(const State& state);
    /// The whole file so far.
    [[nodiscard]] std::string bytes() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

struct ReplayOptions {
    Profile base{}; ///< The `ScenarioOptions::base` that it was recorded with, since no file holds a game's own moves.
};

/// Reads a replay of this release or an earlier one. It throws a `FileError` for a file that is none, or is damaged.
class ReplayReader {
public:
    /// `name` is for messages.
    ReplayReader(std::string bytes, std::string name, const ReplayOptions& options = {});
    ReplayReader(ReplayReader&& other) noexcept;
    ReplayReader& operator=(ReplayReader&& other) noexcept;
    ~ReplayReader();

    /// Its duration is the replay's, and it has no input, actions or expectations.
    [[nodiscard]] const Scenario& scenario() const;
    [[nodiscard]] Tick ticks() const;
    /// Whether the file ends too soon. What comes before that can be read.
    [[nodiscard]] bool cut_off() const;

    /// The first is the spawn.
    std::optional<ReplayFrame> next();
    void rewind();
    /// The first field in which `state` differs from the last frame; empty if none does. Fields that the recording
    /// release did not have do not count.
    [[nodiscard]] std::string_view first_difference(const State& state) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

ReplayReader load_replay(std::string_view utf8_path, const ReplayOptions& options = {});

} // namespace gambol
