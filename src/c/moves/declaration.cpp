// A caller's callbacks as a move or a layer.
#include "c/handles.hpp"
#include "c/moves/context.hpp"
#include "c/parameters.hpp"

#include <gambol/io/declarations.hpp>
#include <gambol/moves/context.hpp>

using namespace gambol;
using namespace gambol::c;

thread_local const gambol_profile* c::profile_in_question = nullptr;

namespace {

static_assert(GAMBOL_VARIABLE_NUMBER == static_cast<int>(VariableInfo::Kind::number) &&
              GAMBOL_VARIABLE_VECTOR == static_cast<int>(VariableInfo::Kind::vector) &&
              GAMBOL_VARIABLE_COUNT == static_cast<int>(VariableInfo::Kind::count) &&
              GAMBOL_VARIABLE_FLAG == static_cast<int>(VariableInfo::Kind::flag));
static_assert(GAMBOL_HINT_PLAIN == static_cast<int>(ControlHint::Use::plain) &&
              GAMBOL_HINT_GAIT == static_cast<int>(ControlHint::Use::gait) &&
              GAMBOL_HINT_AT_HOOK == static_cast<int>(ControlHint::Use::at_hook) &&
              GAMBOL_HINT_AT_SURFACE == static_cast<int>(ControlHint::Use::at_surface));

/// What a move and a layer share. `Base` is one of the two.
template <class Base> class Called : public Base {
public:
    Called(MoveInfo info, const gambol_move& theirs) : Base(std::move(info)), theirs_(theirs) {}
    Called(const Called&) = delete;
    Called& operator=(const Called&) = delete;
    ~Called() override {
        if (is_taken && theirs_.release != nullptr) {
            guarded("release", [&] { theirs_.release(theirs_.user); });
        }
    }

    void upkeep(MoveContext& context) const override { act("upkeep", theirs_.upkeep, context); }

    [[nodiscard]] std::string_view hindrance(const Tuning& /*tuning*/, Trait others) const override {
        std::string_view found;
        if (theirs_.hindrance != nullptr && profile_in_question != nullptr) {
            const auto work = [&] {
                const char* reason = nullptr;
                Lent().require_ok(
                    theirs_.hindrance(theirs_.user, profile_in_question, static_cast<uint32_t>(others), &reason));
                found = CallbackWatch::hold(reason != nullptr ? reason : "");
            };
            CallbackWatch::call("hindrance", work, this->info().name.text);
        }
        return found;
    }

    bool is_taken = false; ///< By a profile. Until then `user` is still the caller's to free.

protected:
    void act(const char* name, gambol_act_callback callback, MoveContext& context) const {
        if (callback != nullptr) {
            call(name, context, false, [&](gambol_context& lent) { return callback(theirs_.user, &lent); });
        }
    }

    bool ask(const char* name, gambol_ask_callback callback, MoveContext& context, bool only_asks) const {
        std::int32_t yes = 0;
        return callback != nullptr &&
               call(name, context, only_asks,
                    [&](gambol_context& lent) { return callback(theirs_.user, &lent, &yes); }) &&
               yes != 0;
    }

    const gambol_move theirs_; ///< Only `user` and the callbacks still point at anything.

private:
    /// Returns whether it succeeded.
    template <class Callback>
    bool call(const char* name, MoveContext& context, bool only_asks, Callback callback) const {
        // No other kind of world ever meets a profile of the C API.
        const Adapter& adapter = static_cast<const CallerWorld&>(context.world).adapter;
        bool succeeded = false;
        const auto work = [&] {
            gambol_context lent{{}, context, this->info(), adapter.to_gambol, adapter.to_engine, only_asks};
            lent.require_ok(callback(lent));
            succeeded = true;
        };
        CallbackWatch::call(name, work, this->info().name.text);
        return succeeded;
    }
};

/// How a move looks is read from its variables, so that drawing never calls back.
struct Looks {
    std::vector<PoseKind> poses;
    Name pose_variable;
    Name duration_variable;
};

class CalledMove final : public Called<Move> {
public:
    CalledMove(MoveInfo info, const gambol_move& theirs, Looks looks)
        : Called(std::move(info), theirs), looks_(std::move(looks)) {}

