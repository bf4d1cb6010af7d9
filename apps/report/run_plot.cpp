#include "report/run_plot.hpp"

#include "report/svg.hpp"
#include "stage/expectations.hpp"

#include <algorithm>
#include <functional>

namespace gambol::app {
namespace {

using Sample = RunPlot::Sample;
using Point = glm::dvec2;

constexpr double sheet_width = 1100;
constexpr double left_margin = 70;
constexpr double right_margin = 30;
constexpr double chart_width = sheet_width - left_margin - right_margin;

struct Extent {
    Point min;
    Point max;

    [[nodiscard]] Point size() const { return max - min; }
};

Extent extent_of(std::span<const Sample> samples, const std::function<Point(const Sample&)>& point_of) {
    Extent extent{point_of(samples.front()), point_of(samples.front())};
    for (const Sample& sample : samples) {
        extent = {glm::min(extent.min, point_of(sample)), glm::max(extent.max, point_of(sample))};
    }
    return extent;
}

/// A framed pair of axes across the sheet.
struct Chart {
    double top = 0;
    double height = 0;
    Extent shown{};
    bool downward = false; ///< Its second axis grows down the sheet.

    [[nodiscard]] Pixel at(const Point& point) const {
        const Point share = (point - shown.min) / shown.size();
        return {left_margin + share.x * chart_width, top + (downward ? share.y : 1 - share.y) * height};
    }

    void draw_axes(Svg& svg, const std::string& title, const std::string& across) const {
        constexpr double least_spacing = 45; // Pixels.
        const Point step(round_step(shown.size().x / chart_width * least_spacing * 1.3),
                         round_step(shown.size().y / height * least_spacing * 0.7));
        const Point first = glm::ceil(shown.min / step);
        for (int i = 0; (first.x + i) * step.x <= shown.max.x && i < chart_width; ++i) {
            const double x = at((first + Point(i)) * step).x;
            svg.line({x, top}, {x, top + height}, Svg::grid);
            svg.text({x, top + height + 15}, rounded((first.x + i) * step.x), {.size = 11, .anchor = "middle"});
        }
        for (int i = 0; (first.y + i) * step.y <= shown.max.y && i < height; ++i) {
            const double y = at((first + Point(i)) * step).y;
            svg.line({left_margin, y}, {left_margin + chart_width, y}, Svg::grid);
            svg.text({left_margin - 6, y + 4}, rounded((first.y + i) * step.y), {.size = 11, .anchor = "end"});
        }
        svg.box({left_margin, top}, {left_margin + chart_width, top + height}, Svg::ink);
        svg.text({left_margin, top - 8}, title, {.size = 13, .bold = true});
        svg.text({left_margin + chart_width, top + height + 31}, across, {.anchor = "end"});
    }

    void draw_path(Svg& svg, std::span<const Sample> samples,
                   const std::function<Point(const Sample&)>& point_of) const {
        std::vector<MovePixel> path;
        path.reserve(samples.size());
        for (const Sample& sample : samples) {
            path.push_back({at(point_of(sample)), sample.move});
        }
        svg.path(path);
    }
};

/// The level as it looks along one axis of the spawn's frame.
struct Projection {
    DQuat to_frame;
    int across;
    int upright;

    [[nodiscard]] Point of(const DVec3& in_frame) const { return {in_frame[across], in_frame[upright]}; }
};

void draw_body(Svg& svg, const Chart& chart, const Projection& view, const LevelBody& body) {
    const auto place = [&](const Vec3& offset) {
        return view.of(view.to_frame * (body.position + DVec3(body.rotation * offset)));
    };
    if (const auto* sphere = std::get_if<SphereShape>(&body.shape)) {
        const Pixel corner = chart.at(place(Vec3(0)) - Point(sphere->radius));
        const Pixel opposite = chart.at(place(Vec3(0)) + Point(sphere->radius));
        svg.box(corner, opposite, Svg::scenery, (opposite.x - corner.x) / 2);
    } else if (const auto* box = std::get_if<BoxShape>(&body.shape)) {
        for (int face = 0; face < 6; ++face) {
            std::vector<Pixel> outline;
            for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1)}) {
                Vec3 offset(face < 3 ? 1 : -1);
                offset[(face + 1) % 3] = corner.x;
                offset[(face + 2) % 3] = corner.y;
                outline.push_back(chart.at(place(offset * box->size / 2.0F)));
            }
            svg.line(outline, Svg::scenery);
        }
    }
}

