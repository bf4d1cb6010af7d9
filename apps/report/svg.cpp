#include "report/svg.hpp"

#include "report/plain_text.hpp"
#include "stage/move_hue.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gambol::app {
namespace {

/// Dark enough for white paper.
std::string color_of(std::string_view move) {
    static const Profile built_in;
    const std::optional<float> hue = move_hue(built_in, name_id(move));
    if (!hue) {
        return "#8c8c8c";
    }
    // Neighbouring hues differ in brightness too.
    const float brightest = built_in.mask(move).first() % 2 == 0 ? 150 : 215;
    std::string color = "#";
    for (const float channel : {0.0F, 2 / 3.0F, 1 / 3.0F}) {
        const float share = std::clamp(std::abs(std::fmod(*hue + channel, 1.0F) * 6 - 3) - 1, 0.0F, 1.0F);
        const auto level = static_cast<unsigned>(share * brightest);
        color += {"0123456789abcdef"[level / 16], "0123456789abcdef"[level % 16]};
    }
    return color;
}

std::string attribute(std::string_view name, double pixels) {
    return " " + std::string(name) + "=\"" + fixed(pixels, 1) + "\"";
}

std::string box_attributes(Pixel corner, Pixel opposite) {
    return attribute("x", std::min(corner.x, opposite.x)) + attribute("y", std::min(corner.y, opposite.y)) +
           attribute("width", std::abs(opposite.x - corner.x)) + attribute("height", std::abs(opposite.y - corner.y));
}

} // namespace

double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) {
            return factor * power;
        }
    }
    return 10 * power;
}

double Svg::width_of(std::string_view text, const TextStyle& style) {
    return static_cast<double>(letter_count(text)) * style.size * (style.bold ? 0.68 : 0.6);
}

void Svg::text(Pixel at, std::string_view text, const TextStyle& style) {
    body_ += "<text" + attribute("x", at.x) + attribute("y", at.y) + attribute("font-size", style.size) +
             " text-anchor=\"" + std::string(style.anchor) + (style.bold ? R"(" font-weight="bold">)" : "\">") +
             xml_text(text) + "</text>\n";
}

void Svg::line(std::span<const Pixel> points, std::string_view style) {
    body_ += "<polyline points=\"";
    for (const Pixel& point : points) {
        body_.append(&point == points.data() ? "" : " ").append(fixed(point.x, 1) + "," + fixed(point.y, 1));
    }
    body_.append("\" ").append(style).append("/>\n");
}

void Svg::line(Pixel from, Pixel to, std::string_view style) {
    line(std::array{from, to}, style);
}

void Svg::box(Pixel corner, Pixel opposite, std::string_view style, double rounding) {
    body_ += "<rect" + box_attributes(corner, opposite) + (rounding > 0 ? attribute("rx", rounding) : "") + " " +
             std::string(style) + "/>\n";
}

std::string Svg::stroke_of(std::string_view move) {
    if (std::ranges::find(moves_, move) == moves_.end()) {
        moves_.push_back(move);
    }
    return R"(fill="none" stroke-width="2" stroke=")" + color_of(move) + "\"";
}

void Svg::path(std::span<const MovePixel> points) {
    std::vector<Pixel> stretch;
    for (std::size_t i = 0; i < points.size(); ++i) {
        stretch.push_back(points[i].at);
        if (i + 1 == points.size() || points[i + 1].move != points[i].move) {
            // Twice, so that a single point shows as a dot.
            stretch.resize(std::max<std::size_t>(stretch.size(), 2), points[i].at);
            line(stretch, stroke_of(points[i].move));
            stretch = {points[i].at};
        }
    }
}

void Svg::begin_window(Pixel corner, Pixel opposite) {
    const std::string name = "window" + std::to_string(body_.size());
    body_ += "<clipPath id=\"" + name + "\"><rect" + box_attributes(corner, opposite) +
             "/></clipPath>\n<g clip-path=\"url(#" + name + ")\">\n";
}

void Svg::end_window() {
    body_ += "</g>\n";
}

double Svg::legend(Pixel at, double right) {
    constexpr double swatch = 18;
    constexpr double legend_line = 18;
    const double left = at.x;
    for (const std::string_view move : std::vector(moves_)) {
        const double width = 2 * swatch + width_of(move);
        if (at.x + width > right && at.x > left) {
            at = {left, at.y + legend_line};
        }
        line({at.x, at.y - 4}, {at.x + swatch, at.y - 4}, stroke_of(move));
        text({at.x + swatch + 5, at.y}, move);
        at.x += width;
    }
    return at.y;
}

std::string Svg::finish(std::string_view title, Pixel size) const {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"" +
           attribute("width", size.x) + attribute("height", size.y) + " viewBox=\"0 0 " + fixed(size.x, 1) + " " +
           fixed(size.y, 1) +
           R"(" font-family="sans-serif" fill="#222" stroke-linecap="round" stroke-linejoin="round">)" + "\n<title>" +
           xml_text(title) + "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n" + body_ + "</svg>\n";
}

} // namespace gambol::app
