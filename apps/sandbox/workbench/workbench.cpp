#include "sandbox/workbench/workbench.hpp"

#include "io/files/text.hpp"
#include "sandbox/features/puppet.hpp"
#include "sandbox/session/recordings.hpp"
#include "sandbox/ui/hud.hpp"
#include "sandbox/workbench/controls_panel.hpp"
#include "sandbox/workbench/live_files.hpp"
#include "sandbox/workbench/moves_panel.hpp"
#include "sandbox/workbench/overlays.hpp"
#include "sandbox/workbench/save_bar.hpp"
#include "sandbox/workbench/side_view.hpp"
#include "sandbox/workbench/timeline.hpp"

namespace gambol::app {
namespace {

/// Denser than the game's panels, for as long as it lives.
struct CompactStyle {
    CompactStyle() {
        constexpr float widest_layout = 88; // Ems.
        const float scale = std::clamp(ImGui::GetIO().DisplaySize.x / ems(widest_layout), 0.6F, 0.9F);
        ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * scale);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ems(0.7F), ems(0.6F)});
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ems(0.5F), ems(0.25F)});
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ems(0.45F), ems(0.25F)});
        ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ems(0.25F), ems(0.12F)});
        ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, ems(0.3F));
        ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, ems(0.7F));
        ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
        background.w = 0.97F;
        ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
        ImGui::PushStyleColor(ImGuiCol_ModalWindowDimBg, IM_COL32(10, 20, 40, 140));
    }
    CompactStyle(const CompactStyle&) = delete;
    CompactStyle& operator=(const CompactStyle&) = delete;
    ~CompactStyle() {
        ImGui::PopStyleColor(2);
        ImGui::PopStyleVar(6);
        ImGui::PopFont();
    }
};

enum class Side : std::uint8_t { left, bottom, right, top };

/// Begins a window along one side of what is still free of the screen, and takes its room from that.
void begin_side(const char* name, Side side, float depth) {
    ImGuiViewport& screen = *ImGui::GetMainViewport();
    const int axis = side == Side::left || side == Side::right ? 0 : 1;
    const float gap = ems(0.25F);
    depth = std::min(depth, 0.45F * screen.WorkSize[axis]);
    ImVec2 corner = screen.WorkPos;
    ImVec2 size = screen.WorkSize;
    size[axis] = depth;
    screen.WorkSize[axis] -= depth;
    if (side == Side::left || side == Side::top) {
        screen.WorkPos[axis] += depth;
    } else {
        corner[axis] += screen.WorkSize[axis];
    }
    ImGui::SetNextWindowPos({corner.x + gap, corner.y + gap});
    ImGui::SetNextWindowSize({size.x - 2 * gap, size.y - 2 * gap});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
}

} // namespace

struct Workbench::Parts {
    Session& session;
    Renderer& renderer;
    Wardrobe& wardrobe;
    Notice& notice;
    LiveFiles files;
    Timeline timeline{session};
    ControlsPanel controls{session};
    SaveBar profile_bar{};
    SaveBar bindings_bar{};
    Overlays overlays{};
    SideView side_view{};
    bool uses_side_view = true;
    std::optional<Puppet> ghost{}; ///< On the path as it was played.
    bool is_open = false;

    void save_scenario() {
        notice.report([&] {
            if (files.profile() == nullptr) {
                throw FileError("Only a game on this machine can be saved as a scenario");
            }
            return save_stretch(session, files.level(), files.profile()->sources());
        });
    }

    void show_profiles() {
        std::vector<std::string> names;
        for (const Profile& profile : session.profiles()) {
            names.push_back(profile.name);
        }
        ImGui::BeginDisabled(session.is_watched());
        if (const std::optional<std::size_t> index = pick("##profile", names, session.profile_index())) {
            session.choose_profile(*index);
        }
        ImGui::EndDisabled();
    }

    void show_tuning(bool paused) {
        if (files.profile() == nullptr) {
            ImGui::TextWrapped("A replay plays as it was recorded, so it cannot be tuned.");
            return;
        }
        show_profiles();
        ProfileDocument& document = *files.profile();
        const std::size_t unsaved = document.unsaved();
        ImGui::SameLine();
        if (unsaved > 0) {
            widgets::text(std::to_string(unsaved) + " unsaved", widgets::changed_color);
        } else {
            widgets::dim_text(document.file().empty()
                                  ? "built in"
                                  : "extends " + io::utf8_of(document.sources().extends.path.stem()));
        }
        if (const auto path = profile_bar.show(document.file(), "my-" + document.profile().name, unsaved > 0)) {
            files.save_profile(*path);
        }
        ImGui::Separator();
        if (document.show() && files.pass_on() && paused) {
            session.simulate_again();
        }
    }

