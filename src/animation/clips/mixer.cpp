#include "animation/clips/mixer.hpp"

#include "animation/poses/poses.hpp"

namespace gambol::animation {

namespace {

/// Two poses that move past half a turn apart flip their blend from one way round to the other. This makes a quick
/// swing of that.
void limit_turns(std::span<Transform> pose, std::span<const Transform> last, float dt) {
    constexpr float quickest_turn = 2400 * degree; // A second.
    const float most = std::min(quickest_turn * dt, pi) / 2;
    const float least_cosine = std::cos(most);
    for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        const float cosine = std::abs(glm::dot(pose[joint].rotation, last[joint].rotation));
        if (cosine < least_cosine) {
            pose[joint].rotation = nlerp(last[joint].rotation, pose[joint].rotation, most / std::acos(cosine));
        }
    }
}

} // namespace

Mixer::Mixer(const Character& character, const Proportions* proportions)
    : proportions_(proportions), table_(&character.table), rest_(character.skeleton.rest_pose()), last_(rest_),
      scratch_(rest_), procedural_(rest_), previous_(rest_) {
    for (const Row& row : character.table.rows) {
        std::vector<Source>& sources = sources_.emplace_back();
        for (const ClipUse& use : row.clips) {
            const Clip* clip = character.find_clip(use.name);
            sources.push_back({clip, proportions != nullptr ? Footfalls(*proportions, *clip) : Footfalls()});
        }
    }
}

Vec2 Mixer::pose_procedurally(const Cue& cue, float dt) {
    if (pose_kind_ != cue.pose_kind) {
        faded_ = pose_kind_ ? 0 : 1;
        pose_kind_ = cue.pose_kind;
    }
    procedural_.swap(previous_);
    const Posture posture = posture_for(*proportions_, cue);
    take_posture(*proportions_, posture, procedural_, scratch_);
    const float before = 1 - faded_;
    faded_ = std::min(faded_ + dt / fade_into(cue.pose_kind), 1.0F);
    if (faded_ < 1) {
        // Each frame closes part of the gap from the last, so a joint that is half a turn away cannot flip over.
        const float kept = (1 - faded_) / before;
        blend(procedural_, previous_, kept * kept);
    }
    return posture.contact;
}

Mixer::Result Mixer::update(const ClipMix& mix, const Cue& cue, float dt, std::span<Transform> pose) {
    Result result;
    float total = 0;
    float contact_total = 0;
    const auto add_contact = [&](const Vec2& contact, float weight, bool travels) {
        // Even a little of a gait has to lift its feet, or they would drag.
        constexpr float gait_say = 16;
        const float say = weight * (travels ? gait_say : 1);
        contact_total += say;
        result.contact = glm::mix(result.contact, contact, say / contact_total);
    };

    if (mix.procedural > 0 || mix.clips.empty()) {
        total = std::max(mix.procedural, 1e-6F);
        if (proportions_ != nullptr) {
            add_contact(pose_procedurally(cue, dt), total, cue.pace > 0.1F);
        }
        std::ranges::copy(procedural_, pose.begin());
    } else {
        pose_kind_.reset();
    }
    for (const PlayingClip& playing : mix.clips) {
        const Source& source = sources_[playing.row][playing.index];
        const std::span<Transform> target = total > 0 ? std::span(scratch_) : pose;
        std::ranges::copy(rest_, target.begin());
        source.clip->sample(playing.time, target);
        if (total > 0) {
            blend(pose, scratch_, playing.weight / (total + playing.weight));
        }
        total += playing.weight;
        const bool strides = table_->rows[playing.row].timing == Timing::stride;
        const Vec3 travel = strides ? source.footfalls.velocity() : Vec3{0};
        add_contact(source.footfalls.contact(playing.time), playing.weight, travel != Vec3{0});
        result.travel += travel * playing.weight;
    }
    if (!fresh_ && !mix.clips.empty() && (mix.procedural > 0 || mix.clips[0].row != mix.clips.end()[-1].row)) {
        limit_turns(pose, last_, dt);
    }
    std::ranges::copy(pose, last_.begin());
    fresh_ = false;
    return result;
}

} // namespace gambol::animation
