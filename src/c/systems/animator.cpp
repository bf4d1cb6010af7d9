#include "c/systems/rig.hpp"
#include "c/systems/subject.hpp"

#include <gambol/animation/first_person.hpp>

using namespace gambol;
using namespace gambol::c;

struct gambol_animator {
    std::shared_ptr<const Rig> rig;
    animation::Animator animator;
    animation::Pose added; ///< Room to convert a caller's pose in.
    std::optional<animation::FirstPerson> first_person{};
    std::optional<Subject::Key> last{};
    bool failed = false; ///< In the last update, so its feet may have seen half a world.
};

namespace {

static_assert(GAMBOL_NO_JOINT == animation::no_joint);
static_assert(GAMBOL_LIMB_LEFT_FOOT == static_cast<int>(Limb::left_foot) &&
              GAMBOL_LIMB_RIGHT_FOOT == static_cast<int>(Limb::right_foot) &&
              GAMBOL_LIMB_LEFT_HAND == static_cast<int>(Limb::left_hand) &&
              GAMBOL_LIMB_RIGHT_HAND == static_cast<int>(Limb::right_hand));

gambol_posed posed_of(const gambol_animator& self, const animation::Placement& placement) {
    const Conversion& out = self.rig->adapter.to_engine;
    const animation::Transform& base = self.rig->character.skeleton.base;
    return {.scale = placement.scale * base.scale.x,
            .position = to_c(out.position(placement * base.position)),
            .rotation = to_c(out.rotation(placement.rotation * base.rotation)),
            .footstep_count = static_cast<std::uint32_t>(self.animator.footsteps().size())};
}

void require_same_axes(const Rig& rig, const gambol_character& character) {
    const DVec3 probe(1, 2, 3);
    if (rig.adapter.to_engine.position(probe) != character.world->adapter.to_engine.position(probe)) {
        refuse("character", "is in a world of other axes or units than the rig's");
    }
}

} // namespace

gambol_result gambol_animator_create(const gambol_rig* rig, uint32_t skipped, gambol_animator** animator) {
    return making(__func__, animator, "animator", [&] {
        const std::shared_ptr<const Rig>& ours = given(rig, "rig").rig;
        if (skipped >= 2 * GAMBOL_STAGE_LOOK) {
            refuse("skipped", "has bits that are no stages");
        }
        const auto runs = [&](std::uint32_t stage) { return (skipped & stage) == 0; };
        const animation::AnimatorOptions options{.foot_ik = runs(GAMBOL_STAGE_FOOT_IK),
                                                 .hand_ik = runs(GAMBOL_STAGE_HAND_IK),
                                                 .springs = runs(GAMBOL_STAGE_SPRINGS),
                                                 .weight = runs(GAMBOL_STAGE_WEIGHT),
                                                 .look = runs(GAMBOL_STAGE_LOOK)};
        return new gambol_animator{ours, animation::Animator(ours->character, options),
                                   ours->character.skeleton.rest_pose()};
    });
}

void gambol_animator_destroy(gambol_animator* animator) {
    delete animator;
}

gambol_result gambol_animator_notice(gambol_animator* animator, const gambol_character* character) {
    return guarded(__func__, [&] {
        const gambol_character& subject = given(character, "character");
        to_change(animator, "animator").animator.notice(subject.world->adapter.to_gambol(subject.output));
    });
}

gambol_result gambol_animator_set_target(gambol_animator* animator, int32_t limb, const gambol_target* target) {
    return guarded(__func__, [&] {
        gambol_animator& self = to_change(animator, "animator");
        const auto which = static_cast<Limb>(constant_from_c(limb, GAMBOL_LIMB_RIGHT_HAND, "limb", "GAMBOL_LIMB_"));
        std::optional<animation::Target> ours;
        if (target != nullptr) {
            const Conversion& in = self.rig->adapter.to_gambol;
            const gambol_target theirs = read(target, "target");
            const auto [x, y, z, w] = theirs.rotation;
            const Quat rotation = in.rotation(from_c(theirs.rotation, "target->rotation"));
            ours = {position_from_c(in, theirs.position, "target->position"),
                    x != 0 || y != 0 || z != 0 || w != 0 ? std::optional(rotation) : std::nullopt,
                    up_to(amount_or(theirs.weight, 1, "target->weight"), 1, "target->weight")};
        }
        self.animator.set_target(which, ours);
    });
}

gambol_result gambol_animator_look_at(gambol_animator* animator, const gambol_dvec3* point) {
    return guarded(__func__, [&] {
        gambol_animator& self = to_change(animator, "animator");
        self.animator.look_at(point != nullptr
                                  ? std::optional(position_from_c(self.rig->adapter.to_gambol, *point, "point"))
                                  : std::nullopt);
    });
}

