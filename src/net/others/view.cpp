#include "net/others/view.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>
#include <bit>

namespace gambol::net::detail {
namespace {

/// Steps in a metre.
constexpr double coarsest = 256;
constexpr double carrier_steps = 1024;
/// A step of speed is this many steps of length a second.
constexpr double speed_step = 8;
constexpr double look_steps = most::half_turn / 180.0;
constexpr double facing_steps = look_steps / 4;

enum ViewFlag : Word { on_ground = 1, with_grip = 2, in_skid = 4, by_other_shoulder = 8, in_orbit = 16 };

Word steps_of(double number, double steps_per_unit, Word limit) {
    const auto bound = static_cast<double>(limit);
    return std::isnan(number) ? 0 : static_cast<Word>(std::round(std::clamp(number * steps_per_unit, -bound, bound)));
}

Words<3> steps_of(const Vec3& vector, double steps_per_unit, Word limit) {
    return {steps_of(vector.x, steps_per_unit, limit), steps_of(vector.y, steps_per_unit, limit),
            steps_of(vector.z, steps_per_unit, limit)};
}

Vec3 vector_of(const Words<3>& words, double steps_per_unit) {
    return {DVec3(words[0], words[1], words[2]) / steps_per_unit};
}

Words<4> steps_of(const Quat& rotation, Word steps) {
    const Quat turn = rotation.w < 0 ? -rotation : rotation;
    return {steps_of(turn.x, steps, steps), steps_of(turn.y, steps, steps), steps_of(turn.z, steps, steps),
            steps_of(turn.w - 1, steps, steps)};
}

Quat rotation_of(const Words<4>& words, Word steps) {
    const glm::vec4 turn(words[0], words[1], words[2], words[3] + steps);
    return glm::normalize(Quat::wxyz(turn.w, turn.x, turn.y, turn.z));
}

/// An id goes in plus one and a mask inverted, so that the usual value is zero.
Words<2> halves_of(std::uint64_t bits) {
    return {static_cast<Word>(bits), static_cast<Word>(bits >> 32U)};
}

std::uint64_t whole_of(Word low, Word high) {
    return std::uint64_t{static_cast<std::uint32_t>(high)} << 32U | static_cast<std::uint32_t>(low);
}

BodyId body_of(const Words<2>& words) {
    return whole_of(words[0], words[1]) - 1;
}

constexpr double word_span = 0x1p32;

void split_position(const DVec3& position, double steps_per_metre, Words<3>& low, Words<3>& high) {
    for (int axis = 0; axis < 3; ++axis) {
        const double bound = most::high * word_span;
        const double number = std::isnan(position[axis]) ? 0 : position[axis] * steps_per_metre;
        const auto steps = static_cast<std::int64_t>(std::round(std::clamp(number, -bound, bound)));
        low[axis] = static_cast<Word>(steps);
        high[axis] = static_cast<Word>((steps - low[axis]) >> 32);
    }
}

DVec3 joined_position(const Words<3>& low, const Words<3>& high, double steps_per_metre) {
    return (DVec3(low[0], low[1], low[2]) + DVec3(high[0], high[1], high[2]) * word_span) / steps_per_metre;
}

CarrierWords words_of(const Carrier& carrier) {
    CarrierWords words{.body = halves_of(carrier.body + 1), .ridden = carrier.ridden ? 1 : 0};
    if (carrier.ridden) {
        split_position(carrier.position, carrier_steps, words.position, words.high);
        words.rotation = steps_of(carrier.rotation, most::rotation);
    } else {
        words.velocity = steps_of(carrier.velocity, coarsest, most::speed);
    }
    return words;
}

Carrier carrier_from(const CarrierWords& words) {
    return {body_of(words.body), words.ridden != 0, joined_position(words.position, words.high, carrier_steps),
            rotation_of(words.rotation, most::rotation), vector_of(words.velocity, coarsest)};
}

double steps_per_metre_of(const ViewWords& words) {
    return coarsest * (1U << static_cast<unsigned>(std::abs(words.fineness)));
}

/// So that a step is at most 1/64 of the radius.
Word fineness_of(float radius) {
    Word fineness = 0;
    while (radius > 0 && std::ldexp(radius, fineness) < 0.25F && fineness < most::fineness) {
        ++fineness;
    }
    return fineness;
}

void put_contacts(const State& state, double steps, ViewWords& words) {
    if (const Ground& ground = state.ground; state.grounded()) {
        words.ground = halves_of(ground.body + 1);
        words.surface = {static_cast<Word>(ground.surface.material), static_cast<Word>(ground.surface.flags)};
        words.ground_normal = steps_of(ground.normal - state.up, most::direction / 2.0, most::direction);
        words.ground_point = steps_of(ground.point, steps, most::length);
    }
    if (state.gripping()) {
        words.grip = halves_of(state.grip.body + 1);
        words.grip_point = steps_of(state.grip.point, steps, most::word);
        words.grip_normal = steps_of(state.grip.normal, most::direction / 2.0, most::direction);
    }
}

void get_contacts(const ViewWords& words, double steps, State& state) {
    if ((words.flags & on_ground) != 0) {
        Ground& ground = state.ground;
        ground.body = body_of(words.ground);
        ground.surface = {static_cast<NameId>(words.surface[0]), static_cast<std::uint32_t>(words.surface[1])};
        const Vec3 normal = state.up + vector_of(words.ground_normal, most::direction / 2.0);
        ground.normal = glm::dot(normal, state.up) > 0 ? direction_or(normal, state.up) : state.up;
        ground.point = vector_of(words.ground_point, steps);
    }
    if ((words.flags & with_grip) != 0) {
        state.grip = {body_of(words.grip), state.move, vector_of(words.grip_point, steps),
                      direction_or(vector_of(words.grip_normal, most::direction / 2.0), Vec3(0))};
    }
}

} // namespace

View View::of(const State& state, std::uint64_t groups, const Carriers& carriers, const View& last, float dt) {
    View view = last;
    ViewWords& words = view.words;
    words.fineness = fineness_of(state.radius);
    const double steps = steps_per_metre_of(words);
    split_position(state.position, steps, words.position, words.high);
    words.velocity = steps_of(state.velocity - state.ground.velocity, steps / speed_step, most::speed);
    words.ground_velocity = steps_of(state.ground.velocity, steps / speed_step, most::speed);
    words.facing = steps_of(wrap_degrees(state.facing), facing_steps, most::half_turn);
    words.turn = steps_of(wrap_degrees(state.turn), look_steps, most::half_turn);
    words.look = {steps_of(wrap_degrees(state.look.yaw), look_steps, most::half_turn),
                  steps_of(state.look.pitch, look_steps, most::half_turn)};
    words.frame = steps_of(state.frame, most::half_turn);
    words.attitude = steps_of(state.attitude, most::direction);
    words.radius = steps_of(state.radius, steps * 16, most::word);
    words.height = steps_of(state.height, steps, most::length);
    words.stepped = steps_of(state.stepped, steps, most::word);
    put_contacts(state, steps, words);

    const SharedMemory& memory = state.memory;
    words.flags = (state.grounded() ? on_ground : 0) | (state.gripping() ? with_grip : 0) |
                  (memory.skidding != 0 ? in_skid : 0) | (memory.other_shoulder != 0 ? by_other_shoulder : 0) |
                  (memory.orbiting != 0 ? in_orbit : 0);
    words.charge = steps_of(memory.charge, most::direction, most::direction);
    words.move = static_cast<Word>(state.move);
    words.stance = static_cast<Word>(state.stance);
    words.held = static_cast<Word>(state.held.bits);
    words.layers = std::bit_cast<Words<4>>(std::array{halves_of(state.layers.low), halves_of(state.layers.high)});
    words.move_ticks = steps_of(state.move_time, 1 / dt, most::word);
    words.air_ticks = steps_of(state.air_time, 1 / dt, most::word);

    const CollisionFilter& filter = state.controls.filter;
    words.id = halves_of(state.id + 1);
    words.teleports = static_cast<Word>(state.teleports);
    words.passes = static_cast<Word>(state.passes);
    words.collision =
        std::bit_cast<Words<8>>(std::array{halves_of(~groups), halves_of(~filter.groups),
                                           halves_of(filter.ignored[0] + 1), halves_of(filter.ignored[1] + 1)});
    words.layout = static_cast<Word>(state.layout_of_variables);
    words.carrier = words_of(carriers.present);
    words.former_carrier = words_of(carriers.former);
    words.settling = static_cast<Word>(carriers.settling);

    Variables variables;
    std::ranges::copy(state.game, std::ranges::copy(state.active_variables, variables.begin()).out);
    if (variables != last.variable_bytes()) {
        view.variables = std::make_shared<const Variables>(variables);
    }
    return view;
}

State View::state(Tick tick, float dt) const {
    const double steps = steps_per_metre_of(words);
    const auto size_of = [](Word word, double steps_per_unit) {
        return static_cast<float>(std::abs(word) / steps_per_unit);
    };
    const auto degrees_of = [](Word word, double steps_per_degree) {
        return wrap_degrees(static_cast<float>(word / steps_per_degree));
    };
    const Words<8>& collision = words.collision;
    const Quat frame = rotation_of(words.frame, most::half_turn);
    State state{
        .tick = tick,
        .id = id(),
        .position = position(),
        .stepped = words.stepped / steps,
        .up = frame * Vec3(0, 1, 0),
        .frame = frame,
        .turn = degrees_of(words.turn, look_steps),
        .facing = degrees_of(words.facing, facing_steps),
        .attitude = rotation_of(words.attitude, most::direction),
        .look = {degrees_of(words.look[0], look_steps),
                 std::clamp(degrees_of(words.look[1], look_steps), -90.0F, 90.0F)},
        .radius = size_of(words.radius, steps * 16),
        .height = size_of(words.height, steps),
        .stance = static_cast<NameId>(words.stance),
        .passes = static_cast<std::uint32_t>(words.passes),
        .move = static_cast<NameId>(words.move),
        .move_time = size_of(words.move_ticks, 1 / dt),
        .layers = {whole_of(words.layers[0], words.layers[1]), whole_of(words.layers[2], words.layers[3])},
        .held = Buttons::of(static_cast<std::uint32_t>(words.held)),
        .air_time = size_of(words.air_ticks, 1 / dt),
        .teleports = static_cast<std::uint32_t>(words.teleports),
        .controls = {.filter = {~whole_of(collision[2], collision[3]),
                                {body_of({collision[4], collision[5]}), body_of({collision[6], collision[7]})}}},
        .layout_of_variables = static_cast<std::uint32_t>(words.layout)};
    get_contacts(words, steps, state);
    state.ground.velocity = vector_of(words.ground_velocity, steps / speed_step);
    state.velocity = state.ground.velocity + vector_of(words.velocity, steps / speed_step);
    state.memory.charge = size_of(words.charge, most::direction);
    state.memory.skidding = (words.flags & in_skid) != 0 ? 1 : 0;
    state.memory.other_shoulder = (words.flags & by_other_shoulder) != 0 ? 1 : 0;
    state.memory.orbiting = (words.flags & in_orbit) != 0 ? 1 : 0;
    const ByteView bytes = variable_bytes();
    std::ranges::copy(bytes.first(state.active_variables.size()), state.active_variables.begin());
    std::ranges::copy(bytes.last(state.game.size()), state.game.begin());
    return state;
}

BodyId View::id() const {
    return body_of(words.id);
}

DVec3 View::position() const {
    return joined_position(words.position, words.high, steps_per_metre_of(words));
}

std::uint64_t View::groups() const {
    return ~whole_of(words.collision[0], words.collision[1]);
}

Carriers View::carriers() const {
    if (body_of(words.carrier.body) == no_body && words.settling == 0) {
        return {};
    }
    return {carrier_from(words.carrier), carrier_from(words.former_carrier),
            static_cast<Tick>(std::abs(words.settling))};
}

const Variables& View::variable_bytes() const {
    static constexpr Variables zeros{};
    return variables ? *variables : zeros;
}

ViewWords forecast(const ViewWords& base, const ViewWords& now, Tick elapsed, float dt) {
    const auto sum = [](Word a, std::int64_t b) { return static_cast<Word>(a + b); };
    const auto ticks = static_cast<Word>(elapsed);
    ViewWords expected = base;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Word speeds =
            base.velocity[axis] + base.ground_velocity[axis] + now.velocity[axis] + now.ground_velocity[axis];
        expected.position[axis] = sum(base.position[axis], steps_of(speeds, speed_step / 2 * ticks * dt, most::word));
    }
    expected.move_ticks = now.move == base.move ? sum(base.move_ticks, ticks) : 0;
    expected.air_ticks = (now.flags & on_ground) == 0 ? sum(base.air_ticks, ticks) : 0;
    return expected;
}

} // namespace gambol::net::detail
