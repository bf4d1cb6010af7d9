#include "c/handles.hpp"
#include "c/values.hpp"
#include "character/sanitize.hpp"

#include <gambol/net/wire.hpp>

#include <atomic>
#include <utility>

using namespace gambol;
using namespace gambol::c;

void c::overwrite(gambol_character& character, const State& state) {
    character.previous = character.state = state;
    character.output = {};
    character.refusals.clear();
}

Output c::try_step(gambol_character& character, const Input& input, float dt, const Crowd* crowd) {
    // Both are put back only if the step succeeds: one that fails may have cached half a gather.
    State state = character.state;
    Cache cache = std::move(character.cache);
    const CallbackWatch watch;
    std::vector<Refusal> refusals;
    const Output done =
        step(*character.profile, *character.world, state, input, dt, cache,
             {.crowd = crowd, .refusals = character.explains ? &refusals : nullptr, .user = character.user});
    watch.check();
    decltype(character.refusals) reasons(refusals.size());
    std::ranges::transform(refusals, reasons.begin(),
                           [](const Refusal& refusal) { return std::pair(refusal.ability, refusal.text()); });
    character.refusals = std::move(reasons);
    character.cache = std::move(cache);
    character.previous = std::exchange(character.state, state);
    character.output = character.world->adapter.to_engine(done);
    return done;
}

namespace {

static_assert(GAMBOL_ROOT_MOTION_ADD == static_cast<int>(RootMotionMode::add) &&
              GAMBOL_ROOT_MOTION_REPLACE == static_cast<int>(RootMotionMode::replace) &&
              GAMBOL_ROOT_MOTION_FLY == static_cast<int>(RootMotionMode::fly));
// The wire format adds little more than a bit to each byte.
static_assert(GAMBOL_MAX_STATE_BYTES >= 2 * sizeof(State));

/// Calls `change(character, to_gambol)`.
template <class Change> gambol_result changing(const char* function, gambol_character* character, Change change) {
    return guarded(function, [&] {
        gambol_character& self = to_change(character, "character");
        change(self, self.world->adapter.to_gambol);
    });
}

gambol_controls controls_of(const gambol_character& character) {
    const Controls controls = character.world->adapter.to_engine(character.state.controls);
    const RootMotion& root = controls.root_motion;
    return {.speed_scale = controls.speed_scale,
            .jump_scale = controls.jump_scale,
            .gravity_scale = controls.gravity_scale,
            .forbidden = controls.forbidden.low,
            .filter = to_c(controls.filter),
            .root_travel = to_c(root.travel),
            .root_turn = root.turn,
            .root_mode = static_cast<std::int32_t>(root.mode),
            .high_forbidden = controls.forbidden.high,
            .force = to_c(controls.force),
            .slip = 1 - controls.traction,
            .plane_normal = to_c(controls.plane.normal),
            .plane_offset = controls.plane.offset};
}

float scale_from_c(float scale, const char* argument) {
    constexpr float largest = 1000;
    if (from_c(scale, argument) < 0 || scale > largest) {
        refuse(argument, "must be from 0 to 1000");
    }
    return scale;
}

PlaneLock plane_from_c(const Conversion& in, const gambol_controls& controls) {
    const DVec3 normal = from_c(controls.plane_normal, "controls->plane_normal");
    const double length = glm::length(normal);
    if (!std::isfinite(length) || !std::isfinite(controls.plane_offset)) {
        refuse(std::isfinite(length) ? "controls->plane_offset" : "controls->plane_normal", "is not finite");
    }
    return length > 0 ? in(Controls{.plane = {normal / length, controls.plane_offset / length}}).plane : PlaneLock{};
}

Controls controls_from_c(const gambol_character& character, const gambol_controls* theirs) {
    const Conversion& in = character.world->adapter.to_gambol;
    const Controls& present = character.state.controls;
    const gambol_controls got = controls_of(character);
    const gambol_controls controls = read(theirs, "controls", got);
    const auto mode = static_cast<RootMotionMode>(
        constant_from_c(controls.root_mode, GAMBOL_ROOT_MOTION_FLY, "controls->root_mode", "GAMBOL_ROOT_MOTION_"));
    if (constexpr float least_slip = -999; from_c(controls.slip, "controls->slip") > 1 || controls.slip < least_slip) {
        refuse("controls->slip", "must be from -999 to 1");
    }
    const bool keeps_plane =
        is_as_got(controls.plane_normal, got.plane_normal) && is_as_got(controls.plane_offset, got.plane_offset);
    return {.forbidden = {controls.forbidden, controls.high_forbidden},
            .filter = from_c(controls.filter),
            .speed_scale = scale_from_c(controls.speed_scale, "controls->speed_scale"),
            .jump_scale = scale_from_c(controls.jump_scale, "controls->jump_scale"),
            .gravity_scale = scale_from_c(controls.gravity_scale, "controls->gravity_scale"),
            .root_motion = {vector_from_c(in, controls.root_travel, "controls->root_travel"),
                            in.yaw(from_c(controls.root_turn, "controls->root_turn")), mode},
            // Adding zero turns -0 into 0, which a state's hash tells apart.
            .force = is_as_got(controls.force, got.force) ? present.force
                                                          : vector_from_c(in, controls.force, "controls->force") + 0.0F,
            .traction = is_as_got(controls.slip, got.slip) ? present.traction : 1 - controls.slip,
            .plane = keeps_plane ? present.plane : plane_from_c(in, controls)};
}

Teleport teleport_from_c(const Conversion& in, const gambol_dvec3* position, const gambol_vec3* velocity) {
    return {position_from_c(in, given(position, "position"), "position"),
            velocity != nullptr ? vector_from_c(in, *velocity, "velocity") : Vec3(0)};
}

} // namespace

