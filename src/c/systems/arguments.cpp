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

void give_bytes(net::ByteView ours, std::uint8_t* bytes, std::uint32_t capacity, std::uint32_t* length) {
    std::uint8_t* room = given(bytes, capacity, "bytes");
    give_count(ours.size(), capacity, given(length, "length"));
    std::ranges::copy(ours, reinterpret_cast<std::byte*>(room));
}

void overwrite(gambol_character& character, const State& state) {
    character.previous = character.state = state;
    character.output = {};
    character.refusals.clear();
}

} // namespace gambol::c
