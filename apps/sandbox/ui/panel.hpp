#pragma once

#include "imgui/widgets.hpp"

#include <gambol/math/vector.hpp>

// What the ImGui panels share.
namespace gambol::app {

inline constexpr float large_text_size = 38;

inline constexpr ImGuiWindowFlags fixed_panel = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                                                ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;
inline constexpr ImGuiWindowFlags passive_panel =
    fixed_panel | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;

inline ImVec2 to_imgui(const Vec2& point) {
    return {point.x, point.y};
}

inline ImVec4 to_imgui(const Vec3& color, float alpha = 1) {
    return {color.x, color.y, color.z, alpha};
}

using widgets::ems;
using widgets::spoken;

/// `anchor` runs from 0 to 1 across and down the part of the window that the workbench leaves free.
inline void begin_panel(const char* name, const Vec2& anchor, ImGuiWindowFlags flags) {
    const ImVec2 size = ImGui::GetMainViewport()->WorkSize;
    const ImVec2 corner = ImGui::GetMainViewport()->WorkPos;
    const float margin = ems(1);
    const Vec2 position = Vec2{corner.x, corner.y} + margin + anchor * (Vec2{size.x, size.y} - 2 * margin);
    ImGui::SetNextWindowPos({position.x, position.y}, ImGuiCond_Always, {anchor.x, anchor.y});
    ImGui::Begin(name, nullptr, flags);
}

/// Text that wraps, in a panel of its own.
inline void show_message(const char* name, const Vec2& anchor, const std::string& text, const ImVec4& color) {
    ImGui::SetNextWindowBgAlpha(0.97F);
    begin_panel(name, anchor, passive_panel);
    ImGui::PushTextWrapPos(std::min(ImGui::GetMainViewport()->WorkSize.x - ems(3), ems(40)));
    widgets::text(text, color);
    ImGui::PopTextWrapPos();
    ImGui::End();
}

} // namespace gambol::app