gambol_result gambol_character_spawn(const gambol_profile* profile, const gambol_world* world,
                                     const gambol_spawn* spawn, gambol_character** character) {
    return guarded(__func__, [&] {
        static std::atomic<std::uint64_t> last_serial{0};
        gambol_character self{given(profile, "profile").profile, given(world, "world").world, ++last_serial};
        const gambol_spawn theirs = read_or_defaults(spawn, "spawn");
        gambol_character*& made = given(character, "character");
        const Conversion& in = self.world->adapter.to_gambol;
        const Spawn options{.position = position_from_c(in, theirs.position, "spawn->position"),
                            .velocity = vector_from_c(in, theirs.velocity, "spawn->velocity"),
                            .look = in(from_c(theirs.look, "spawn->look")),
                            .id = theirs.id,
                            .tick = theirs.tick,
                            .controls = {.filter = filter_or_all(theirs.filter)}};
        const CallbackWatch watch;
        self.groups = groups_or_all(theirs.groups);
        self.previous = self.state = gambol::spawn(*self.profile, *self.world, options);
        watch.check();
        made = new gambol_character(std::move(self));
    });
}

void gambol_character_destroy(gambol_character* character) {
    delete character;
}

gambol_result gambol_character_set_profile(gambol_character* character, const gambol_profile* profile) {
    return guarded(__func__, [&] { to_change(character, "character").profile = given(profile, "profile").profile; });
}

gambol_result gambol_character_set_step_options(gambol_character* character, const gambol_step_options* options) {
    return guarded(__func__, [&] {
        gambol_character& self = to_change(character, "character");
        const gambol_step_options theirs = read(options, "options");
        self.user = theirs.user;
        self.explains = theirs.explain != 0;
    });
}