gambol_result gambol_animator_add_pose(gambol_animator* animator, const gambol_transform* pose, uint32_t joint_count,
                                       float weight, int32_t from) {
    return guarded(__func__, [&] {
        gambol_animator& self = to_change(animator, "animator");
        const std::vector<int>& joints = self.rig->joints;
        if (joint_count != joints.size()) {
            refuse("joint_count",
                   "is " + std::to_string(joint_count) + ", but the rig has " + std::to_string(joints.size()));
        }
        if (from < GAMBOL_NO_JOINT || from >= std::ssize(joints)) {
            refuse("from", "is no joint");
        }
        self.rig->local_from_c(&given(pose, "pose"), self.added);
        self.animator.add_pose(self.added, up_to(weight, 1, "weight"), from != GAMBOL_NO_JOINT ? joints[from] : from);
    });
}

gambol_result gambol_animator_shift_origin(gambol_animator* animator, const gambol_dvec3* offset) {
    return guarded(__func__, [&] {
        gambol_animator& self = to_change(animator, "animator");
        self.animator.shift_origin(position_from_c(self.rig->adapter.to_gambol, given(offset, "offset"), "offset"));
    });
}

gambol_result gambol_animator_update(gambol_animator* animator, const gambol_character* character,
                                     const gambol_frame* frame, gambol_posed* posed) {
    return guarded(__func__, [&] {
        gambol_animator& self = to_change(animator, "animator");
        const Subject subject(character, frame);
        require_same_axes(*self.rig, subject.character);
        const Answer answer(posed, "posed");
        if (subject.cuts_from(self.last) || self.failed) {
            self.animator.cut();
        }
        self.failed = true;
        const CallbackWatch watch;
        self.animator.update(*subject.character.profile, *subject.character.world, subject.drawn, subject.dt);
        watch.check();
        self.failed = false;
        answer.fill(posed_of(self, self.animator.placement()));
    });
}

gambol_result gambol_animator_first_person(gambol_animator* animator, const gambol_view* view, float aspect,
                                           gambol_posed* posed) {
    return guarded(__func__, [&] {
        constexpr float widest = 100;
        gambol_animator& self = to_change(animator, "animator");
        const View ours = read_view(self.rig->adapter.to_gambol, read(view, "view"));
        const float shape = up_to(amount_or(aspect, 16.0F / 9, "aspect"), widest, "aspect");
        const Answer answer(posed, "posed");
        if (!self.first_person) {
            self.first_person.emplace(self.rig->character);
        }
        self.first_person->update(self.animator, ours, shape);
        answer.fill(posed_of(self, self.first_person->placement()));
    });
}

gambol_result gambol_animator_get_pose(const gambol_animator* animator, int32_t space, gambol_transform* pose,
                                       uint32_t capacity) {
    return guarded(__func__, [&] {
        const gambol_animator& self = given(animator, "animator");
        const Rig& rig = *self.rig;
        const bool is_own_view =
            constant_from_c(space, GAMBOL_SPACE_FIRST_PERSON, "space", "GAMBOL_SPACE_") == GAMBOL_SPACE_FIRST_PERSON;
        if (is_own_view && !self.first_person) {
            refuse("space", "is GAMBOL_SPACE_FIRST_PERSON, but gambol_animator_first_person has not been called");
        }
        gambol_transform* room = &given(pose, "pose");
        std::uint32_t count = 0;
        give_count(rig.joints.size(), capacity, count);
        const auto model = is_own_view ? self.first_person->model_pose() : self.animator.model_pose();
        for (std::size_t index = 0; index < count; ++index) {
            room[index] = space == GAMBOL_SPACE_LOCAL ? rig.local_to_c(self.animator.local_pose(), index)
                                                      : rig.model_to_c(model, index);
        }
    });
}

gambol_result gambol_animator_footstep(const gambol_animator* animator, uint32_t index, gambol_footstep* footstep) {
    return guarded(__func__, [&] {
        const gambol_animator& self = given(animator, "animator");
        const Answer answer(footstep, "footstep");
        const animation::Footstep ours = item_of(self.animator.footsteps(), index, "footsteps");
        const Contact contact = self.rig->adapter.to_engine(ours.contact);
        answer.fill({.foot = static_cast<int32_t>(ours.foot),
                     .body = contact.body,
                     .surface = to_c(contact.surface),
                     .point = to_c(contact.point),
                     .normal = to_c(contact.normal),
                     .value = ours.speed});
    });
}
