#include "report/figures_report.hpp"

#include "report/plain_text.hpp"
#include "stage/expectations.hpp"

namespace gambol::app {
namespace {

using Cells = std::vector<std::string>;

/// It ends in a space or a mark, so that digits line up.
std::string cell(const Figure& figure, int decimals = 2, bool marked = false) {
    return (figure ? fixed(*figure, decimals) : "endless") + (marked ? "*" : " ");
}

std::string cell(const Reach& reach) {
    return cell(reach.size, 2, !reach.helped_by.empty());
}

Cells cells_of(const GaitFigures& gait) {
    return {cell(gait.top_speed), cell(gait.start_time, 3), cell(gait.start_distance), cell(gait.stop_time, 3),
            cell(gait.stop_distance)};
}

Cells cells_of(const JumpFigures& jump) {
    return {cell(jump.ledge),  cell(jump.gap),  cell(jump.height),
            cell(jump.length), cell(jump.time), cell(jump.top_speed)};
}

Cells cells_of(const GrappleFigures& grapple) {
    return {cell(grapple.range),      cell(grapple.time),   cell(grapple.top_speed),
            cell(grapple.exit_speed), cell(grapple.height), cell(grapple.length)};
}

Cells cells_of(const SlideFigures& slide) {
    return {cell(slide.length), cell(slide.time)};
}

Cells cells_of(const TunnelFigures& tunnel) {
    return {cell(tunnel.height)};
}

Cells cells_of(const MoveFigure& figure) {
    return {cell(figure.value), std::string(figure.unit) + " "};
}

std::string label_of(const std::string& name) {
    return "  " + name;
}

std::string label_of(int slope) {
    return slope == 0 ? "  level"
                      : "  " + std::to_string(std::abs(slope)) + (slope < 0 ? " degrees down" : " degrees up");
}

std::string padding(std::string_view text, std::size_t width) {
    std::string spaces(width - std::min(width, letter_count(text)), ' ');
    return spaces;
}

/// `rows` have a label, and then an equal group of cells for each profile.
std::string lay_out(std::span<const Figures> profiles, const std::vector<Cells>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Cells& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], letter_count(row[i]) + 1);
        }
    }
    const std::size_t group = (widths.size() - 1) / profiles.size();
    std::vector<std::string> lines;
    if (profiles.size() > 1) {
        std::string& names = lines.emplace_back(widths.front(), ' ');
        for (std::size_t column = 0; column < profiles.size(); ++column) {
            const std::string name = "| " + printable(profiles[column].profile) + " ";
            std::size_t width = 1;
            for (std::size_t i = 0; i < group; ++i) {
                width += widths[1 + column * group + i];
            }
            widths[1 + column * group] += padding(std::string(width, ' '), letter_count(name)).size();
            names += name + padding(name, width);
        }
    }
    for (const Cells& row : rows) {
        std::string& line = lines.emplace_back(row.front() + padding(row.front(), widths.front()));
        for (std::size_t i = 1; i < row.size(); ++i) {
            line += (profiles.size() > 1 && (i - 1) % group == 0 ? "|" : "") + padding(row[i], widths[i]) + row[i];
        }
    }
    std::string text = "\n";
    for (const std::string& line : lines) {
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

struct Heading {
    std::string name;
    std::string unit;
};

template <class Row, class Key>
std::string table(std::span<const Figures> profiles, std::vector<Row> Figures::* member, Key Row::* key,
                  const std::string& title, const std::vector<Heading>& headings) {
    std::vector<Cells> rows{{title}, {""}};
    for (std::size_t i = 0; i < profiles.size() * headings.size(); ++i) {
        rows[0].push_back(headings[i % headings.size()].name + " ");
        rows[1].push_back(headings[i % headings.size()].unit + " ");
    }
    const std::vector<Line<Row>> lines = line_up(profiles, member, key);
    for (const Line<Row>& line : lines) {
        Cells& cells = rows.emplace_back(1, label_of(first_of(line).*key));
        for (const Row* row : line) {
            const Cells more = row != nullptr ? cells_of(*row) : Cells(headings.size(), "- ");
            cells.insert(cells.end(), more.begin(), more.end());
        }
    }
    return lines.empty() ? "" : lay_out(profiles, rows);
}

std::string notes(const Figures& figures, const std::string& owner) {
    std::vector<std::string_view> helpers;
    for (const JumpFigures& jump : figures.jumps) {
        for (const Reach* reach : {&jump.ledge, &jump.gap}) {
            for (const std::string_view move : reach->helped_by) {
                if (std::ranges::find(helpers, move) == helpers.end()) {
                    helpers.push_back(move);
                }
            }
        }
    }
    return (helpers.empty() ? "" : "  * " + owner + "with the help of " + listed(helpers) + "\n") +
           (figures.left_out_of_jumps.empty()
                ? ""
                : "  " + owner + "goes further with " + listed(figures.left_out_of_jumps) + "\n");
}

} // namespace

std::string listed(std::span<const std::string_view> names) {
    std::string text;
    for (const std::string_view name : names) {
        text.append(text.empty() ? "" : ", ").append(name);
    }
    return text;
}

std::string figures_table(std::span<const Figures> profiles) {
    std::string text;
    for (const Figures& figures : profiles) {
        text += (text.empty() ? "" : " and ") + printable(figures.profile);
    }
    text += " at " + rounded(profiles.front().tick_rate) + " Hz\n";
    text += table(profiles, &Figures::gaits, &GaitFigures::name, "Gaits",
                  {{"speed", "m/s"}, {"start", "s"}, {"start", "m"}, {"stop", "s"}, {"stop", "m"}});
    text += table(profiles, &Figures::jumps, &JumpFigures::name, "Jumps, from top speed",
                  {{"ledge", "m"}, {"gap", "m"}, {"height", "m"}, {"length", "m"}, {"time", "s"}, {"speed", "m/s"}});
    for (const Figures& figures : profiles) {
        text += notes(figures, printable(figures.profile) + " ");
    }
    const std::vector<Heading> of_grapples{{"range", "m"},  {"time", "s"},   {"speed", "m/s"},
                                           {"exit", "m/s"}, {"height", "m"}, {"length", "m"}};
    text += table(profiles, &Figures::hook_pulls, &GrappleFigures::pitch, "Hook pulls, from rest", of_grapples);
    text += table(profiles, &Figures::swings, &GrappleFigures::pitch, "Swings, from rest", of_grapples);
    text += table(profiles, &Figures::slides, &SlideFigures::slope, "Slides", {{"length", "m"}, {"time", "s"}});
    text += table(profiles, &Figures::tunnels, &TunnelFigures::name, "Tunnels", {{"lowest", "m"}});
    return text + table(profiles, &Figures::moves, &MoveFigure::name, "Other moves", {{"figure", ""}, {"unit", ""}});
}

} // namespace gambol::app
