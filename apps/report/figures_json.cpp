#include "report/figures_report.hpp"

#include "io/toml/value_text.hpp"
#include "report/json.hpp"
#include "report/plain_text.hpp"

namespace gambol::app {
namespace {

std::string json_of(const Figure& figure) {
    return figure ? fixed(*figure, 4) : "null";
}

std::string json_of(std::string_view name) {
    return io::toml_string(name);
}

std::string json_of(const GaitFigures& gait);
std::string json_of(const JumpFigures& jump);
std::string json_of(const GrappleFigures& grapple);
std::string json_of(const SlideFigures& slide);
std::string json_of(const TunnelFigures& tunnel);
std::string json_of(const MoveFigure& figure);
std::string json_of(const Figures& figures);

template <class Items> std::string list_of(const Items& items) {
    std::vector<std::string> values;
    values.reserve(items.size());
    for (const auto& item : items) {
        values.push_back(json_of(item));
    }
    return json::array(values);
}

std::string json_of(const GaitFigures& gait) {
    return json::object({{"name", json_of(gait.name)},
                         {"top_speed", json_of(gait.top_speed)},
                         {"start_time", json_of(gait.start_time)},
                         {"start_distance", json_of(gait.start_distance)},
                         {"stop_time", json_of(gait.stop_time)},
                         {"stop_distance", json_of(gait.stop_distance)}});
}

std::string json_of(const JumpFigures& jump) {
    return json::object({{"name", json_of(jump.name)},
                         {"ledge", json_of(jump.ledge.size)},
                         {"gap", json_of(jump.gap.size)},
                         {"height", json_of(jump.height)},
                         {"length", json_of(jump.length)},
                         {"time", json_of(jump.time)},
                         {"top_speed", json_of(jump.top_speed)},
                         {"leaves_ground", jump.leaves_ground ? "true" : "false"},
                         {"ledge_helped_by", list_of(jump.ledge.helped_by)},
                         {"gap_helped_by", list_of(jump.gap.helped_by)}});
}

std::string json_of(const GrappleFigures& grapple) {
    return json::object({{"pitch", std::to_string(grapple.pitch)},
                         {"range", json_of(grapple.range)},
                         {"time", json_of(grapple.time)},
                         {"top_speed", json_of(grapple.top_speed)},
                         {"exit_speed", json_of(grapple.exit_speed)},
                         {"height", json_of(grapple.height)},
                         {"length", json_of(grapple.length)}});
}

std::string json_of(const SlideFigures& slide) {
    return json::object(
        {{"slope", std::to_string(slide.slope)}, {"length", json_of(slide.length)}, {"time", json_of(slide.time)}});
}

std::string json_of(const TunnelFigures& tunnel) {
    return json::object({{"name", json_of(tunnel.name)}, {"height", json_of(tunnel.height)}});
}

std::string json_of(const MoveFigure& figure) {
    return json::object(
        {{"name", json_of(figure.name)}, {"value", json_of(figure.value)}, {"unit", json_of(figure.unit)}});
}

std::string json_of(const Figures& figures) {
    return json::object({{"name", json_of(figures.profile)},
                         {"tick_rate", io::toml_number(static_cast<float>(figures.tick_rate))},
                         {"gaits", list_of(figures.gaits)},
                         {"jumps", list_of(figures.jumps)},
                         {"hook_pulls", list_of(figures.hook_pulls)},
                         {"swings", list_of(figures.swings)},
                         {"slides", list_of(figures.slides)},
                         {"tunnels", list_of(figures.tunnels)},
                         {"moves", list_of(figures.moves)},
                         {"left_out_of_jumps", list_of(figures.left_out_of_jumps)}});
}

} // namespace

std::string figures_json(std::span<const Figures> profiles) {
    return json::object({{"profiles", list_of(profiles)}}) + "\n";
}

} // namespace gambol::app