    // `only_asks` keeps the constness that these two cast away.
    [[nodiscard]] bool can_start(const MoveContext& context) const override {
        return ask("can_start", theirs_.can_start, const_cast<MoveContext&>(context), true);
    }
    [[nodiscard]] bool finished(const MoveContext& context) const override {
        return ask("finished", theirs_.finished, const_cast<MoveContext&>(context), true);
    }
    void start(MoveContext& context) const override { act("start", theirs_.start, context); }
    void update(MoveContext& context) const override { act("update", theirs_.update, context); }
    void stop(MoveContext& context) const override { act("stop", theirs_.stop, context); }

    [[nodiscard]] Appearance appearance(const MoveView& view) const override {
        const auto index = static_cast<std::size_t>(view.recall(Variable<int>(looks_.pose_variable)));
        Appearance shown = kit::pulling_up_or(view, index < looks_.poses.size() ? looks_.poses[index] : info().pose);
        if (const float duration = view.recall(Variable<float>(looks_.duration_variable)); duration > 0) {
            shown.duration = duration;
        }
        return shown;
    }

private:
    Looks looks_;
};

class CalledLayer final : public Called<Layer> {
public:
    using Called::Called;

    bool apply(MoveContext& context) const override { return ask("apply", theirs_.apply, context, false); }
};

Trait traits_from_c(std::uint32_t bits, const char* argument) {
    const auto traits = static_cast<Trait>(bits);
    if (Declarations::names(traits).size() != static_cast<std::size_t>(std::popcount(bits))) {
        refuse(argument, "has bits that are no traits");
    }
    return traits;
}

Transition::When when_from_c(std::int32_t waits) {
    return waits != 0 ? Transition::When::finished : Transition::When::interrupt;
}

VariableInfo variable_from_c(const gambol_variable& theirs) {
    const std::int32_t kind = constant_from_c(theirs.kind, GAMBOL_VARIABLE_FLAG, "kind", "GAMBOL_VARIABLE_");
    return {key_from_c(theirs.name, "name", Key::plain), static_cast<VariableInfo::Kind>(kind),
            theirs.lasts != 0 ? Keep::always : Keep::while_active};
}

Entry entry_from_c(const gambol_entry& theirs) {
    if (theirs.from == 0) {
        refuse("from", "has no traits");
    }
    return {traits_from_c(theirs.from, "from"), theirs.priority != 0 ? theirs.priority : Entry{}.priority,
            when_from_c(theirs.waits)};
}

Transition transition_from_c(const gambol_transition& theirs) {
    return {key_from_c(theirs.from, "from", Key::plain), key_from_c(theirs.to, "to", Key::plain),
            when_from_c(theirs.waits)};
}

/// Null for a null key.
const Parameter* own_parameter(const MoveInfo& info, const char* key, Parameter::Kind kind, const char* argument,
                               const char* sort) {
    if (key == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find(info.parameters, Name(key), &Parameter::key);
    if (found == info.parameters.end() || (*found)->kind != kind) {
        refuse(argument, std::string("is '") + key + "', which is no " + sort + " among its parameters");
    }
    return *found;
}

Name own_variable(const MoveInfo& info, const char* name, VariableInfo::Kind kind, const char* argument,
                  const char* sort) {
    if (name == nullptr) {
        return {};
    }
    const auto found = std::ranges::find(info.variables, Name(name), &VariableInfo::name);
    if (found == info.variables.end() || found->kind != kind) {
        refuse(argument, std::string("is '") + name + "', which is no " + sort + " among its variables");
    }
    return found->name;
}

ControlHint hint_from_c(const MoveInfo& info, const gambol_move& theirs) {
    ControlHint hint{.label = text_from_c(theirs.hint),
                     .choice = static_cast<const Choice*>(
                         own_parameter(info, theirs.hint_choice, Parameter::Kind::choice, "hint_choice", "choice")),
                     .use = static_cast<ControlHint::Use>(
                         constant_from_c(theirs.hint_use, GAMBOL_HINT_AT_SURFACE, "hint_use", "GAMBOL_HINT_")),
                     .game = GameInput::of(theirs.hint_game)};
    if (hint.choice != nullptr && !std::ranges::all_of(hint.choice->choices, button_called)) {
        refuse("hint_choice", "has a word that is no button's name");
    }
    const Buttons buttons = buttons_from_c(theirs.hint_buttons, "hint_buttons");
    for (const ButtonName& known : button_names) {
        if (buttons.has(known.button)) {
            hint.buttons.push_back(known.button);
        }
    }
    return hint;
}

MoveInfo info_from_c(const gambol_move& theirs) {
    MoveInfo info{.name = key_from_c(theirs.name, "name", Key::plain),
                  .parameters =
                      read_all(theirs.parameters, theirs.parameter_count, "parameters",
                               [](const gambol_parameter& one) { return parameter_from_c(one, Key::dotted); }),
                  .variables = read_all(theirs.variables, theirs.variable_count, "variables", variable_from_c),
                  .traits = traits_from_c(theirs.traits, "traits"),
                  .entries = read_all(theirs.entries, theirs.entry_count, "entries", entry_from_c)};
    info.hint = hint_from_c(info, theirs);
    info.enabled =
        static_cast<const Toggle*>(own_parameter(info, theirs.enabled, Parameter::Kind::toggle, "enabled", "toggle"));
    // An ability lists its switch by itself.
    std::erase(info.parameters, info.enabled);
    return info;
}

Looks looks_from_c(const MoveInfo& info, const gambol_move& theirs) {
    Looks looks{
        {},
        own_variable(info, theirs.pose_variable, VariableInfo::Kind::count, "pose_variable", "count"),
        own_variable(info, theirs.duration_variable, VariableInfo::Kind::number, "duration_variable", "number")};
    for (const std::string_view word : words_from_c(theirs.poses)) {
        const std::optional<PoseKind> pose = Declarations::pose(word);
        if (!pose) {
            refuse("poses", "has '" + std::string(word) + "', which is no pose");
        }
        looks.poses.push_back(*pose);
    }
    return looks;
}

/// A field that would do nothing is a mistake.
void require_one_sort(const gambol_move& theirs) {
    if (theirs.apply == nullptr && (theirs.can_start == nullptr || theirs.update == nullptr)) {
        refuse("move", "needs can_start and update, or for a layer apply");
    }
    const bool has_more = theirs.can_start != nullptr || theirs.start != nullptr || theirs.update != nullptr ||
                          theirs.finished != nullptr || theirs.stop != nullptr || theirs.transition_count > 0 ||
                          theirs.pose_variable != nullptr || theirs.duration_variable != nullptr;
    if (theirs.apply != nullptr && has_more) {
        refuse("move", "has apply, and so is a layer, but also has what only a move can use");
    }
}

} // namespace

gambol_result gambol_profile_add_move(gambol_profile* profile, const gambol_move* move) {
    return guarded(__func__, [&] {
        Profile& self = *to_change(profile, "profile").profile;
        const gambol_move theirs = read(move, "move");
        require_one_sort(theirs);
        MoveInfo info = within("move", "->", [&] { return info_from_c(theirs); });
        Looks looks = within("move", "->", [&] { return looks_from_c(info, theirs); });
        const std::vector<Transition> rows =
            read_all(theirs.transitions, theirs.transition_count, "move->transitions", transition_from_c);
        info.pose = looks.poses.empty() ? PoseKind::gait : looks.poses.front();
        if (theirs.apply != nullptr) {
            const auto layer = std::make_shared<CalledLayer>(std::move(info), theirs);
            require(self.add_layer(layer));
            layer->is_taken = true;
        } else {
            const auto added = std::make_shared<CalledMove>(std::move(info), theirs, std::move(looks));
            require(self.add_move(added, rows));
            added->is_taken = true;
        }
    });
}