/// Draws the path with a metre as long on both axes. Returns the chart's height.
double draw_view(Svg& svg, double top, const Projection& view, std::span<const Sample> samples,
                 std::span<const LevelBody* const> bodies, const std::string& title, const std::string& across) {
    constexpr double least_height = 130;
    constexpr double most_height = 480;
    constexpr double room = 1; // Metres.
    const auto point_of = [&](const Sample& sample) { return view.of(sample.position); };
    const Extent path = extent_of(samples, point_of);
    const Point needed = path.size() * 1.06 + 2 * room;
    const double scale = std::min(chart_width / needed.x, most_height / needed.y);
    const double height = std::max(needed.y * scale, least_height);
    const Point middle = (path.min + path.max) / 2.0;
    const Point half = Point(chart_width, height) / scale / 2.0;
    // From above, +Z points down the sheet, unless it runs across it and +X points up.
    const Chart chart{top, height, {middle - half, middle + half}, view.upright == 2};

    svg.begin_window({left_margin, top}, {left_margin + chart_width, top + height});
    for (const LevelBody* body : bodies) {
        draw_body(svg, chart, view, *body);
    }
    svg.end_window();
    chart.draw_axes(svg, title, across);
    chart.draw_path(svg, samples, point_of);
    const Pixel start = chart.at(point_of(samples.front()));
    constexpr double ring = 5;
    svg.box({start.x - ring, start.y - ring}, {start.x + ring, start.y + ring}, Svg::ink, ring);
    return height;
}

/// Large bodies first, so that a floor does not hide what stands on it.
std::vector<const LevelBody*> still_bodies(const Level& level, const std::set<BodyId>& ids) {
    std::vector<const LevelBody*> bodies;
    for (const BodyId id : ids) {
        if (id < level.bodies.size() && !level.bodies[id].moves()) {
            bodies.push_back(&level.bodies[id]);
        }
    }
    std::ranges::stable_sort(bodies, std::greater(), [](const LevelBody* body) {
        const auto* box = std::get_if<BoxShape>(&body->shape);
        const auto* sphere = std::get_if<SphereShape>(&body->shape);
        return box != nullptr ? glm::length(box->size) : sphere != nullptr ? 2 * sphere->radius : 0;
    });
    return bodies;
}

} // namespace

RunPlot::RunPlot(const Scenario& scenario) : scenario_(scenario) {}

void RunPlot::observe(const Frame& frame) {
    const State& state = frame.state;
    if (samples_.empty()) {
        to_frame_ = glm::conjugate(DQuat(state.frame));
    }
    touched_.insert(state.ground.body);
    touched_.insert(state.gripping() ? state.grip.body : no_body);
    for (const Contact& contact : frame.output.contacts) {
        touched_.insert(contact.body);
    }
    // A long run is thinned out, as no picture could show every tick.
    constexpr Tick most_samples = 20'000;
    const Tick last = scenario_.tick_at(scenario_.duration);
    const std::string_view move = scenario_.profile.move_name(state.move);
    const bool changed = !samples_.empty() && samples_.back().move != move && samples_.size() < 4 * most_samples;
    if (ticks_ % (last / most_samples + 1) == 0 || ticks_ == last || changed) {
        samples_.push_back({frame.time, to_frame_ * state.position, glm::length(state.velocity), move});
    }
    ++ticks_;
}

std::string RunPlot::svg(const std::string& title) const {
    constexpr double between_charts = 66;
    Svg svg;
    const std::string caption = title + ": " + scenario_.profile.name + " at " + rounded(scenario_.tick_rate) + " Hz";
    svg.text({left_margin, 34}, caption, {.size = 18, .bold = true});

    const Point ground =
        extent_of(samples_, [](const Sample& one) { return Point(one.position.x, one.position.z); }).size();
    const int along = ground.x >= ground.y ? 0 : 2;
    // Under other gravity the axes are not the world's.
    const std::string mark = to_frame_ == DQuat(1, 0, 0, 0) ? "" : "'";
    const auto axis = [&](int index) { return "xyz"[index] + mark + " (m)"; };
    const std::vector<const LevelBody*> bodies = still_bodies(scenario_.level, touched_);
    double y = 110;
    y += between_charts + draw_view(svg, y, {to_frame_, along, 2 - along}, samples_, bodies,
                                    "From above: " + axis(2 - along), axis(along));
    y += between_charts +
         draw_view(svg, y, {to_frame_, along, 1}, samples_, bodies, "From the side: " + axis(1), axis(along));

    const auto speed_of = [](const Sample& sample) { return Point(sample.time, sample.speed); };
    const Point most = extent_of(samples_, speed_of).max;
    const Chart speed{y, 200, {Point(0), glm::max(most * Point(1, 1.08), Point(0.1, 1))}};
    speed.draw_axes(svg, "Speed (m/s)", "time (s)");
    speed.draw_path(svg, samples_, speed_of);
    svg.legend({left_margin, 58}, sheet_width - right_margin);
    return svg.finish(caption, {sheet_width, y + speed.height + 50});
}

} // namespace gambol::app
