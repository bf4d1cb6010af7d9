#include "imgui/edit_history.hpp"

#include "io/profile/profile_sources.hpp"

#include <algorithm>
#include <utility>

namespace gambol::widgets {

Status EditHistory::make(std::span<const io::Setting> settings, Profile& profile, Step& back) {
    Profile changed = profile;
    Status status = io::apply(settings, changed);
    if (status.ok() && options_.check) {
        status = options_.check(profile, changed);
    }
    if (status.ok() && changed.body_plan() == profile.body_plan()) {
        status = io::fit_body(profile, changed);
    }
    if (!status.ok()) {
        return status;
    }
    const std::vector<Conflict> known = profile.conflicts();
    for (const Conflict& conflict : changed.conflicts()) {
        if (std::ranges::find(known, conflict.message, &Conflict::message) == known.end()) {
            return {conflict.message};
        }
    }
    back = io::differences(changed, profile);
    if (!back.empty()) {
        profile = std::move(changed);
        ++revision_;
    }
    return {};
}

Status EditHistory::change(std::span<const io::Setting> settings, Profile& profile) {
    Step back;
    Status status = make(settings, profile, back);
    if (back.empty()) {
        return status;
    }
    if (!std::exchange(step_is_open_, true)) {
        done_.emplace_back();
    }
    // The step's oldest value for each key is the one to go back to.
    Step& step = done_.back();
    std::erase_if(back, [&](const io::Setting& setting) {
        return std::ranges::find(step, setting.path(), &io::Setting::path) != step.end();
    });
    step.insert(step.begin(), back.begin(), back.end());
    undone_.clear();
    return status;
}

Status EditHistory::take_back(std::vector<Step>& from, std::vector<Step>& to, Profile& profile) {
    end_step();
    if (from.empty()) {
        return {};
    }
    Step back;
    Status status = make(from.back(), profile, back);
    if (status.ok()) {
        from.pop_back();
        to.push_back(std::move(back));
    }
    return status;
}

} // namespace gambol::widgets
