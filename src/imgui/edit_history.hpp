#pragma once

#include "io/profile/settings.hpp"

#include <gambol/imgui/tuning_panel.hpp>

namespace gambol::widgets {

/// Changes a profile, and can undo that. A step holds only the values that it changed, so others may change meanwhile.
class EditHistory {
public:
    explicit EditHistory(TuningPanelOptions options) : options_(std::move(options)) {}

    /// All changes up to the next `end_step` are undone together.
    Status change(std::span<const io::Setting> settings, Profile& profile);
    void end_step() { step_is_open_ = false; }

    /// Rises with each change, undo and redo that altered a value.
    [[nodiscard]] std::size_t revision() const { return revision_; }
    [[nodiscard]] bool can_undo() const { return !done_.empty(); }
    [[nodiscard]] bool can_redo() const { return !undone_.empty(); }
    Status undo(Profile& profile) { return take_back(done_, undone_, profile); }
    Status redo(Profile& profile) { return take_back(undone_, done_, profile); }

private:
    /// The settings that take it back.
    using Step = std::vector<io::Setting>;

    Status make(std::span<const io::Setting> settings, Profile& profile, Step& back);
    Status take_back(std::vector<Step>& from, std::vector<Step>& to, Profile& profile);

    TuningPanelOptions options_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
    std::size_t revision_ = 0;
    bool step_is_open_ = false;
};

} // namespace gambol::widgets
