#pragma once

#include "binding/method.hpp"

#include <atomic>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

// Classes of our own in Godot. A C++ exception becomes an error that names the object, and never reaches the engine.
namespace gambol::gd {

/// Thrown for a mistake of the user's.
using Mistake = std::runtime_error;

/// A property, an argument or a result.
struct Property {
    std::string name{};
    Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    int hint = 0;
    std::string hint_text{};
    std::optional<int> usage{}; ///< By default it is stored, and shown in the inspector.
    std::string class_name{};
};

/// The C++ side of an object of one of our classes.
class Instance {
public:
    explicit Instance(Object object) : self(object) {}
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    virtual ~Instance() = default;

    /// Null for an object of any other class.
    template <class Own> static Own* of(Object object) { return dynamic_cast<Own*>(find(object)); }

    virtual void notify(int /*what*/) {}
    // For properties that are not declared with the class.
    virtual bool set(const StringName& /*name*/, const Variant& /*value*/) { return false; }
    [[nodiscard]] virtual std::optional<Variant> get(const StringName& /*name*/) const { return std::nullopt; }
    [[nodiscard]] virtual std::vector<Property> properties() const { return {}; }
    /// What the inspector's arrow puts back, if that is not the class's default.
    [[nodiscard]] virtual std::optional<Variant> revert(const StringName& /*name*/) const { return std::nullopt; }

    const Object self;
    /// A script has freed `self` during a call of ours, whose end deletes this.
    bool is_freed = false;
    std::atomic<int> calls = 0;

private:
    static Instance* find(Object object);
};

/// An object of one class, or null, in a signature. It keeps a counted one alive.
template <Literal Called> struct Typed : Variant {
    Typed(Variant value = {}) : Variant(std::move(value)) {}

    static constexpr const char* class_name = Called.text;
};

template <class Value> Property property_of() {
    if constexpr (requires { Value::class_name; }) {
        return {.type = GDEXTENSION_VARIANT_TYPE_OBJECT, .class_name = Value::class_name};
    } else if constexpr (std::is_same_v<Value, std::string>) {
        return {.type = GDEXTENSION_VARIANT_TYPE_STRING};
    } else if constexpr (std::is_same_v<Value, int> || std::is_same_v<Value, float>) {
        return {.type = std::is_same_v<Value, int> ? GDEXTENSION_VARIANT_TYPE_INT : GDEXTENSION_VARIANT_TYPE_FLOAT};
    } else if constexpr (std::is_same_v<Value, Variant> || IsPlain<Value>) {
        return {.type = plain_type<Value>};
    } else {
        return []<Type Kind>(const Builtin<Kind>*) { return Property{.type = Kind}; }(static_cast<Value*>(nullptr));
    }
}

/// It refuses a number that is not finite, so that none reaches a character.
template <class Value> Value value_of(const Variant& given) {
    if constexpr (std::is_same_v<Value, std::string>) {
        return given.text();
    } else if constexpr (std::is_same_v<Value, int>) {
        return static_cast<int>(given.as<std::int64_t>());
    } else if constexpr (std::is_same_v<Value, float>) {
        return value_of<Vec2>(Vec2(static_cast<float>(given.as<double>()))).x;
    } else if constexpr (IsPlain<Value>) {
        const auto value = given.as<Value>();
        if constexpr (std::is_same_v<Value, Vec2> || std::is_same_v<Value, Vec3>) {
            if (!is_finite(value)) {
                throw Mistake("a number is NaN or infinite, so the call was ignored");
            }
        }
        return value;
    } else {
        return Value(given);
    }
}

/// A function of a class, whatever its signature.
struct Function {
    std::vector<Property> arguments{};
    std::optional<Property> result{};
    std::function<Variant(Instance*, std::span<const Variant* const>)> run{};
    std::vector<Variant> defaults{}; ///< Of the last arguments.

