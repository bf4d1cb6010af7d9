#include "c/systems/arguments.hpp"

#include <gambol/camera/feedback.hpp>
#include <gambol_animation.h>

using namespace gambol;
using namespace gambol::c;

struct gambol_feedback {
    Feedback feedback;
};

gambol_result gambol_feedback_create(gambol_feedback** feedback) {
    return making(__func__, feedback, "feedback", [] { return new gambol_feedback; });
}

void gambol_feedback_destroy(gambol_feedback* feedback) {
    delete feedback;
}

gambol_result gambol_feedback_play(gambol_feedback* feedback, const gambol_character* character,
                                   const gambol_event* event, gambol_cue* cue) {
    return guarded(__func__, [&] {
        Feedback& self = to_change(feedback, "feedback").feedback;
        const Profile& profile = *given(character, "character").profile;
        const Event ours = read_event(event);
        const Answer answer(cue, "cue");
        const SoundCue sound = self.play(profile, ours).value_or(SoundCue{{}, 0});
        const EffectCue effect = Feedback::effect_of(profile, ours).value_or(EffectCue{{}, 0});
        answer.fill({.volume = sound.volume,
                     .strength = effect.strength,
                     .sound = to_c(sound.sound),
                     .effect = to_c(effect.effect)});
    });
}

gambol_result gambol_feedback_update(gambol_feedback* feedback, const gambol_character* character, float dt,
                                     gambol_view* view, gambol_ambience* ambience) {
    return guarded(__func__, [&] {
        Feedback& self = to_change(feedback, "feedback").feedback;
        const gambol_character& subject = given(character, "character");
        const Adapter& adapter = subject.world->adapter;
        gambol_view theirs = read_or_defaults(view, "view");
        const View steady = read_view(adapter.to_gambol, theirs);
        const Answer answer(ambience, "ambience");
        self.update(*subject.profile, subject.state, not_negative(dt, "dt"));

        gambol_ambience ours{.rumble = self.rumble(), .trails = {"", ""}};
        for (std::size_t index = 0; const EffectCue& trail : self.trails()) {
            ours.trails[index] = to_c(trail.effect);
            ours.trail_strengths[index++] = trail.strength;
        }
        answer.fill(ours);
        if (view != nullptr) {
            // Its lengths stay as they are, and are not rounded there and back.
            const View shaken = adapter.to_engine(self.shaken(steady));
            theirs.rotation = to_c(shaken.rotation);
            theirs.yaw = shaken.yaw;
            theirs.pitch = shaken.pitch;
            theirs.roll = shaken.roll;
            Answer(view, "view").fill(theirs);
        }
    });
}
