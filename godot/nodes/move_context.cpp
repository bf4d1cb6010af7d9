#include "nodes/move_context.hpp"

#include "nodes/actions.hpp"
#include "nodes/character.hpp"
#include "nodes/script_move.hpp"

#include <gambol/io/declarations.hpp>
#include <gambol/moves/context.hpp>

namespace gambol::gd {
namespace {

using Context = ScriptContext;
using Dictionary = Builtin<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;

const CharacterNode& character_of(const MoveContext& context) {
    return *static_cast<const CharacterNode*>(context.user);
}

/// Empty for no hit, as Godot's own queries are.
Variant hit_of(const MoveContext& context, const std::optional<Hit>& hit) {
    if (!hit) {
        return Variant::dictionary();
    }
    return Variant::dictionary({{"position", Vec3(hit->point)},
                                {"normal", hit->normal},
                                {"fraction", hit->fraction},
                                {"collider", character_of(context).node_of(hit->body)},
                                {"id", static_cast<std::int64_t>(hit->body)}});
}

Vec3 level_direction(const MoveContext& context, const Vec3& toward) {
    return direction_or(flatten(toward, context.state.up), kit::ahead_of(context.state));
}

} // namespace

const MoveContext& ScriptContext::seen() const {
    if (call.context == nullptr) {
        throw Mistake("a context can be used only during the call of the move that it was given to");
    }
    return *call.context;
}

MoveContext& ScriptContext::changed() const {
    static_cast<void>(seen());
    if (!call.may_change) {
        throw Mistake("_can_start and _is_finished of the move " + std::string(call.info->name.text) +
                      " may only read");
    }
    return *call.context;
}

const kit::Wall& ScriptContext::wall() const {
    if (!call.wall) {
        throw Mistake("there is no wall: find_wall or follow_wall must find one first, in the same call");
    }
    return *call.wall;
}

void ScriptContext::declare_state(Class& type) {
    type.reading(
            "delta", [](Context& own) { return own.seen().dt; },
            "Seconds in this tick. It is 0 when a move is asked again after the body has moved.")
        .reading(
            "position", [](Context& own) { return Vec3(own.seen().state.position); }, "Of the feet.")
        .reading(
            "velocity", [](Context& own) { return own.seen().state.velocity; },
            "Relative to what it last stood on or held.")
        .reading(
            "up", [](Context& own) { return own.seen().state.up; }, "Against gravity.")
        .reading(
            "wish", [](Context& own) { return own.seen().wish; },
            "The move input in the world: level, and at most 1 long.")
        .reading(
            "look",
            [](Context& own) { return view_rotation(own.seen().state, own.seen().state.look) * Vec3(0, 0, -1); },
            "Where the view looks.")
        .reading(
            "move_time", [](Context& own) { return own.seen().state.move_time; },
            "Seconds since the active move started.")
        .reading(
            "character",
            [](Context& own) {
                const CharacterNode& node = character_of(own.seen());
                return Typed<"GambolCharacter3D">(node.is_freed ? Object() : node.self);
            },
            "The node. What a move reads of it does not rewind.")
        .property(
            {.name = "gravity", .usage = 0}, [](Context& own) { return own.seen().gravity; },
            [](Context& own, float gravity) { own.changed().gravity = gravity; },
            "m/s² for this tick. A layer may change it.")
        .method(
            "is_on_floor", {}, [](Context& own) { return own.seen().state.grounded(); }, "")
        .method(
            "is_active", {}, [](Context& own) { return own.seen().is_active(); },
            "Whether the move that is being called is the active one.")
        .method(
            "has_trait", {"traits"},
            [](Context& own, int traits) { return own.seen().has(static_cast<Trait>(traits)); },
            "Whether the active move has any of these traits of [GambolMove].")
        .method(
            "is_pressed", {"button"},
            [](Context& own, const std::string& name) { return own.seen().pressed(button_named(name)); },
            "Whether it went down in this tick, and no move has used that.")
        .method(
            "is_held", {"button"},
            [](Context& own, const std::string& name) { return own.seen().held(button_named(name)); }, "")
        .method(
            "is_released", {"button"},
            [](Context& own, const std::string& name) { return own.seen().released(button_named(name)); }, "")
        .method(
            "use_press", {"button"},
            [](Context& own, const std::string& name) { own.changed().use(button_named(name)); },
            "Keeps other moves from acting on this tick's press.")
        .method(
            "scaled", {"length"}, [](Context& own, float length) { return own.seen().scaled(length); },
            "A length or a speed at the profile's scale.")
        .method(
            "recall", {"name"},
            [](Context& own, const std::string& name) {
                const MoveContext& context = own.seen();
                return with_variable(*own.call.info, name,
                                     [&](const auto& variable) { return Variant(context.recall(variable)); });
            },
            "Reads from the move's memory, which is saved and rewinds with the character.")
        .method(
            "remember", {"name", "value"},
            [](Context& own, const std::string& name, const Variant& value) {
                MoveContext& context = own.changed();
                with_variable(*own.call.info, name, [&]<class Stored>(const Variable<Stored>& variable) {
                    if (const Type wanted = property_of<Stored>().type; !value.fits(wanted)) {
                        throw Mistake("'" + name + "' holds the type " + name_of(wanted) + ", not " +
                                      name_of(value.type()));
                    }
                    context.remember(variable, value_of<Stored>(value));
                    return Variant();
                });
            },
            "Writes to the move's memory.")
        .method("emit_event", {"kind", "value"},
                [](Context& own, const std::string& kind, float value) {
                    own.changed().emit(Declarations::keep(kind), value);
                },
                "Sends [signal GambolCharacter3D.event_occurred] once the tick is over.", {0.0});
}

void ScriptContext::declare_motion(Class& type) {
    type.method(
            "drive", {"velocity", "travel"},
            [](Context& own, const Vec3& velocity, const Vec3& travel) { own.changed().drive(velocity, travel); },
            "Sets the velocity at the end of the tick, and the travel during it. Gambol does the colliding.")
        .method(
            "leave_floor", {}, [](Context& own) { own.changed().leave_ground(); },
            "Takes off, so that the travel may go up.")
        .method(
            "steer_and_fall", {}, [](Context& own) { kit::steer_and_fall(own.changed()); }, "Drives it as in the air.")
        .method(
            "coast", {}, [](Context& own) { kit::coast(own.changed()); }, "Drives it in a fall, with no steering.")
        .method(
            "walk", {"speed"}, [](Context& own, float speed) { kit::walk_toward_wish(own.changed(), speed); },
            "Drives it over the ground, toward the wish.")
        .method(
            "face", {"direction"}, [](Context& own, const Vec3& direction) { kit::face(own.changed(), direction); },
            "Turns the body that way.")
        .method(
            "set_crouched", {"crouched"},
            [](Context& own, bool crouched) { kit::set_crouched(own.changed(), crouched); },
            "Crouches, or stands if there is room.")
        .method("end_move", {"time_left"},
                [](Context& own, float time) { kit::end_move(own.changed(), std::clamp(time, 0.0F, own.seen().dt)); },
                "Ends the move, and gives the last seconds of the tick to the ordinary ones.", {0.0});
}

void ScriptContext::declare_probes(Class& type) {
    type.method(
            "cast_ray", {"from", "to"},
            [](Context& own, const Vec3& from, const Vec3& to) {
                return Dictionary(hit_of(own.seen(), own.seen().motor.cast_ray(DVec3(from), to - from)));
            },
            "The first hit's position, normal, fraction and collider; empty if there is none.")
        .method(
            "cast_sphere", {"from", "to", "radius"},
            [](Context& own, const Vec3& from, const Vec3& to, float radius) {
                return Dictionary(
                    hit_of(own.seen(), own.seen().motor.sweep({DVec3(from), DVec3(from), radius}, to - from)));
            },
            "As [method cast_ray], for a sphere.")
        .method(
            "find_ledge", {"toward", "distance", "reach"},
            [](Context& own, const Vec3& toward, float distance, float reach) {
                const std::optional<kit::Ledge> ledge =
                    kit::find_ledge(own.seen(), {level_direction(own.seen(), toward), distance, reach});
                return Dictionary(hit_of(own.seen(), ledge ? std::optional(ledge->edge) : std::nullopt));
            },
            "The edge of a top to stand on, up to a distance ahead and a reach above the feet.")
        .method(
            "take_grip", {"hit"},
            [](Context& own, const Dictionary& given) {
                const Variant hit(given);
                if (hit["id"].is_nil()) {
                    throw Mistake("take_grip needs a hit from cast_ray, cast_sphere or find_ledge");
                }
                kit::take_grip(own.changed(), {0, DVec3(value_of<Vec3>(hit["position"])), value_of<Vec3>(hit["normal"]),
                                               static_cast<BodyId>(hit["id"].as<std::int64_t>())});
            },
            "Holds the point of a hit, which then rides its body.")
        .method(
            "follow_grip", {},
            [](Context& own) {
                MoveContext& context = own.changed();
                const std::optional<Vec3> velocity = kit::follow_grip(context);
                return Dictionary(velocity ? Variant::dictionary(
                                                 {{"position", Vec3(context.state.position) + context.state.grip.point},
                                                  {"normal", context.state.grip.normal},
                                                  {"velocity", *velocity}})
                                           : Variant::dictionary());
            },
            "Call it in each update. The grip's position, normal and velocity; empty if its body is gone.")
        .method(
            "find_wall", {"toward"},
            [](Context& own, const Vec3& toward) {
                own.call.wall = kit::find_wall(own.seen(), level_direction(own.seen(), toward));
                return Dictionary(hit_of(own.seen(), own.call.wall ? std::optional(own.call.wall->hit) : std::nullopt));
            },
            "A wall within reach, at both hip and shoulder.")
        .method(
            "hold_wall", {}, [](Context& own) { kit::hold_wall(own.changed(), own.wall()); },
            "Takes hold of the wall that [method find_wall] has just found.")
        .method(
            "follow_wall", {},
            [](Context& own) {
                own.call.wall = kit::follow_wall(own.changed());
                return Dictionary(hit_of(own.seen(), own.call.wall ? std::optional(own.call.wall->hit) : std::nullopt));
            },
            "Call it in each update. The wall that is held; empty past its end, and then the move is over.")
        .method(
            "drive_on_wall", {"velocity", "travel"},
            [](Context& own, const Vec3& velocity, const Vec3& travel) {
                kit::drive_on_wall(own.changed(), own.wall(), kit::hold_wall(own.changed(), own.wall()), velocity,
                                   travel);
            },
            "As [method drive], along the wall that [method follow_wall] has just found, and relative to it.");
}

void ScriptContext::declare() {
    Class type("GambolMoveContext", "RefCounted", Class::make<Context>,
               "What a [GambolMove] sees and changes during one call.");
    declare_state(type);
    declare_motion(type);
    declare_probes(type);
}

} // namespace gambol::gd