    /// From a member function, or a lambda that takes the instance first.
    template <class Work> static Function of(Work work) {
        if constexpr (std::is_member_function_pointer_v<Work>) {
            return of_member(work);
        } else {
            return of_signature(std::function(std::move(work)));
        }
    }

private:
    template <class Result, class Own, class... Arguments>
    static Function of_member(Result (Own::*work)(Arguments...)) {
        return of_signature(std::function<Result(Own&, Arguments...)>(work));
    }
    template <class Result, class Own, class... Arguments>
    static Function of_member(Result (Own::*work)(Arguments...) const) {
        return of_signature(std::function<Result(Own&, Arguments...)>(work));
    }
    template <class Result, class Own, class... Arguments>
    static Function of_signature(std::function<Result(Own&, Arguments...)> work) {
        Function made{{property_of<std::decay_t<Arguments>>()...}};
        if constexpr (!std::is_void_v<Result>) {
            made.result = property_of<std::decay_t<Result>>();
        }
        made.run = [work = std::move(work)](Instance* instance, std::span<const Variant* const> given) {
            return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
                const auto call = [&] {
                    return work(static_cast<Own&>(*instance), value_of<std::decay_t<Arguments>>(*given[Index])...);
                };
                if constexpr (std::is_void_v<Result>) {
                    return call(), Variant();
                } else {
                    return Variant(call());
                }
            }(std::index_sequence_for<Arguments...>());
        };
        return made;
    }
};

/// Declares a class. Each `help` goes into the editor's tooltips and reference.
class Class {
public:
    using Make = Instance* (*)(Object);
    using Names = std::initializer_list<const char*>;

    /// Without `help`, users do not see the class.
    Class(const char* name, const char* parent, Make maker, std::string_view help = {});
    template <class Own> static Instance* make(Object object) { return new Own(object); }

    Class& method(const char* name, Names arguments, auto work, std::string_view help,
                  std::vector<Variant> defaults = {}) {
        return add_method(name, arguments, Function::of(work), help, std::move(defaults));
    }
    /// It gets the methods get_NAME and set_NAME, and the type that the first returns.
    Class& property(Property property, auto get, auto set, std::string_view help) {
        return add_property(std::move(property), Function::of(get), Function::of(set), help);
    }
    template <class Own, class Value> Class& property(Property property, Value Own::* field, std::string_view help) {
        return this->property(
            std::move(property), [field](Own& own) { return own.*field; },
            [field](Own& own, const Value& value) { own.*field = value; }, help);
    }
    /// For scripts and expressions to read.
    Class& reading(const char* name, auto get, std::string_view help) {
        return add_property({.name = name, .usage = 0}, Function::of(get), std::nullopt, help);
    }
    /// One of many that share two methods, which take `index` first.
    Class& indexed(const Property& property, const char* getter, const char* setter, int index, std::string_view help);
    /// The inspector shows the properties that follow under this heading.
    Class& group(const char* name, const char* prefix = "");
    Class& signal(const char* name, const std::vector<Property>& arguments, std::string_view help);
    Class& constant(const char* enumeration, const std::string& name, std::int64_t value, bool is_flag = false);
    /// Implements one of the parent's virtual methods.
    Class& implement(const char* name, auto work) { return add_override(name, Function::of(work)); }
    /// Declares one that scripts may implement.
    Class& overridable(const char* name, const std::vector<Property>& arguments, Type result, std::string_view help);

    /// Gives the editor the help of every class.
    static void load_help();
    /// Takes away the classes that were declared last, until so many are left.
    static void keep_only(std::size_t count);
    static std::size_t count();

    struct Record;

private:
    Class& add_method(const std::string& name, Names arguments, Function function, std::string_view help,
                      std::vector<Variant> defaults = {});
    Class& add_property(Property property, Function get, std::optional<Function> set, std::string_view help);
    Class& add_override(const char* name, Function function);

    Record* record_;
};

} // namespace gambol::gd
