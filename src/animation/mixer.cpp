#include "animation/mixer.hpp"

#include "animation/acts.hpp"

namespace gambol::animation {

Mixer::Mixer(const Character& character, const Build* build)
    : build_(build), table_(&character.table), rest_(character.skeleton.rest_pose()), scratch_(rest_),
      procedural_(rest_), left_behind_(rest_) {
    for (const Row& row : character.table.rows) {
        std::vector<Source>& sources = sources_.emplace_back();
        for (const ClipUse& use : row.clips) {
            const Clip* clip = character.find_clip(use.name);
            sources.push_back({clip, build != nullptr ? Footfalls(*build, *clip) : Footfalls()});
        }
    }
}

Vec2 Mixer::pose_procedurally(const Cue& cue, float dt) {
    if (act_ != cue.act) {
        faded_ = act_ ? 0 : 1;
        act_ = cue.act;
        procedural_.swap(left_behind_);
    }
    const Posture posture = posture_for(*build_, cue);
    take_posture(*build_, posture, procedural_, scratch_);
    faded_ += dt / fade_into(cue.act);
    if (faded_ < 1) {
        // It starts at speed, since the pose that it leaves has stopped moving.
        blend(procedural_, left_behind_, (1 - faded_) * (1 - faded_));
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
        if (build_ != nullptr) {
            add_contact(pose_procedurally(cue, dt), total, cue.pace > 0.1F);
        }
        std::ranges::copy(procedural_, pose.begin());
    } else {
        act_.reset();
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
    return result;
}

} // namespace gambol::animation
