#include "report/reach_report.hpp"

#include "io/toml/value_text.hpp"
#include "reach/reach_colors.hpp"
#include "report/json.hpp"
#include "report/plain_text.hpp"
#include "report/svg.hpp"
#include "route/repertoire.hpp"

#include <gambol/math/rotation.hpp>

#include <map>
#include <utility>

namespace gambol::app {
namespace {

constexpr std::string_view finding_style = R"(fill="none" stroke="#d01818" stroke-width="1.5")";
constexpr double map_margin = 24;

std::string fill_of(const Vec3& color) {
    const glm::ivec3 levels(color * 255.0F);
    return "fill=\"rgb(" + std::to_string(levels.x) + "," + std::to_string(levels.y) + "," + std::to_string(levels.z) +
           ")\"";
}

std::string point_json(const DVec3& point) {
    return json::array({fixed(point.x, 3), fixed(point.y, 3), fixed(point.z, 3)});
}

/// Lays a map out on a page.
class Plan {
public:
    explicit Plan(const ReachMap& map, const Level& level)
        : cell_(map.cell),
          level_(glm::conjugate(
              DQuat(turn_between({0, 1, 0}, map.spots.empty() ? Vec3(0, 1, 0) : map.spots.front().up, {1, 0, 0})))) {
        for (const ReachMap::Spot& spot : map.spots) {
            take_in(spot.position);
        }
        for (const Checkpoint& checkpoint : level.checkpoints) {
            take_in(checkpoint.position);
        }
        const DVec3 size = glm::max(high_ - low_, 0.0) + 2 * cell_;
        scale_ = std::min({900 / size.x, 1300 / size.z, 24 / cell_});
    }

    /// With Y up.
    [[nodiscard]] DVec3 upright(const DVec3& point) const { return level_ * point; }
    [[nodiscard]] std::pair<double, double> column_of(const DVec3& point) const {
        const DVec3 column = glm::floor(upright(point) / cell_ + detail::grid_shift);
        return {column.x, column.z};
    }
    [[nodiscard]] Pixel pixel(double x, double z) const {
        return {map_margin + (x - low_.x + cell_) * scale_, top + (z - low_.z + cell_) * scale_};
    }
    [[nodiscard]] Pixel pixel(const DVec3& point) const { return pixel(upright(point).x, upright(point).z); }
    void draw_cell(Svg& svg, const DVec3& point, std::string_view style, double inset = 0) const {
        const auto [x, z] = column_of(point);
        const auto corner = [&](double share) {
            return pixel((x - detail::grid_shift + share) * cell_, (z - detail::grid_shift + share) * cell_);
        };
        svg.box(corner(inset), corner(1 - inset), style);
    }
    [[nodiscard]] Pixel far_corner() const {
        return pixel(std::max(high_.x, low_.x) + cell_, std::max(high_.z, low_.z) + cell_);
    }
    /// From 0 at the lowest to 1 at the highest.
    [[nodiscard]] float elevation(const DVec3& point) const {
        return static_cast<float>((upright(point).y - low_.y) / (high_.y - low_.y + cell_));
    }
    [[nodiscard]] double scale() const { return scale_; }

    double top = 0;

private:
    void take_in(const DVec3& point) {
        low_ = is_empty_ ? upright(point) : glm::min(low_, upright(point));
        high_ = is_empty_ ? upright(point) : glm::max(high_, upright(point));
        is_empty_ = false;
    }