gambol_result gambol_character_step(gambol_character* character, const gambol_input* input, float dt,
                                    gambol_output* output) {
    return changing(__func__, character, [&](gambol_character& self, const Conversion& in) {
        const Input wish = input_from_c(in, input, "input");
        if (from_c(dt, "dt") <= 0) {
            refuse("dt", "must be more than 0");
        }
        gambol_output unread{sizeof unread};
        const Answer answer(output != nullptr ? output : &unread, "output");
        const Output done = try_step(self, wish, dt, self.world->crowd_or_null());
        answer.fill({.event_count = static_cast<uint32_t>(done.events.size()),
                     .contact_count = static_cast<uint32_t>(done.contacts.size()),
                     .impulse_count = static_cast<uint32_t>(done.impulses.size()),
                     .limb_count = static_cast<uint32_t>(done.limbs.size()),
                     .refusal_count = static_cast<uint32_t>(self.refusals.size())});
    });
}

gambol_result gambol_character_get_controls(const gambol_character* character, gambol_controls* controls) {
    return guarded(__func__, [&] { Answer(controls, "controls").fill(controls_of(given(character, "character"))); });
}

gambol_result gambol_character_set_controls(gambol_character* character, const gambol_controls* controls) {
    return guarded(__func__, [&] {
        gambol_character& self = to_change(character, "character");
        const Controls ours = controls_from_c(self, controls);
        // So that whatever can be saved can be restored.
        require(net::validate(State{.controls = ours}));
        self.state.controls = ours;
    });
}

gambol_result gambol_character_teleport(gambol_character* character, const gambol_dvec3* position,
                                        const gambol_vec3* velocity) {
    return changing(__func__, character, [&](gambol_character& self, const Conversion& in) {
        teleport(self.state, teleport_from_c(in, position, velocity));
    });
}

gambol_result gambol_character_teleport_turned(gambol_character* character, const gambol_dvec3* position,
                                               const gambol_vec3* velocity, const gambol_quat* rotation) {
    return changing(__func__, character, [&](gambol_character& self, const Conversion& in) {
        Teleport to = teleport_from_c(in, position, velocity);
        to.rotation = in.rotation(from_c(given(rotation, "rotation"), "rotation"));
        teleport(self.state, to);
    });
}

gambol_result gambol_character_shift_origin(gambol_character* character, const gambol_dvec3* offset) {
    return changing(__func__, character, [&](gambol_character& self, const Conversion& in) {
        const DVec3 shift = in.position(from_c(given(offset, "offset"), "offset"));
        if (!detail::is_valid_position(self.state.position + shift)) {
            refuse("offset", "takes it too far from the origin");
        }
        shift_origin(self.state, shift);
        shift_origin(self.previous, shift);
    });
}

gambol_result gambol_character_launch(gambol_character* character, const gambol_vec3* velocity) {
    return changing(__func__, character, [&](gambol_character& self, const Conversion& in) {
        launch(self.state, vector_from_c(in, given(velocity, "velocity"), "velocity"));
    });
}

gambol_result gambol_character_push(gambol_character* character, const gambol_vec3* velocity_change) {
    return changing(__func__, character, [&](gambol_character& self, const Conversion& in) {
        push(self.state, vector_from_c(in, given(velocity_change, "velocity_change"), "velocity_change"));
    });
}

gambol_result gambol_character_save(const gambol_character* character, uint8_t* bytes, uint32_t capacity,
                                    uint32_t* length) {
    return guarded(__func__, [&] {
        net::Bytes saved;
        saved.reserve(GAMBOL_MAX_STATE_BYTES);
        net::encode(given(character, "character").state, saved);
        give_bytes(saved, bytes, capacity, length);
    });
}

gambol_result gambol_character_restore(gambol_character* character, const uint8_t* bytes, uint32_t length) {
    return guarded(__func__, [&] {
        gambol_character& self = to_change(character, "character");
        net::ByteView left = std::as_bytes(std::span(&given(bytes, "bytes"), length));
        State state;
        require(net::decode(left, state), GAMBOL_ERROR_DATA);
        if (!left.empty()) {
            throw Failure(GAMBOL_ERROR_DATA, "length is " + std::to_string(length) + ", but the state ends after " +
                                                 std::to_string(length - left.size()) + " bytes");
        }
        overwrite(self, state);
    });
}
