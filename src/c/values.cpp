#include "c/values.hpp"

#include "character/sanitize.hpp"

namespace gambol::c {
namespace {

template <class Vector> Vector finite(const Vector& value, const char* argument) {
    if (!is_finite(value)) {
        refuse(argument, "is not finite");
    }
    return value;
}

static_assert(GAMBOL_BUTTON_JUMP == Buttons{Button::jump}.bits &&
              GAMBOL_BUTTON_SPRINT == Buttons{Button::sprint}.bits &&
              GAMBOL_BUTTON_CROUCH == Buttons{Button::crouch}.bits && GAMBOL_BUTTON_AIM == Buttons{Button::aim}.bits &&
              GAMBOL_BUTTON_DODGE == Buttons{Button::dodge}.bits &&
              GAMBOL_BUTTON_GRAPPLE == Buttons{Button::grapple}.bits &&
              GAMBOL_BUTTON_DIVE == Buttons{Button::dive}.bits && GAMBOL_BUTTON_PRONE == Buttons{Button::prone}.bits &&
              GAMBOL_BUTTON_SLOW == Buttons{Button::slow}.bits &&
              GAMBOL_BUTTON_SWAP_SHOULDER == Buttons{Button::swap_shoulder}.bits &&
              GAMBOL_BUTTON_GAME_1 == Buttons{Button::game_1}.bits &&
              GAMBOL_BUTTON_GAME_16 == Buttons{Button::game_16}.bits);
static_assert(GAMBOL_VOLUME_TRIGGER == static_cast<int>(VolumeKind::trigger) &&
              GAMBOL_VOLUME_WATER == static_cast<int>(VolumeKind::water) &&
              GAMBOL_VOLUME_WIND == static_cast<int>(VolumeKind::wind) &&
              GAMBOL_VOLUME_KILL == static_cast<int>(VolumeKind::kill));
static_assert(GAMBOL_GAME_INPUT_BYTES == sizeof(GameInput));

} // namespace

float from_c(float value, const char* argument) {
    return finite(Vec2(value), argument).x;
}

Vec2 from_c(const gambol_vec2& value, const char* argument) {
    return finite(Vec2(value.x, value.y), argument);
}

Vec3 from_c(const gambol_vec3& value, const char* argument) {
    return finite(Vec3(value.x, value.y, value.z), argument);
}

DVec3 from_c(const gambol_dvec3& value, const char* argument) {
    return finite(DVec3(value.x, value.y, value.z), argument);
}

Quat from_c(const gambol_quat& value, const char* argument) {
    const Quat rotation = finite(Quat::wxyz(value.w, value.x, value.y, value.z), argument);
    if (rotation == Quat::wxyz(0, 0, 0, 0)) {
        return no_rotation;
    }
    constexpr float rounding = 1e-6F;
    constexpr float typed_by_hand = 1e-2F;
    const float error = std::abs(glm::dot(rotation, rotation) - 1);
    if (error >= typed_by_hand) {
        refuse(argument, "is not a unit quaternion");
    }
    return error < rounding ? rotation : Quat(glm::normalize(DQuat(rotation)));
}

Look from_c(const gambol_look& value, const char* argument) {
    const Vec2 angles = finite(Vec2(value.yaw, value.pitch), argument);
    return {angles.x, angles.y};
}

MeshPlacement from_c(const gambol_placement& value, const char* argument) {
    return within(argument, ".", [&] {
        return MeshPlacement{from_c(value.position, "position"), from_c(value.rotation, "rotation"),
                             from_c(value.velocity, "velocity"), from_c(value.spin, "spin")};
    });
}

Vec3 velocity_from_c(const gambol_vec3& value, float fastest, const char* argument) {
    const Vec3 velocity = from_c(value, argument);
    if (glm::length(DVec3(velocity)) > fastest) {
        refuse(argument, "is more than 10 km/s");
    }
    return velocity;
}

BodyEffects effects_from_c(const gambol_effects& value, float fastest, const char* argument) {
    return within(argument, ".", [&] {
        return BodyEffects{velocity_from_c(value.surface_velocity, fastest, "surface_velocity"),
                           from_c(value.one_way, "one_way"), velocity_from_c(value.launch, fastest, "launch")};
    });
}

VolumeTraits from_c(const gambol_filling& value, const char* argument) {
    return within(argument, ".", [&] {
        const std::int32_t kind = constant_from_c(value.kind, GAMBOL_VOLUME_KILL, "kind", "GAMBOL_VOLUME_");
        return VolumeTraits{static_cast<VolumeKind>(kind), value.name, from_c(value.flow, "flow")};
    });
}

float not_negative(float value, const char* argument) {
    if (from_c(value, argument) < 0) {
        refuse(argument, "is negative");
    }
    return value;
}

BodyId id_from_c(BodyId id, const char* argument) {
    if (id == no_body) {
        refuse(argument, "is GAMBOL_NO_BODY");
    }
    return id;
}

DVec3 position_from_c(const Conversion& to_gambol, const gambol_dvec3& value, const char* argument) {
    const DVec3 position = to_gambol.position(from_c(value, argument));
    if (!detail::is_valid_position(position)) {
        refuse(argument, "is too far from the origin");
    }
    return position;
}

Vec3 vector_from_c(const Conversion& to_gambol, const gambol_vec3& value, const char* argument) {
    const Vec3 vector = to_gambol.vector(from_c(value, argument));
    if (!is_finite(vector)) {
        refuse(argument, "is too large");
    }
    return vector;
}

float length_from_c(const Conversion& to_gambol, float value, const char* argument) {
    constexpr float longest = 10'000;
    const float length = to_gambol.length(not_negative(value, argument));
    if (length > longest) {
        refuse(argument, "is more than 10 km");
    }
    return length;
}

MeshPlacement placement_from_c(const Conversion& to_gambol, const gambol_placement& value, const char* argument) {
    const MeshPlacement theirs = from_c(value, argument);
    return {to_gambol.position(theirs.position), to_gambol.rotation(theirs.rotation), to_gambol.vector(theirs.velocity),
            to_gambol.spin(theirs.spin)};
}

gambol_placement placement_to_c(const Conversion& to_engine, const MeshPlacement& ours) {
    return {to_c(to_engine.position(ours.position)), to_c(to_engine.rotation(ours.rotation)),
            to_c(to_engine.vector(ours.velocity)), to_c(to_engine.spin(ours.spin))};
}

Buttons named_buttons() {
    Buttons named;
    for (const ButtonName& name : button_names) {
        named.set(name.button);
    }
    return named;
}

Buttons buttons_from_c(std::uint32_t bits, const char* argument) {
    if ((bits & ~std::uint32_t{named_buttons().bits}) != 0) {
        refuse(argument, "has bits that are no buttons");
    }
    return Buttons::of(bits);
}

Input input_from_c(const Conversion& to_gambol, const gambol_input* input, const char* argument) {
    const gambol_input theirs = read(input, argument);
    return within(argument, "->", [&] {
        return to_gambol(Input{from_c(theirs.move, "move"), from_c(theirs.look, "look"),
                               buttons_from_c(theirs.held, "held"), buttons_from_c(theirs.pressed, "pressed"),
                               GameInput::of(theirs.game)});
    });
}

gambol_input input_to_c(const Conversion& to_engine, const Input& input) {
    const Input ours = to_engine(input);
    gambol_input theirs{sizeof theirs, {ours.move.x, ours.move.y}, to_c(ours.look), ours.held.bits, ours.pressed.bits};
    std::memcpy(theirs.game, ours.game.bytes.data(), sizeof theirs.game);
    return theirs;
}

gambol_hit hit_to_c(const Conversion& to_engine, const Hit& hit) {
    const Hit theirs = to_engine(hit);
    return {.normal = to_c(theirs.normal),
            .body = theirs.body,
            .surface = to_c(theirs.surface),
            .point = to_c(theirs.point),
            .fraction = theirs.fraction};
}

gambol_medium medium_to_c(const Conversion& to_engine, const Medium& medium) {
    static_assert(std::is_same_v<decltype(medium.volumes), FixedList<Medium::Presence, GAMBOL_MAX_VOLUMES>>);
    gambol_medium theirs{.depth = to_engine.length(medium.depth),
                         .current = to_c(to_engine.vector(medium.current)),
                         .wind = to_c(to_engine.vector(medium.wind))};
    for (const auto& [id, traits] : medium.volumes) {
        theirs.volumes[theirs.volume_count] = id;
        theirs.fillings[theirs.volume_count++] = {static_cast<std::int32_t>(traits.kind), traits.name,
                                                  to_c(to_engine.vector(traits.flow))};
    }
    return theirs;
}

std::int32_t constant_from_c(std::int32_t value, std::int32_t last, const char* argument, const char* prefix) {
    if (value < 0 || value > last) {
        refuse(argument, "is " + std::to_string(value) + ", which is no " + prefix + " constant");
    }
    return value;
}

} // namespace gambol::c
