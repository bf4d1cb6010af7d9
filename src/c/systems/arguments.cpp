#include "c/systems/arguments.hpp"

#include <sstream>

namespace gambol::c {

float up_to(float value, float most, const char* argument) {
    if (not_negative(value, argument) > most) {
        refuse(argument, (std::ostringstream() << "must be at most " << most).str());
    }
    return value;
}

float amount_or(float value, float otherwise, const char* argument) {
    return not_negative(value, argument) > 0 ? value : otherwise;
}

float dt_or(float value, float otherwise, const char* argument) {
    const float dt = amount_or(value, otherwise, argument);
    if (constexpr float shortest = 1e-4F; dt < shortest || dt > max_dt) {
        refuse(argument, "must be from 0.0001 to 0.25");
    }
    return dt;
}

float length_or(const Conversion& to_gambol, float value, float otherwise, const char* argument) {
    return amount_or(to_gambol.length(value), otherwise, argument);
}

void callback_failed(const char* name, const std::string& cause) {
    throw Failure(GAMBOL_ERROR_CALLBACK, std::string("the ") + name + " callback failed: " + cause);
}

Event read_event(const gambol_event* event) {
    const gambol_event theirs = read(event, "event");
    return {&given(theirs.kind, "event->kind"), from_c(theirs.value, "event->value"), theirs.body};
}

View read_view(const Conversion& to_gambol, const gambol_view& view) {
    constexpr float straight_angle = 180;
    position_from_c(to_gambol, view.position, "view->position");
    return to_gambol(View{from_c(view.position, "view->position"), from_c(view.rotation, "view->rotation"),
                          from_c(view.yaw, "view->yaw"), from_c(view.pitch, "view->pitch"),
                          from_c(view.roll, "view->roll"), up_to(view.fov, straight_angle, "view->fov"),
                          not_negative(view.near_plane, "view->near_plane"),
                          from_c(view.body_opacity, "view->body_opacity")});
}

net::ByteView read_bytes(const std::uint8_t* bytes, std::uint32_t length) {
    return std::as_bytes(std::span(given(bytes, length, "bytes"), length));
}

} // namespace gambol::c
