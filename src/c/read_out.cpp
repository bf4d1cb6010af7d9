#include "c/handles.hpp"
#include "c/values.hpp"

using namespace gambol;
using namespace gambol::c;

gambol_state c::state_to_c(const Conversion& to_engine, const Profile& profile, const State& state) {
    const Conversion& out = to_engine;
    const Grip grip = state.gripping() ? state.grip : Grip{};
    gambol_state theirs{.teleports = state.teleports,
                        .tick = state.tick,
                        .id = state.id,
                        .position = to_c(out.position(state.position)),
                        .velocity = to_c(out.vector(state.velocity)),
                        .up = to_c(out.direction(state.up)),
                        .rotation = to_c(out.rotation(orientation(state))),
                        .attitude = to_c(out.rotation(state.attitude)),
                        .frame = to_c(out.rotation(state.frame)),
                        .look = to_c(out(state.look)),
                        .turn = out.yaw(state.turn),
                        .facing = out.yaw(state.facing),
                        .radius = out.length(state.radius),
                        .height = out.length(state.height),
                        .move = to_c(profile.move_name(state.move)),
                        .stance = to_c(profile.stance_name(state.stance)),
                        .layers = state.layers.low,
                        .move_time = state.move_time,
                        .air_time = state.air_time,
                        .ground_body = state.ground.body,
                        .ground_surface = to_c(state.ground.surface),
                        .ground_normal = to_c(out.direction(state.ground.normal)),
                        .ground_velocity = to_c(out.vector(state.ground.velocity)),
                        .grip_body = grip.body,
                        .grip_point = to_c(out.position(state.position + DVec3(grip.point))),
                        .grip_normal = to_c(out.direction(grip.normal)),
                        .grounded = state.grounded() ? 1 : 0,
                        .high_layers = state.layers.high,
                        .crushed_by = state.crushed_by,
                        .ground_point = to_c(out.position(state.position + DVec3(state.ground.point))),
                        .stepped = state.stepped * units_in(out),
                        .held = state.held.bits,
                        .spent = state.spent.bits,
                        .passes = state.passes,
                        .stuck_time = state.stuck_time,
                        .charge = state.memory.charge,
                        .air_jumps_used = state.memory.air_jumps_used,
                        .other_shoulder = state.memory.other_shoulder};
    static_assert(sizeof theirs.volumes == sizeof state.volumes);
    std::ranges::copy(state.volumes, theirs.volumes);
    return theirs;
}

namespace {

gambol_contact contact_to_c(const Contact& contact) {
    return {.normal = to_c(contact.normal),
            .body = contact.body,
            .surface = to_c(contact.surface),
            .point = to_c(contact.point)};
}

} // namespace

gambol_result gambol_character_get_state(const gambol_character* character, gambol_state* state) {
    return guarded(__func__, [&] {
        const gambol_character& self = given(character, "character");
        Answer(state, "state").fill(state_to_c(self.world->adapter.to_engine, *self.profile, self.state));
    });
}

gambol_result gambol_character_blend(const gambol_character* character, float alpha, gambol_state* state) {
    return guarded(__func__, [&] {
        const gambol_character& self = given(character, "character");
        Answer(state, "state")
            .fill(state_to_c(self.world->adapter.to_engine, *self.profile,
                             blend(self.previous, self.state, from_c(alpha, "alpha"))));
    });
}

gambol_result gambol_character_hash(const gambol_character* character, uint64_t* hash) {
    return guarded(__func__, [&] { given(hash, "hash") = gambol::hash(given(character, "character").state); });
}

gambol_result gambol_character_event(const gambol_character* character, uint32_t index, gambol_event* event) {
    return guarded(__func__, [&] {
        const Answer answer(event, "event");
        const Event& ours = item_of(given(character, "character").output.events, index, "events");
        answer.fill({.value = ours.value, .body = ours.body, .kind = to_c(ours.kind.text)});
    });
}

gambol_result gambol_character_contact(const gambol_character* character, uint32_t index, gambol_contact* contact) {
    return guarded(__func__, [&] {
        const Answer answer(contact, "contact");
        answer.fill(contact_to_c(item_of(given(character, "character").output.contacts, index, "contacts")));
    });
}

gambol_result gambol_character_impulse(const gambol_character* character, uint32_t index, gambol_impulse* impulse) {
    return guarded(__func__, [&] {
        const Answer answer(impulse, "impulse");
        const Impulse& ours = item_of(given(character, "character").output.impulses, index, "impulses");
        answer.fill(
            {.impulse = to_c(ours.impulse), .body = ours.body, .handle = ours.handle, .point = to_c(ours.point)});
    });
}

gambol_result gambol_character_limb(const gambol_character* character, uint32_t index, int32_t* limb,
                                    gambol_contact* contact) {
    return guarded(__func__, [&] {
        const Answer answer(contact, "contact");
        const LimbContact& ours = item_of(given(character, "character").output.limbs, index, "limbs");
        given(limb, "limb") = static_cast<int32_t>(ours.limb);
        answer.fill(contact_to_c(ours.contact));
    });
}

gambol_result gambol_character_refusal(const gambol_character* character, uint32_t index, gambol_refusal* refusal) {
    return guarded(__func__, [&] {
        const Answer answer(refusal, "refusal");
        const auto& [ability, reason] = item_of(given(character, "character").refusals, index, "refusals");
        answer.fill({.ability = to_c(ability.text), .reason = reason.c_str()});
    });
}
