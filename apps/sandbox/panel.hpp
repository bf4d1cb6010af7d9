#pragma once

#include <gambol/math/vector.hpp>

#include <imgui.h>

// What the ImGui panels share.
namespace gambol::app {

inline constexpr float large_text_size = 38;

inline constexpr ImGuiWindowFlags fixed_panel = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                                                ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;
inline constexpr ImGuiWindowFlags passive_panel =
    fixed_panel | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;

inline ImVec4 to_imgui(const Vec3& color, float alpha = 1) {
    return {color.x, color.y, color.z, alpha};
}

/// A length in heights of the text.
inline float ems(float count) {
    return count * ImGui::GetFontSize();
}

/// `anchor` runs from 0 to 1 across and down the window.
inline void begin_panel(const char* name, const Vec2& anchor, ImGuiWindowFlags flags) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float margin = ems(1);
    const Vec2 position = margin + anchor * (Vec2{size.x, size.y} - 2 * margin);
    ImGui::SetNextWindowPos({position.x, position.y}, ImGuiCond_Always, {anchor.x, anchor.y});
    ImGui::Begin(name, nullptr, flags);
}

} // namespace gambol::app
