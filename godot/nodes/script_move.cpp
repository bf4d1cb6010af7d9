#include "nodes/script_move.hpp"

#include "nodes/move_context.hpp"

#include <gambol/io/declarations.hpp>

#include <godot_api.hpp>

namespace gambol::gd {
namespace {

using Names = Builtin<GDEXTENSION_VARIANT_TYPE_DICTIONARY>;

/// GambolMove.
struct MoveResource final : Instance {
    using Instance::Instance;

    StringName move_name;
    int traits = 0;
    int starts_from = static_cast<int>(Trait::free);
    int priority = Entry().priority;
    Names memory;
    Names lasting_memory;
};

void add_variables(const Variant& memory, Keep keep, MoveInfo& info) {
    for (const Variant& key : memory.items()) {
        constexpr std::array types{plain_type<double>, plain_type<Vec3>, plain_type<std::int64_t>, plain_type<bool>};
        const auto* type = std::ranges::find(
            types, memory[key].type() == plain_type<std::int64_t> ? memory[key].as<std::int64_t>() : -1);
        if (type == types.end()) {
            throw Mistake("the memory '" + key.text() + "' of the move " + std::string(info.name.text) +
                          " must be TYPE_FLOAT, TYPE_VECTOR3, TYPE_INT or TYPE_BOOL");
        }
        info.variables.push_back(
            {Declarations::keep(key.text()), static_cast<VariableInfo::Kind>(type - types.begin()), keep});
    }
}

/// Calls the script's methods.
template <class Base> class Scripted : public Base {
public:
    Scripted(MoveInfo info, Variant resource)
        : Base(std::move(info)), resource_(std::move(resource)), context_(instantiate("GambolMoveContext"_name)) {}

    void upkeep(MoveContext& context) const override { run("_upkeep"_name, context); }

protected:
    bool run(const StringName& method, MoveContext& context, bool may_change = true) const {
        ScriptContext::Call& call = Instance::of<ScriptContext>(context_.object())->call;
        const ScriptContext::Call outer = std::exchange(call, {&context, &this->info(), may_change});
        const Variant result = resource_.call(method, context_);
        call = outer;
        return result.as<bool>();
    }
    [[nodiscard]] bool ask(const StringName& method, const MoveContext& context) const {
        return run(method, const_cast<MoveContext&>(context), false);
    }

private:
    Variant resource_;
    Variant context_;
};

class ScriptMove final : public Scripted<Move> {
public:
    using Scripted::Scripted;

    [[nodiscard]] bool can_start(const MoveContext& context) const override { return ask("_can_start"_name, context); }
    void start(MoveContext& context) const override { run("_start"_name, context); }
    void update(MoveContext& context) const override { run("_update"_name, context); }
    [[nodiscard]] bool finished(const MoveContext& context) const override { return ask("_is_finished"_name, context); }
    void stop(MoveContext& context) const override { run("_stop"_name, context); }
};

class ScriptLayer final : public Scripted<Layer> {
public:
    using Scripted::Scripted;

    bool apply(MoveContext& context) const override { return run("_apply"_name, context); }
};

} // namespace

void add_script_move(const Variant& resource, Profile& profile) {
    const auto* move = Instance::of<MoveResource>(resource.object());
    if (move == nullptr) {
        throw Mistake("an entry of moves is empty, or no GambolMove");
    }
    MoveInfo info{.name = Declarations::keep(Variant(move->move_name).text()),
                  .traits = static_cast<Trait>(move->traits)};
    if (info.name.text.empty()) {
        throw Mistake("an entry of moves has no move_name: set it in its script's _init");
    }
    add_variables(move->memory, Keep::while_active, info);
    add_variables(move->lasting_memory, Keep::always, info);
    const auto has = [&](const StringName& method) {
        return GODOT(ObjectHasScriptMethod, object_has_script_method)(move->self.pointer, &method) != 0;
    };
    Status status;
    if (has("_apply"_name)) {
        status = profile.add_layer(std::make_shared<ScriptLayer>(std::move(info), resource));
    } else if (has("_can_start"_name) && has("_update"_name)) {
        info.entries = {{static_cast<Trait>(move->starts_from), move->priority}};
        status = profile.add_move(std::make_shared<ScriptMove>(std::move(info), resource));
    } else {
        status = {"the move " + std::string(info.name.text) +
                  " needs a script with _can_start and _update, or with _apply"};
    }
    if (!status.ok()) {
        throw Mistake(status.error);
    }
}

void carry_over(const Profile& from, const Profile& to, State& state) {
    const State before = state;
    state.controls.forbidden = 0;
    for (const Name& ability : from.abilities()) {
        state.controls.forbidden |= before.controls.forbidden & from.mask(ability) ? to.mask(ability) : 0;
        const MoveInfo& info = *from.info(ability.id);
        for (const VariableInfo& stored : info.variables) {
            with_variable(info, std::string(stored.name.text), [&](const auto& variable) {
                return Variant(to.remember(state, ability, variable, from.recall(before, ability, variable)));
            });
        }
    }
}

void declare_script_moves() {
    using Own = MoveResource;
    ScriptContext::declare();
    Class type("GambolMove", "Resource", Class::make<Own>,
               "A move of your own. Extend it, describe it in _init, and add it to [member GambolCharacter3D.moves]. "
               "Characters may share one, so keep what changes in its memory.");
    for (const std::string_view name : Declarations::names(static_cast<Trait>(~0U))) {
        type.constant("Trait", "trait_" + std::string(name), static_cast<std::int64_t>(*Declarations::trait(name)),
                      true);
    }
    const std::vector<Property> context{
        {.name = "context", .type = plain_type<Object>, .class_name = "GambolMoveContext"}};
    constexpr Type nothing = GDEXTENSION_VARIANT_TYPE_NIL;
    type.constant("Trait", "trait_on_foot", static_cast<std::int64_t>(Trait::on_foot), true)
        .constant("Trait", "trait_free", static_cast<std::int64_t>(Trait::free), true)
        .property({.name = "move_name", .usage = 0}, &Own::move_name,
                  "In lower case. With the name of a built-in move, it takes that one's place.")
        .property({.name = "traits", .usage = 0}, &Own::traits,
                  "What it is like, which decides the moves that can follow it.")
        .property({.name = "starts_from", .usage = 0}, &Own::starts_from,
                  "It may interrupt each move that has any of these traits.")
        .property({.name = "priority", .usage = 0}, &Own::priority,
                  "Of the moves that can start, the highest does. The built-in ones are below 200.")
        .property({.name = "memory", .usage = 0}, &Own::memory,
                  "Names, each with TYPE_FLOAT, TYPE_VECTOR3, TYPE_INT or TYPE_BOOL. They start as zero whenever the "
                  "move starts.")
        .property({.name = "lasting_memory", .usage = 0}, &Own::lasting_memory,
                  "As [member memory], for what outlasts the move.")
        .overridable("_can_start", context, plain_type<bool>, "Whether it starts now. It may only read.")
        .overridable("_start", context, nothing, "")
        .overridable("_update", context, nothing, "Decides this tick's velocity and travel.")
        .overridable("_is_finished", context, plain_type<bool>,
                     "Whether the ordinary moves take over. It may only read.")
        .overridable("_stop", context, nothing, "Follows each _start.")
        .overridable("_upkeep", context, nothing, "Runs in every tick, active or not: for cooldowns and refills.")
        .overridable("_apply", context, plain_type<bool>,
                     "Makes it a layer, which acts on top of the active move. Returns whether it acted.");
}

} // namespace gambol::gd
