#include "route/tracking.hpp"

#include <gambol/math/rotation.hpp>

#include <algorithm>

namespace gambol::detail {

Vec2 stick_for(const State& state, const Look& look, const Vec3& wish) {
    const Vec3 stick = glm::conjugate(view_rotation(state, {look.yaw, 0})) * wish;
    return {stick.x, -stick.z};
}

float yaw_in_frame(const State& state, const Vec3& direction) {
    return yaw_of(glm::conjugate(state.frame) * direction);
}

Input rounded(Input input) {
    const auto in_steps = [](float number, double steps) {
        return static_cast<float>(std::round(number * steps) / steps + 0.0);
    };
    input.move = {in_steps(input.move.x, 100), in_steps(input.move.y, 100)};
    input.look = {wrap_degrees(in_steps(wrap_degrees(input.look.yaw), 10)), in_steps(input.look.pitch, 10)};
    return input;
}

Input track(const Route& route, const State& state, std::size_t& place) {
    const Waypoint& here = route.path[place];
    Input input = route.inputs[place];
    if (state.position == here.position && state.turn == here.turn) {
        ++place;
        return input;
    }
    input.look.yaw += here.turn - state.turn;
    const Vec3 error = flatten(Vec3(here.position - state.position), state.up);
    const Vec3 stride = flatten(Vec3(route.path[place + 1].position - here.position), state.up);
    const float behind = stride != Vec3(0) ? glm::dot(error, stride) / glm::dot(stride, stride) : 0;
    const bool walks = state.grounded() && here.grounded && input.move != Vec2(0);
    if (!state.gripping() && input.move != Vec2(0)) {
        // It takes about a body's height to come back to the line.
        const Vec3 aside = flatten(error, direction_or(stride, Vec3(0))) * ((walks ? 2.0F : 0.5F) / state.height);
        input.move =
            limit_length(input.move + stick_for(state, input.look, limit_length(aside, 1.0F)), glm::length(input.move));
    }
    // On foot it goes by where it is and not by the clock, so that it jumps at the edge.
    const bool begins = input.pressed != Buttons{} || (input.held - state.held) != Buttons{};
    if (walks && behind > 0.5F && glm::dot(state.velocity - state.ground.velocity, stride) >= 0 &&
        (begins || route.path[place + 1].grounded)) {
        input.held = input.held & state.held;
        input.pressed = {};
        return rounded(input);
    }
    // It waits for a landing, too.
    if (here.grounded && !state.grounded() && !state.gripping() && begins && glm::dot(state.velocity, state.up) < 0 &&
        glm::dot(Vec3(state.position - here.position), state.up) > 0) {
        input.held = input.held & state.held;
        input.pressed = {};
        return rounded(input);
    }
    ++place;
    if (place < route.inputs.size() && walks && behind < -1 && !begins && route.path[place].grounded) {
        input.pressed = route.inputs[place].pressed;
        input.held = route.inputs[place++].held;
    }
    return rounded(input);
}

} // namespace gambol::detail
