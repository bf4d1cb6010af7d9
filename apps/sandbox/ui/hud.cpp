#include "sandbox/ui/hud.hpp"

#include "sandbox/render/palette.hpp"
#include "sandbox/ui/controls_card.hpp"
#include "sandbox/ui/panel.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#include <implot.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>

namespace gambol::app {
namespace {

/// In the window's own units, when it is `plain_height` high.
constexpr float text_size = 16;
constexpr float plain_height = 720;

/// Panels shrink with a small window, and grow more slowly than a large one.
ImGuiStyle style_for(float window_height) {
    constexpr float smallest_scale = 0.65F;
    const float share = window_height / plain_height;
    const float scale = std::max(std::min(share, std::sqrt(share)), smallest_scale);
    ImGuiStyle style;
    style.FontSizeBase = text_size;
    style.WindowRounding = 10;
    style.FrameRounding = 6;
    style.PopupRounding = 6;
    style.WindowBorderSize = 0;
    style.WindowPadding = {14, 12};
    style.FramePadding = {10, 6};
    style.CellPadding = {8, 1.5F};
    style.Colors[ImGuiCol_WindowBg] = to_imgui(palette::board * 0.7F, 0.82F);
    style.Colors[ImGuiCol_PopupBg] = to_imgui(palette::board);
    style.Colors[ImGuiCol_TextDisabled] = {0.70F, 0.78F, 0.90F, 1};
    style.Colors[ImGuiCol_CheckMark] = to_imgui(palette::claimed_checkpoint);
    style.Colors[ImGuiCol_ScrollbarBg] = {};
    style.Colors[ImGuiCol_ScrollbarGrab] = {0.70F, 0.78F, 0.90F, 0.35F};
    style.Colors[ImGuiCol_Separator] = {0.70F, 0.78F, 0.90F, 0.25F};
    style.ScaleAllSizes(scale);
    style.FontScaleMain = scale;
    return style;
}

/// The move, and the layers that act on it, such as "walk + sprint".
std::string activity(const Profile& profile, const State& state) {
    std::string text = spoken(profile.move_name(state.move));
    for (const Name& ability : profile.abilities()) {
        if ((state.layers & profile.mask(ability)) != 0) {
            text += " + " + spoken(ability.text);
        }
    }
    return text;
}

void show_fact(const char* label, const std::string& value) {
    ImGui::TextDisabled("%s", label);
    ImGui::SameLine(ems(6.5F));
    ImGui::TextUnformatted(value.c_str());
}

void show_rows(const std::vector<CardRow>& rows, bool with_gamepad) {
    for (const CardRow& row : rows) {
        ImGui::TableNextColumn();
        ImGui::TextDisabled("%s", row.label.c_str());
        ImGui::TableNextColumn();
        ImGui::TextUnformatted(row.keys.c_str());
        if (with_gamepad) {
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(row.gamepad.c_str());
        }
    }
}

/// ImGui hides whatever follows "##" in a label, and names come from users' files.
std::string as_label(std::string name) {
    for (std::size_t at = name.find("##"); at != std::string::npos; at = name.find("##", at)) {
        name.insert(at + 1, " ");
    }
    return name;
}

template <class Items, class NameOf> std::vector<std::string> names_of(const Items& items, NameOf name_of) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) {
        names.push_back(std::invoke(name_of, item));
    }
    return names;
}

void show_legend() {
    for (const auto& [color, meaning] : {std::pair{palette::walkable, "walkable"},
                                         {palette::too_steep, "too steep"},
                                         {palette::moving, "moving"},
                                         {palette::dynamic, "pushable"},
                                         {palette::ladder, "ladder"},
                                         {palette::ice, "ice"}}) {
        ImGui::TableNextColumn();
        ImGui::TextColored(to_imgui(color), "%s", meaning);
    }
}

} // namespace

Gui::Gui(const Window& window) {
    ImGui::CreateContext();
    ImPlot::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    // The installed font, or the one that the build found. Without either, ImGui's own serves.
    const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetBasePath(), SDL_free);
    const std::string installed = folder ? std::string(folder.get()) + "../share/gambol/sandbox.ttf" : "";
    for (const char* font : {installed.c_str(), GAMBOL_SANDBOX_FONT}) {
        if (std::error_code ignored; std::filesystem::is_regular_file(font, ignored)) {
            ImFontConfig config;
            config.OversampleH = 1;
            io.Fonts->AddFontFromFileTTF(font, text_size, &config);
            break;
        }
    }
    ImGui_ImplSDL2_InitForOpenGL(window.handle(), window.context());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImPlot::DestroyContext();
    ImGui::DestroyContext();
}

void Gui::handle(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
}

