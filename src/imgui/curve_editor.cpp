#include "imgui/curve_editor.hpp"

#include "imgui/widgets.hpp"
#include "io/toml/value_text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gambol::widgets {
namespace {

using Extent = CurveEditor::Extent;

/// With room on every side to drag a point into.
Extent extent_of(std::initializer_list<std::span<const Curve::Point>> curves) {
    Extent extent{Vec2(std::numeric_limits<float>::max()), Vec2(std::numeric_limits<float>::lowest())};
    for (const std::span<const Curve::Point> points : curves) {
        for (const Curve::Point& point : points) {
            extent = {glm::min(extent.low, Vec2(point.x, point.y)), glm::max(extent.high, Vec2(point.x, point.y))};
        }
    }
    for (int axis = 0; axis < 2; ++axis) {
        const float span = extent.high[axis] - extent.low[axis];
        // A level curve gives no hint of its scale.
        const float room = span > 0 ? 0.2F * span : std::max(std::abs(extent.low[axis]), axis == 0 ? 50.0F : 1.0F);
        extent.low[axis] -= room;
        extent.high[axis] += room;
    }
    return extent;
}

/// An extent, laid over the last item.
struct Graph {
    Extent extent;
    Vec2 corner{ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y};
    Vec2 size{ImGui::GetItemRectSize().x, -ImGui::GetItemRectSize().y};

    [[nodiscard]] ImVec2 on_screen(const Vec2& point) const {
        const Vec2 place = corner + (point - extent.low) / (extent.high - extent.low) * size;
        return {place.x, place.y};
    }

    /// In round numbers, about a pixel apart.
    [[nodiscard]] Vec2 mouse() const {
        const Vec2 span = extent.high - extent.low;
        Vec2 point = extent.low + (Vec2(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - corner) / size * span;
        for (int axis = 0; axis < 2; ++axis) {
            const double steps = std::pow(10.0, -std::round(std::log10(span[axis] / 200.0)));
            point[axis] = static_cast<float>(std::round(point[axis] * steps) / steps + 0.0);
        }
        return point;
    }

    void draw(const Curve& curve, ImU32 color) const {
        constexpr int pieces = 64;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (int piece = 0; piece <= pieces; ++piece) {
            const float x = glm::mix(extent.low.x, extent.high.x, static_cast<float>(piece) / pieces);
            list.PathLineTo(on_screen({x, curve(x)}));
        }
        list.PathStroke(color, ImDrawFlags_None, ems(0.12F));
    }

    void draw_grid(int axis) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const double rough = (extent.high[axis] - extent.low[axis]) / 5.0;
        const double power = std::pow(10.0, std::floor(std::log10(rough)));
        const double step = power * (rough / power > 5 ? 10 : rough / power > 2 ? 5 : 2);
        const double first = std::ceil(extent.low[axis] / step);
        for (int line = 0; line < 8 && (first + line) * step < extent.high[axis]; ++line) {
            Vec2 from = extent.low;
            Vec2 to = extent.high;
            from[axis] = to[axis] = static_cast<float>((first + line) * step + 0.0);
            list.AddLine(on_screen(from), on_screen(to), ImGui::GetColorU32(ImGuiCol_Text, 0.12F));
            list.AddText(nullptr, ems(0.8F), {on_screen(from).x + ems(0.2F), on_screen(from).y - ems(0.9F)},
                         ImGui::GetColorU32(ImGuiCol_TextDisabled), io::toml_number(from[axis]).c_str());
        }
    }
};

/// The index of the point under the mouse, or the count of points.
std::size_t point_under_mouse(const Graph& graph, std::span<const Curve::Point> points) {
    const auto distance = [&](const Curve::Point& point) {
        const ImVec2 place = graph.on_screen({point.x, point.y});
        return std::hypot(place.x - ImGui::GetMousePos().x, place.y - ImGui::GetMousePos().y);
    };
    const auto nearest = std::ranges::min_element(points, {}, distance);
    return distance(*nearest) < ems(0.8F) ? nearest - points.begin() : points.size();
}

} // namespace

