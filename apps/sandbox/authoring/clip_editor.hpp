#pragma once

#include "sandbox/authoring/take.hpp"
#include "sandbox/features/player_figure.hpp"
#include "sandbox/play.hpp"
#include "sandbox/portrait.hpp"

#include <set>

namespace gambol::app {

/// The authoring mode: poses the player's controls, sets keys, and saves a clip. It keeps its keys between visits.
class ClipEditor {
public:
    ClipEditor(const Session& session, PlayerFigure& figure, Wardrobe& wardrobe, WriteFile write);

    /// Starts from the pose that the player is in.
    void enter();
    /// Hands the character back to its animator.
    void leave();
    void update(float frame_dt);
    [[nodiscard]] View view() const;
    /// Call it during an ImGui frame. Returns whether to stay.
    bool show();

    [[nodiscard]] Take& take() { return *takes_.at(current_); }
    [[nodiscard]] bool has_unsaved() const;

private:
    void show_handles();
    void drag_handle(const Lens& lens, const Vec2& pivot);
    void show_control();
    void show_timeline();
    void show_saving();
    void save();

    const Session& session_;
    PlayerFigure& figure_;
    Wardrobe& wardrobe_;
    WriteFile write_;
    std::map<std::string, std::optional<Take>> takes_; ///< By model, so that a change of profile loses no work.
    std::string current_;
    Costume saved_; ///< The character with the last clip that was saved.

    Portrait camera_;
    std::size_t selected_ = 0;
    bool dragging_ = false;
    std::optional<float> playing_; ///< Seconds into the preview.
    std::array<char, 256> path_{"my_clip"};
    std::string use_ = "idle";
    animation::Timing timing_ = animation::Timing::loop;
    std::set<std::string> may_replace_;
    std::string message_;
};

} // namespace gambol::app
