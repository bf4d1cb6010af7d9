#pragma once

#include "sandbox/authoring/clip_editor.hpp"
#include "sandbox/features/scenery.hpp"
#include "sandbox/platform/devices.hpp"
#include "sandbox/play.hpp"
#include "sandbox/ui/hud.hpp"
#include "sandbox/ui/notice.hpp"
#include "sandbox/workbench/workbench.hpp"

namespace gambol::app {

enum class Purpose { play, screenshot };

/// A session in a window. The caller keeps the time: each frame, `update`, `draw` and `present`.
class Sandbox {
public:
    Sandbox(const PlayOptions& options, Purpose purpose);
    /// With a scenario in place of the one that `options` names.
    Sandbox(std::optional<Scenario> scenario, const PlayOptions& options, Purpose purpose);

    /// Takes SDL's events and plays on for `frame_dt` seconds.
    void update(double frame_dt);
    void draw();
    void present();
    /// Draws the session as it is.
    [[nodiscard]] Image photograph();
    /// Draws the player from nearby; without a `portrait`, from where nothing is in the way.
    [[nodiscard]] Image photograph_player(const std::optional<Portrait>& portrait, const std::string& caption);
    void set_authoring(bool authoring);
    /// Opening it pauses the game, and closing it plays on.
    void set_workbench(bool open);

    /// Empty while it goes on.
    [[nodiscard]] std::optional<PlayEnd> end() const { return end_; }
    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] bool authoring() const { return authoring_; }
    [[nodiscard]] ClipEditor& clip_editor() { return clip_editor_; }
    [[nodiscard]] const Puppet& player() const { return figure_.puppet(); }
    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Window& window() const { return window_; }

private:
    void take_events();
    void take_actions();
    void take_workbench_actions();
    void set_paused(bool paused);
    void quit();
    [[nodiscard]] bool has_unsaved() const { return workbench_.has_unsaved() || clip_editor_.has_unsaved(); }
    /// Enters what is being typed in the workbench, before anything takes its panel away.
    void finish_typing();
    void make_level_features();
    void change_level(Scenario scenario);
    [[nodiscard]] GuiInput gui_input() const;
    void show_overlay() const;
    /// From a `view` other than the game's, the player does not fade. A `close_up` has no signs.
    void draw_scene(const std::optional<View>& view, bool close_up);

    // Files are read first, so that a mistake in one is told without a display and opens no window.
    Session session_;
    Wardrobe wardrobe_;
    Window window_;
    Devices devices_;
    Gui gui_;
    Renderer renderer_;
    Scenery scenery_;
    PlayerFigure figure_;
    ClipEditor clip_editor_;
    WriteFile write_file_;
    Notice notice_;
    Workbench workbench_;
    std::vector<std::unique_ptr<Feature>> features_;
    bool shows_overlay_;
    bool shows_card_ = true;
    bool shows_art_ = true;
    bool shows_marks_ = false;
    bool paused_ = false;
    bool frees_mouse_ = false; ///< For the workbench, while the game goes on.
    bool warned_of_unsaved_ = false;
    bool authoring_ = false;
    std::optional<PlayEnd> end_;
};

} // namespace gambol::app