    void show_controls() {
        const BindingsDocument& document = files.bindings();
        if (const auto path = bindings_bar.show(document.file(), "my-keys", document.has_unsaved())) {
            files.save_bindings(*path);
        }
        controls.show();
    }

    void show_settings(bool paused) {
        if (ImGui::BeginTabBar("settings")) {
            if (ImGui::BeginTabItem("Tuning")) {
                show_tuning(paused);
                ImGui::EndTabItem();
            }
            if (ImGui::BeginTabItem("Controls")) {
                show_controls();
                ImGui::EndTabItem();
            }
            ImGui::EndTabBar();
        }
    }

    /// Returns whether the game is now to be paused.
    bool show_panels(bool paused) {
        const CompactStyle style;
        begin_side("settings", Side::left, ems(23));
        show_settings(paused);
        ImGui::End();

        begin_side("timeline", Side::bottom, ems(12));
        const Timeline::Wishes wishes = timeline.show(paused, files.profile() != nullptr);
        ImGui::End();
        if (wishes.saves_scenario) {
            save_scenario();
        }

        const Inspection inspection(session);
        begin_side("moves", Side::right, ems(22));
        show_moves(session, inspection);
        ImGui::End();

        begin_side("overlays", Side::top, ems(3.2F));
        overlays.show_switches();
        ImGui::Checkbox("Side view", &uses_side_view);
        ImGui::SetItemTooltip("While paused. Drag the picture to turn it, and turn the wheel to come closer");
        ImGui::End();

        side_view.take_mouse();
        overlays.draw(session, inspection, side_view.view(session));
        return wishes.paused;
    }

    void pose_ghost() {
        const std::shared_ptr<const State>& as_played = session.history().now().as_played;
        if (!as_played || !is_worth_a_ghost(*as_played, session.state())) {
            ghost.reset();
            return;
        }
        if (const Costume& costume = wardrobe.costume_for(session.profile()); !ghost || ghost->costume() != costume) {
            ghost.emplace(renderer, costume);
        }
        ghost->cut();
        ghost->after_frame(session.profile(), session.world(), *as_played, 0);
    }
};

Workbench::Workbench(Session& session, Renderer& renderer, Wardrobe& wardrobe, Notice& notice,
                     const std::string& bindings, std::function<void(Scenario)> change_level)
    : parts_(new Parts{
          session, renderer, wardrobe, notice, {session, wardrobe, notice, bindings, std::move(change_level)}}) {}

Workbench::~Workbench() = default;

bool Workbench::is_open() const {
    return parts_->is_open;
}

void Workbench::set_open(bool open) {
    parts_->is_open = open;
    if (!open) {
        parts_->timeline.reset_speed();
        parts_->controls.stop_listening();
    }
}

bool Workbench::has_unsaved() const {
    return parts_->files.has_unsaved();
}

std::string Workbench::unsaved_names() const {
    return parts_->files.unsaved_names();
}

double Workbench::speed() const {
    return parts_->timeline.speed();
}

InputMapper* Workbench::listener() {
    return parts_->controls.listener();
}

bool Workbench::take_actions() {
    Parts& parts = *parts_;
    InputMapper& input = parts.session.input();
    if (input.take_press("save_scenario")) {
        parts.save_scenario();
    }
    while (input.take_press("slow_motion")) {
        parts.is_open = true;
        parts.timeline.slow_down();
    }
    return parts.timeline.take_steps();
}

void Workbench::update(double frame_dt, bool paused) {
    Parts& parts = *parts_;
    const bool is_at_work = paused && parts.is_open;
    if (parts.files.update(frame_dt) && is_at_work) {
        parts.session.simulate_again();
    }
    parts.controls.update();
    parts.timeline.update(frame_dt, is_at_work);
    parts.side_view.update(parts.session, is_at_work && parts.uses_side_view, static_cast<float>(frame_dt));
}

bool Workbench::show(bool paused) {
    Parts& parts = *parts_;
    if (parts.is_open) {
        paused = parts.show_panels(paused);
        parts.pose_ghost();
    }
    if (const std::string errors = parts.files.errors(); !errors.empty()) {
        show_message("errors", {0.5F, 0}, errors + "\nThe last good values are in use.", widgets::error_color);
    }
    return paused;
}

std::optional<View> Workbench::view() const {
    return parts_->side_view.view(parts_->session);
}

void Workbench::add_to(Scene& scene) const {
    if (parts_->is_open && parts_->ghost) {
        scene.ghosts.push_back(parts_->ghost->model());
    }
}

} // namespace gambol::app
