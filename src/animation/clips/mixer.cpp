#include "animation/clips/mixer.hpp"

#include "animation/poses/poses.hpp"

namespace gambol::animation {

Mixer::Mixer(const Character& character, const Proportions* proportions)
    : proportions_(proportions), table_(&character.table), rest_(character.skeleton.rest_pose()), scratch_(rest_),
      inertia_(rest_.size()) {
    for (const Row& row : character.table.rows) {
        std::vector<Source>& sources = sources_.emplace_back();
        for (const ClipUse& use : row.clips) {
            const Clip* clip = character.find_clip(use.name);
            sources.push_back({clip, proportions != nullptr ? Footfalls(*proportions, *clip) : Footfalls()});
        }
    }
}

Mixer::Result Mixer::blend_clips(const ClipMix& mix, std::span<Transform> pose) {
    Result result{.is_procedural = false};
    float total = 0;
    float contact_total = 0;
    for (const PlayingClip& playing : mix.newest) {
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
        // Even a little of a gait has to lift its feet, or they would drag.
        constexpr float gait_say = 16;
        const float say = playing.weight * (travel != Vec3{0} ? gait_say : 1);
        contact_total += say;
        result.contact = glm::mix(result.contact, source.footfalls.contact(playing.time), say / contact_total);
        result.travel += travel * playing.weight;
    }
    return result;
}

Mixer::Result Mixer::update(const ClipMix& mix, const Cue& cue, float dt, std::span<Transform> pose) {
    // A clip that the table has for the event shows the skid by itself.
    const bool skids = cue.skid && (mix.newest.empty() || table_->rows[mix.newest[0].row].event.empty());
    const std::optional<Kind> kind =
        mix.newest.empty() || skids ? std::optional(Kind{cue.pose_kind, cue.backward, skids}) : std::nullopt;
    if (kind != kind_ || (!kind && mix.changes != changes_)) {
        constexpr float into_skid = 0.09F;
        inertia_.change(skids ? into_skid : kind ? fade_into(cue.pose_kind) : mix.fade);
    }
    kind_ = kind;
    changes_ = mix.changes;

    Result result;
    if (!kind) {
        result = blend_clips(mix, pose);
    } else if (proportions_ != nullptr) {
        const Posture posture = posture_for(*proportions_, cue);
        take_posture(*proportions_, posture, pose, scratch_);
        result.contact = posture.contact;
    } else {
        std::ranges::copy(rest_, pose.begin());
    }
    inertia_.apply(pose, dt);
    return result;
}

} // namespace gambol::animation
