#pragma once

#include "cli/script_file.hpp"

#include <gambol/route/route.hpp>

#include <CLI/CLI.hpp>

// What `gambol route` and `gambol reach` share.
namespace gambol::app {

inline constexpr std::uint64_t steps_between_reports = 10'000;

struct SearchArguments {
    LevelChoice level;
    std::optional<DVec3> from;
    std::vector<std::string> without;
    std::uint64_t budget = 0;
    std::uint64_t seed = 0;
    std::string out;
    // Of `route`.
    std::vector<DVec3> to;
    std::optional<std::string> course;
    // Of `reach`.
    std::string svg;
    bool json = false;
};

/// A level, with the moves that are not wanted switched off.
class SearchedLevel {
public:
    explicit SearchedLevel(const SearchArguments& arguments);

    /// Throws if something is there that `save` did not write.
    static void check_replaceable(const std::string& path);
    void save(const std::string& path, const std::string& comment, const Spawn& start, const Route& route,
              const std::string& expectations = "") const;
    [[nodiscard]] std::string time_of(std::size_t ticks) const;

    Scenario scenario;

private:
    LevelChoice choice_;
    std::string tuning_;
};

void note_a_guessed_start(const Scenario& scenario, const SearchArguments& arguments, const Spawn& start);
/// From "X,Y,Z".
DVec3 point_from(const std::string& option, const std::string& text);
/// With the options of both. `arguments` and `exit_code` must outlive the parsing.
CLI::App* add_search_command(CLI::App& app, const char* name, const char* help, SearchArguments& arguments);
void add_route_command(CLI::App& app, int& exit_code);
void add_reach_command(CLI::App& app, int& exit_code);

} // namespace gambol::app