    double cell_;
    DQuat level_;
    DVec3 low_{0};
    DVec3 high_{0};
    bool is_empty_ = true;
    double scale_ = 1;
};

/// The top one first. Each has, for every column, its highest spot that is not in a storey before.
std::vector<std::vector<const ReachMap::Spot*>> storeys_of(const ReachMap& map, const Plan& plan) {
    constexpr std::size_t most_storeys = 3;
    std::vector<const ReachMap::Spot*> spots;
    spots.reserve(map.spots.size());
    for (const ReachMap::Spot& spot : map.spots) {
        spots.push_back(&spot);
    }
    const auto height_of = [&](const ReachMap::Spot* spot) { return plan.upright(spot->position).y; };
    std::ranges::stable_sort(spots, std::greater(), height_of);
    std::vector<std::vector<const ReachMap::Spot*>> storeys(1);
    std::map<std::pair<double, double>, std::pair<std::size_t, double>> columns;
    for (const ReachMap::Spot* spot : spots) {
        auto& [count, lowest] = columns.try_emplace(plan.column_of(spot->position), 0, INFINITY).first->second;
        if (height_of(spot) < lowest - map.cell && count < most_storeys) {
            storeys.resize(std::max(storeys.size(), count + 1));
            storeys[count++].push_back(spot);
            lowest = height_of(spot);
        }
    }
    // The cells along a cliff have both its top and its foot, which makes no storey.
    while (storeys.size() > 1 && storeys.back().size() < storeys.front().size() / 8) {
        storeys.pop_back();
    }
    return storeys;
}

void draw_marks(Svg& svg, const Plan& plan, const ReachMap& map, const Level& level) {
    for (const DVec3& exit : map.exits) {
        plan.draw_cell(svg, exit, R"(fill="#d01818")", 0.35);
    }
    std::vector<std::pair<Pixel, double>> labels; // Each with its width.
    const auto mark = [&](const DVec3& point, const std::string& label, std::string_view style) {
        const Pixel at = plan.pixel(point);
        svg.box({at.x - 5, at.y - 5}, {at.x + 5, at.y + 5}, style, 5);
        const TextStyle lettering{.size = 10, .bold = style == finding_style};
        const double width = Svg::width_of(label, lettering);
        Pixel place{at.x + 8, at.y + 4};
        const auto is_in_the_way = [&](const std::pair<Pixel, double>& other) {
            return std::abs(other.first.y - place.y) < lettering.size && place.x < other.first.x + other.second &&
                   other.first.x < place.x + width;
        };
        for (int tries = 0; tries < 4 && std::ranges::any_of(labels, is_in_the_way); ++tries) {
            place.y += lettering.size + 1;
        }
        labels.emplace_back(place, width);
        svg.text(place, label, lettering);
    };
    for (const Checkpoint& checkpoint : level.checkpoints) {
        mark(checkpoint.position, checkpoint.name, Svg::ink);
    }
    if (!map.spots.empty()) {
        mark(map.spots.front().position, level.checkpoints.empty() ? "start" : "", R"(fill="#222")");
    }
    for (std::size_t index = 0; index < map.findings.size(); ++index) {
        const ReachMap::Finding& finding = map.findings[index];
        mark(finding.position, finding.name.empty() ? std::to_string(index + 1) : "", finding_style);
    }
}

} // namespace

std::string reach_svg(const ReachMap& map, const Level& level, const std::string& title) {
    Svg svg;
    Plan plan(map, level);
    const auto colors = reach_colors(map);
    const double right = std::max({plan.far_corner().x, 640.0, Svg::width_of(title, {.size = 16, .bold = true})}) + 120;
    svg.text({map_margin, 28}, title, {.size = 16, .bold = true});
    Pixel key{map_margin, 52};
    const auto add_key = [&](std::string_view name, std::string_view style) {
        const double width = 34 + Svg::width_of(name);
        key = key.x + width > right ? Pixel{map_margin, key.y + 20} : key;
        svg.box({key.x, key.y - 11}, {key.x + 12, key.y + 1}, style);
        svg.text({key.x + 17, key.y}, name);
        key.x += width;
    };
    for (const auto& [takes, color] : colors) {
        add_key(takes, fill_of(color));
    }
    add_key("no way back", finding_style);
    add_key("a way out starts here", R"(fill="#d01818")");
    const double bar = round_step(80 / plan.scale());
    svg.line({map_margin, key.y + 18}, {map_margin + bar * plan.scale(), key.y + 18}, Svg::ink);
    svg.text({map_margin + bar * plan.scale() + 8, key.y + 22},
             fixed(bar, bar < 1 ? 1 : 0) + " m. Lower ground is darker.");
    plan.top = key.y + 40;
    for (bool is_top = true; const std::vector<const ReachMap::Spot*>& storey : storeys_of(map, plan)) {
        if (!is_top) {
            svg.text({map_margin, plan.top - 4}, "Beneath that", {.bold = true});
        }
        for (const ReachMap::Spot* spot : storey) {
            const ReachMap::Area& area = map.areas[spot->area];
            plan.draw_cell(svg, spot->position,
                           fill_of(color_for(colors, area.takes) * (0.68F + 0.32F * plan.elevation(spot->position))),
                           -0.03);
            if (!area.leads_back) {
                plan.draw_cell(svg, spot->position, R"(fill="none" stroke="#d01818" stroke-width="0.7")", 0.1);
            }
        }
        if (std::exchange(is_top, false)) {
            draw_marks(svg, plan, map, level);
        }
        plan.top = plan.far_corner().y + 2 * map_margin;
    }
    return svg.finish(title, {right, plan.top - map_margin});
}

std::string reach_json(const ReachMap& map, std::span<const std::string> files) {
    std::vector<std::string> links;
    for (const ReachMap::Hop& hop : map.hops) {
        std::vector<std::string> moves(hop.moves.size());
        std::ranges::transform(hop.moves, moves.begin(), io::toml_string);
        links.push_back(
            json::object({{"from", point_json(hop.from)}, {"to", point_json(hop.to)}, {"moves", json::array(moves)}}));
    }
    std::vector<std::string> findings;
    findings.reserve(map.findings.size());
    for (const ReachMap::Finding& finding : map.findings) {
        findings.push_back(json::object(
            {{"kind", io::toml_string(ReachMap::Finding::kind_names[static_cast<std::size_t>(finding.kind)])},
             {"name", io::toml_string(finding.name)},
             {"position", point_json(finding.position)},
             {"scenario", io::toml_string(files[findings.size()])}}));
    }
    return json::object({{"spots", std::to_string(map.spots.size())},
                         {"thorough", map.is_thorough ? "true" : "false"},
                         {"findings", json::array(findings)},
                         {"links", json::array(links)}}) +
           "\n";
}

} // namespace gambol::app