void Gui::begin_frame(GuiInput input) {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags = input == GuiInput::all ? ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad
                     : input == GuiInput::pointer ? ImGuiConfigFlags_None
                                                  : ImGuiConfigFlags_NoMouse | ImGuiConfigFlags_NoMouseCursorChange;
    // Spreading events over frames keeps a quick click whole, but would let a player's keys pile up.
    io.ConfigInputTrickleEventQueue = input != GuiInput::none;
    io.ConfigNavCursorVisibleAlways = input == GuiInput::all;
    io.ConfigDragClickToInputText = input == GuiInput::pointer;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::GetStyle() = style_for(io.DisplaySize.y);
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

std::optional<std::size_t> pick(const char* label, const std::vector<std::string>& names,
                                std::optional<std::size_t> current) {
    std::optional<std::size_t> picked;
    ImGui::SetNextItemWidth(ems(11));
    if (!names.empty() &&
        ImGui::BeginCombo(label, current ? as_label(names[*current]).c_str() : "", ImGuiComboFlags_HeightLarge)) {
        for (std::size_t index = 0; index < names.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            if (ImGui::Selectable(as_label(names[index]).c_str(), index == current)) {
                picked = index;
            }
            if (index == current) {
                ImGui::SetItemDefaultFocus();
            }
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    return picked;
}

void show_caption(const std::string& text) {
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    const float size = std::max(ImGui::GetIO().DisplaySize.y / 13, 13.0F);
    const ImVec2 extent = ImGui::GetFont()->CalcTextSizeA(size, FLT_MAX, 0, text.c_str());
    list.AddRectFilled({0, 0}, {extent.x + size, 1.4F * size}, ImGui::GetColorU32(ImGuiCol_WindowBg));
    list.AddText(nullptr, size, {size / 2, 0.2F * size}, IM_COL32_WHITE, text.c_str());
    list.AddRect({0, 0}, ImGui::GetIO().DisplaySize, IM_COL32_WHITE);
}

void show_status(const Session& session) {
    const State& state = session.drawn_state();
    begin_panel("status", {0, 1}, passive_panel);
    ImGui::PushFont(nullptr, large_text_size);
    ImGui::Text("%.1f m/s", static_cast<double>(glm::length(state.velocity)));
    ImGui::PopFont();
    ImGui::TextColored(to_imgui(palette::claimed_checkpoint), "%s", activity(session.profile(), state).c_str());
    ImGui::Dummy({ems(13), 0});
    show_fact("Profile", session.profile().name);
    show_fact("Camera", spoken(camera_kind_names[static_cast<std::size_t>(session.camera_kind())]));
    if (const std::optional<std::size_t> checkpoint = session.checkpoint()) {
        show_fact("Checkpoint", session.level().checkpoints[*checkpoint].name);
    }
    if (session.is_watched() && session.duration() > 0) {
        ImGui::PushStyleColor(ImGuiCol_PlotHistogram, to_imgui(palette::claimed_checkpoint));
        ImGui::ProgressBar(static_cast<float>(session.time() / session.duration()), {ems(13), 4}, "");
        ImGui::PopStyleColor();
    }
    ImGui::End();
}

void show_controls(const Session& session, const std::string& gamepad_name) {
    const bool with_gamepad = !gamepad_name.empty();
    begin_panel("controls", {1, 1}, passive_panel);
    if (ImGui::BeginTable("rows", with_gamepad ? 3 : 2)) {
        const bool scripted = session.is_watched() && session.duration() > 0;
        if (!scripted) {
            show_rows(move_rows(session.bindings(), session.profile(), session.camera_kind()), with_gamepad);
            ImGui::TableNextRow(0, ems(0.5F));
            ImGui::TableNextRow();
        }
        show_rows(sandbox_rows(session.bindings(), scripted, session.online(), !session.level().art.empty()),
                  with_gamepad);
        ImGui::EndTable();
    }
    if (with_gamepad) {
        ImGui::TextColored(to_imgui(palette::claimed_checkpoint), "%s", gamepad_name.c_str());
    }
    ImGui::End();
}

MenuChoice show_pause_menu(Session& session) {
    MenuChoice choice = MenuChoice::none;
    const ImVec2 button{ems(17), 0};
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, IM_COL32(10, 20, 40, 90));
    begin_panel("pause", {0.5F, 0.4F}, fixed_panel);
    ImGui::PushFont(nullptr, large_text_size);
    ImGui::TextUnformatted("Paused");
    ImGui::PopFont();
    if (ImGui::Button("Resume", button)) {
        choice = MenuChoice::resume;
    }
    ImGui::SetItemDefaultFocus();
    if (ImGui::Button("Restart the level", button)) {
        session.restart();
        choice = MenuChoice::resume;
    }

    if (const auto kind =
            pick("Camera", names_of(camera_kind_names, spoken), static_cast<std::size_t>(session.camera_kind()))) {
        session.choose_camera(static_cast<CameraKind>(*kind));
    }
    if (session.mode() == Mode::play) {
        if (const auto index = pick("Profile", names_of(session.profiles(), &Profile::name), session.profile_index())) {
            session.choose_profile(*index);
        }
    }
    if (!session.is_watched()) {
        if (const auto index =
                pick("Checkpoint", names_of(session.level().checkpoints, &Checkpoint::name), session.checkpoint())) {
            session.choose_checkpoint(*index);
        }
    }
    const ImVec2 half{(button.x - ImGui::GetStyle().ItemSpacing.x) / 2, 0};
    if (ImGui::Button("Quit", session.online() ? button : half)) {
        choice = MenuChoice::quit;
    }
    if (!session.online()) {
        ImGui::SameLine();
        if (ImGui::Button("Author a clip", half)) {
            choice = MenuChoice::author;
        }
        if (ImGui::Button("Tune in the workbench", button)) {
            choice = MenuChoice::workbench;
        }
    }
    ImGui::Spacing();
    if (ImGui::BeginTable("legend", 3)) {
        show_legend();
        ImGui::EndTable();
    }
    ImGui::End();
    return choice;
}

} // namespace gambol::app
