#include "sandbox/session/recordings.hpp"

#include "io/files/replace_file.hpp"
#include "io/profile/settings.hpp"
#include "io/scene/scenario_writer.hpp"
#include "sandbox/session/unused_name.hpp"
#include "stage/expectations.hpp"

namespace gambol::app {
namespace {

/// A scenario has one profile, so this is the part of the stretch that had the cursor's.
History::Span part_to_save(const History& history) {
    const History::Span stretch = history.stretch();
    if (stretch.first == stretch.last) {
        throw FileError("There is nothing to save yet: play a little, or go back on the timeline");
    }
    const std::size_t within = std::clamp(history.cursor(), stretch.first + 1, stretch.last);
    const auto is_alike = [&](std::size_t index) {
        const Profile& one = *history.moments()[index].profile;
        const Profile& other = *history.moments()[within].profile;
        return &one == &other || io::differences(one, other).empty();
    };
    History::Span part{within - 1, within};
    while (part.first > stretch.first && is_alike(part.first)) {
        --part.first;
    }
    while (part.last < stretch.last && is_alike(part.last + 1)) {
        ++part.last;
    }
    return part;
}

} // namespace

std::string save_replay(const Session& session, const WriteFile& write_file) {
    if (session.source() != nullptr || !write_file) {
        throw FileError("Only a game on this machine can be saved as a replay");
    }
    if (!session.recording()) {
        throw FileError("A replay cannot hold tuning, rewinding or a changed level. Restart the level to record a new "
                        "one, or save a scenario");
    }
    const std::string name = unused_name("gambol", ".replay", "-1");
    write_file(name, session.recording()->bytes());
    return "Saved " + name;
}

std::string save_stretch(Session& session, const io::Origin& level, const io::ProfileSources& sources) {
    const std::deque<Moment>& moments = session.history().moments();
    const History::Span span = part_to_save(session.history());
    io::Stretch stretch{.start = session.resume_at(span.first), .tick_rate = session.tick_rate()};
    for (std::size_t index = span.first + 1; index <= span.last; ++index) {
        for (Action action : moments[index].actions) {
            action.at = static_cast<double>(stretch.inputs.size()) / stretch.tick_rate;
            stretch.actions.push_back(action);
        }
        stretch.inputs.push_back(moments[index].input);
        stretch.states.push_back(moments[index].state);
    }
    Profile profile = *moments[span.last].profile;
    // The level's tags may name materials that only its own profile has.
    for (const Table::Row& row : session.profiles().front().materials().rows) {
        profile.materials().row(row.name);
    }
    const std::string name = unused_name("gambol", ".toml", "-1");
    const std::string options =
        chosen_backend() == Backend::jolt ? "" : " --backend " + std::string(name_of(chosen_backend()));
    const std::string head = "# Saved from the sandbox. `gambol run" + options +
                             "` checks it, and `gambol play --watch" + options + "` shows it.\n";
    io::replace_file(name, head + io::scenario_text(name, level, sources, profile, stretch));

    Playback check(load_scenario(name, {.base = level.base ? *level.base : Profile()}));
    while (!check.done()) {
        check.advance();
    }
    std::string saved = "Saved " + rounded(std::round(check.frame().time * 10) / 10) + " s as " + name;
    if (const History::Span whole = session.history().stretch(); span.last - span.first < whole.last - whole.first) {
        saved += " (the rest was played with other values)";
    }
    const double miss = glm::distance(check.frame().state.position, stretch.states.back().position);
    if (rounded(miss) == "0" && check.frame().state.move == stretch.states.back().move) {
        return saved;
    }
    stretch.states.back() = check.frame().state;
    io::replace_file(name, head + io::scenario_text(name, level, sources, profile, stretch));
    return saved + ", but it ends " + rounded(miss) + " m from here: dynamic bodies cannot always be saved exactly";
}

} // namespace gambol::app
