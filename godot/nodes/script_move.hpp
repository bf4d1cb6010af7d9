#pragma once

#include "binding/classes.hpp"

#include <gambol/character/profile.hpp>

namespace gambol::gd {

/// Declares GambolMove, which a script extends, and the GambolMoveContext that its methods are given.
void declare_script_moves();

/// Adds a GambolMove as it is now. Throws if something is wrong with it.
void add_script_move(const Variant& resource, Profile& profile);

/// A move's bit and its memory depend on the moves before it. This keeps both by name, from one profile to another.
void carry_over(const Profile& from, const Profile& to, State& state);

/// The variable of this name, as `read(Variable<Type>)` gives it. Throws if the move has none.
Variant with_variable(const MoveInfo& info, const std::string& name, const auto& use) {
    for (const VariableInfo& variable : info.variables) {
        if (variable.name.text == name) {
            using Kind = VariableInfo::Kind;
            return variable.kind == Kind::number   ? use(Variable<float>(variable.name))
                   : variable.kind == Kind::vector ? use(Variable<Vec3>(variable.name))
                   : variable.kind == Kind::count  ? use(Variable<int>(variable.name))
                                                   : use(Variable<bool>(variable.name));
        }
    }
    throw Mistake("the move " + std::string(info.name.text) + " has nothing named '" + name + "' in its memory");
}

} // namespace gambol::gd
