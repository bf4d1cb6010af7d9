#include <gambol/animation/table.hpp>

#include <algorithm>
#include <cmath>

namespace gambol::animation {
namespace {

std::string fault_of(const Row& row) {
    if (row.fade < 0 || row.rate <= 0 || !std::isfinite(row.fade + row.rate)) {
        return "its fade must be 0 or more, and its rate over 0";
    }
    if (!row.event.empty() && row.clips.empty()) {
        return "an event needs a clip";
    }
    for (std::size_t index = 0; index < row.clips.size(); ++index) {
        const ClipUse& clip = row.clips[index];
        if (clip.start < 0 || clip.end < clip.start ||
            !std::isfinite(clip.start + clip.end + clip.speed + clip.phase)) {
            return "the clip '" + clip.name + "' must start at 0 s or later, and end after that";
        }
        if (clip.speed < 0 || (index > 0 && clip.speed <= row.clips[index - 1].speed)) {
            return "the clip '" + clip.name + "' needs a higher speed than the one before it";
        }
    }
    if (row.timing == Timing::stride && !row.clips.empty() && row.clips.back().speed == 0) {
        return "the clip '" + row.clips.back().name + "' needs a speed, to be timed by stride";
    }
    return {};
}

} // namespace

Status ClipTable::check() const {
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (const std::string fault = fault_of(rows[index]); !fault.empty()) {
            return {"row " + std::to_string(index + 1) + ": " + fault};
        }
    }
    return {};
}

} // namespace gambol::animation
