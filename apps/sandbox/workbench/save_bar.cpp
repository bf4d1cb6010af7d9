#include "sandbox/workbench/save_bar.hpp"

#include "io/files/text.hpp"
#include "sandbox/session/unused_name.hpp"
#include "sandbox/ui/panel.hpp"

#include <imgui_internal.h>

#include <utility>

namespace gambol::app {

std::optional<std::string> SaveBar::show(const std::string& own, const std::string& suggestion, bool has_unsaved) {
    if (const std::string& offer = own.empty() ? suggestion : own; std::exchange(offered_, offer) != offer) {
        typed_ = own.empty() ? unused_name(suggestion, ".toml") : own;
    }
    const float button_width = ems(4.6F);
    ImGui::SetNextItemWidth(-button_width - ImGui::GetStyle().ItemSpacing.x);
    widgets::input_text("##path", "File", typed_, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_ElideLeft);
    bool asked = ImGui::IsItemDeactivated() &&
                 (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter));
    const std::string path = typed_ == own || io::fold_case(typed_).ends_with(".toml") ? typed_ : typed_ + ".toml";
    const bool is_asking = path == may_replace_;
    ImGui::SameLine();
    const bool is_lit = has_unsaved || is_asking;
    ImGui::PushStyleColor(ImGuiCol_Button, is_asking ? widgets::error_color
                                           : is_lit  ? widgets::changed_color
                                                     : ImGui::GetStyleColorVec4(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_Text,
                          is_lit ? ImVec4(0.07F, 0.11F, 0.20F, 1) : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    // The second half of a double click is no answer.
    const bool is_echo = is_asking && ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] > 1;
    asked = (ImGui::Button(is_asking ? "Replace?###save" : "Save###save", {button_width, 0}) && !is_echo) || asked;
    ImGui::PopStyleColor(2);
    ImGui::SetItemTooltip(is_asking ? "There is a file of this name already" : "Ctrl+S");
    asked = std::exchange(is_due_, false) || asked;
    if (ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_S, ImGuiInputFlags_RouteGlobal)) {
        // A value that is being typed is entered first, later in this frame.
        is_due_ = ImGui::IsAnyItemActive();
        asked = !is_due_;
        ImGui::ClearActiveID();
    }
    if (!asked || typed_.empty()) {
        return std::nullopt;
    }
    std::error_code ignored;
    const bool is_another =
        exists(io::path_of(path), ignored) && !equivalent(io::path_of(path), io::path_of(own), ignored);
    may_replace_ = is_another && !is_asking ? path : "";
    return may_replace_.empty() ? std::optional(path) : std::nullopt;
}

} // namespace gambol::app
