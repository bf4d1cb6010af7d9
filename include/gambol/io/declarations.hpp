#pragma once

#include <gambol/moves/move_info.hpp>

#include <concepts>
#include <optional>

namespace gambol {

/// For moves that are declared at run time, as a script's are. A `Name`, a `Parameter` and a `Refusal` only point at
/// what they say, and tunings, tables and events carry those pointers beyond any one move or profile. So what is kept
/// here lasts until the program ends. Equal things are kept once, so loading a script again costs nothing, and two
/// moves that declare the same parameter share it. Any thread may call these, during a step too.
class Declarations {
public:
    /// A zero follows it. Put what varies in an event's value or a refusal's figures, and not in the text.
    static std::string_view keep(std::string_view text);
    /// With its text and its words. It may be cast to the class of its `kind`. A profile checks it, as it takes it.
    static const Parameter& keep(const Parameter& parameter);
    /// As in `const Number& speed = Declarations::keep(Number{Name(key), 5, unit, {0, 9}, help})`.
    template <std::derived_from<Parameter> Kind> static const Kind& keep(const Kind& parameter) {
        return static_cast<const Kind&>(keep(static_cast<const Parameter&>(parameter)));
    }
    /// The list, for a table. Its parameters must last already.
    static ParameterList keep(ParameterList parameters);

    // Each is spelt as in C++, such as "on_wall".
    static std::optional<Trait> trait(std::string_view name);
    static std::optional<PoseKind> pose(std::string_view name);
    /// One for each trait that it has. `names(Trait(~0U))` lists them all, without the unions "on_foot" and "free".
    static std::vector<std::string_view> names(Trait traits);
    /// Empty past the last.
    static std::string_view name(PoseKind pose);
};

} // namespace gambol