bool curve_button(const Curve& curve, bool is_changed) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    const bool pressed = ImGui::Button("##curve", {ImGui::CalcItemWidth(), 0});
    ImGui::PopStyleColor();
    Graph{extent_of({curve.points()})}.draw(curve, is_changed ? ImGui::GetColorU32(changed_color)
                                                              : ImGui::GetColorU32(ImGuiCol_Text));
    return pressed;
}

void CurveEditor::move_selected(const Parameter& parameter, Points& points, const Vec2& to) const {
    constexpr float largest = 1e30F;
    const float least = selected_ > 0 ? points[selected_ - 1].x : -largest;
    const float most = selected_ + 1 < points.size() ? points[selected_ + 1].x : largest;
    points[selected_] = {to.x > least && to.x < most ? to.x : points[selected_].x,
                         std::clamp(to.y, parameter.range.min, parameter.range.max)};
}

void CurveEditor::show_graph(const Parameter& parameter, Points& points, const Curve& parent) {
    ImGui::InvisibleButton("graph", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), ems(9)});
    dragging_ = dragging_ && ImGui::IsItemActive();
    extent_ = dragging_ ? extent_ : extent_of({points, parent.points()});
    const Graph graph{extent_};
    const std::size_t near = ImGui::IsItemHovered() ? point_under_mouse(graph, points) : points.size();
    const Vec2 mouse = graph.mouse();
    if (near < points.size() && ImGui::IsItemClicked()) {
        selected_ = near;
        dragging_ = true;
    } else if (near < points.size() && points.size() > 1 && ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(near));
    } else if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
               points.size() < Curve::max_points) {
        const auto place = std::ranges::lower_bound(points, mouse.x, {}, &Curve::Point::x);
        selected_ = place - points.begin();
        if (place == points.end() || place->x != mouse.x) {
            points.insert(place, {mouse.x, 0});
        }
        move_selected(parameter, points, mouse);
        dragging_ = true;
    } else if (dragging_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        move_selected(parameter, points, mouse);
    }
    selected_ = std::min(selected_, points.size() - 1);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg),
                       ImGui::GetStyle().FrameRounding);
    list.PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
    graph.draw_grid(0);
    graph.draw_grid(1);
    graph.draw(parent, ImGui::GetColorU32(ImGuiCol_Text, 0.35F));
    graph.draw(Curve(std::span<const Curve::Point>(points)), ImGui::GetColorU32(changed_color));
    for (std::size_t index = 0; index < points.size(); ++index) {
        list.AddCircleFilled(graph.on_screen({points[index].x, points[index].y}), ems(index == near ? 0.4F : 0.3F),
                             index == selected_ ? ImGui::GetColorU32(ImGuiCol_Text)
                                                : ImGui::GetColorU32(changed_color));
    }
    list.PopClipRect();
}

void CurveEditor::show_fields(const Parameter& parameter, Points& points) {
    Vec2 point = typed_.value_or(Vec2(points[selected_].x, points[selected_].y));
    ImGui::SetNextItemWidth(ems(9));
    if (ImGui::InputFloat2("##point", &point.x, "%g")) {
        typed_ = point;
    }
    if (typed_ && !ImGui::IsItemActive()) {
        move_selected(parameter, points, *typed_);
        typed_.reset();
    }
    ImGui::SameLine();
    ImGui::PushTextWrapPos();
    dim_text(parameter.unit);
    dim_text("Drag a point. Double-click to add one, and right-click to remove it.");
    ImGui::PopTextWrapPos();
}

std::optional<Curve> CurveEditor::show(const Parameter& parameter, const Curve& curve, const Curve& parent) {
    Points points(curve.points().begin(), curve.points().end());
    // The fields first finish what was typed for the point that was selected.
    const std::size_t typed_for = selected_;
    const bool was_typing = typed_.has_value();
    show_graph(parameter, points, parent);
    selected_ = was_typing ? std::min(typed_for, points.size() - 1) : selected_;
    dragging_ = dragging_ && !was_typing;
    show_fields(parameter, points);
    const Curve edited{std::span<const Curve::Point>(points)};
    return edited != curve ? std::optional(edited) : std::nullopt;
}

} // namespace gambol::widgets
