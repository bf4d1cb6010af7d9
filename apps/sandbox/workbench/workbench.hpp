#pragma once

#include "sandbox/session/session.hpp"

#include <memory>

namespace gambol::app {

class Notice;
class Renderer;
class Wardrobe;

/// The designer's panels. Open or not, it reloads the files that are saved elsewhere.
class Workbench {
public:
    /// `change_level` puts another level in the session, and in all that shows it.
    Workbench(Session& session, Renderer& renderer, Wardrobe& wardrobe, Notice& notice, const std::string& bindings,
              std::function<void(Scenario)> change_level);
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;
    ~Workbench();

    [[nodiscard]] bool is_open() const;
    void set_open(bool open);
    [[nodiscard]] bool has_unsaved() const;
    [[nodiscard]] std::string unsaved_names() const;
    /// Of the game: 1, or less in slow motion.
    [[nodiscard]] double speed() const;
    /// Unless it is null, this must be given the devices' events in place of the game.
    [[nodiscard]] InputMapper* listener();

    /// Returns whether one of its actions asks for it to be open and the game paused.
    bool take_actions();
    void update(double frame_dt, bool paused);

    // These three are for an ImGui frame, in this order.

    /// Returns whether the game is now to be paused.
    bool show(bool paused);
    /// In place of the game's.
    [[nodiscard]] std::optional<View> view() const;
    void add_to(Scene& scene) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace gambol::app
