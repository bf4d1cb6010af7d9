#include "binding/classes.hpp"

#include <godot_api.hpp>

#include <deque>
#include <list>
#include <map>

namespace gambol::gd {

struct Class::Record {
    StringName name;
    StringName parent;
    Make make;
    std::string help;
    std::list<Function> methods{};
    std::map<std::string, Function> overrides{};
    std::map<std::string, std::string> reference{}; ///< The XML of each section of its page.
};

namespace {

/// Never destroyed: by the end of the program there is no Godot to take its names.
std::list<Class::Record>& records() {
    static auto& all = *new std::list<Class::Record>;
    return all;
}

constexpr std::size_t most_arguments = 8;

/// Properties as Godot takes them, with the names that they point to.
class Infos {
public:
    explicit Infos(std::span<const Property> properties) {
        for (const Property& property : properties) {
            // Otherwise "no type" means no value.
            const int any =
                property.type == GDEXTENSION_VARIANT_TYPE_NIL ? api::Global::PROPERTY_USAGE_NIL_IS_VARIANT : 0;
            list.push_back(
                {property.type, &names_.emplace_back(property.name), &names_.emplace_back(property.class_name),
                 static_cast<std::uint32_t>(property.hint), &hints_.emplace_back(property.hint_text),
                 static_cast<std::uint32_t>(property.usage.value_or(api::Global::PROPERTY_USAGE_DEFAULT) | any)});
        }
    }
    explicit Infos(const Property& property) : Infos(std::span(&property, 1)) {}

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(list.size()); }

    std::vector<GDExtensionPropertyInfo> list;
    std::array<GDExtensionClassMethodArgumentMetadata, most_arguments> no_metadata{};

private:
    std::deque<StringName> names_;
    std::deque<String> hints_;
};

template <class Work> auto guarded(void* instance, Work work) {
    Instance& own = *static_cast<Instance*>(instance);
    ++own.calls;
    const auto leave = [](Instance* left) {
        if (--left->calls == 0 && left->is_freed) {
            delete left;
        }
    };
    const std::unique_ptr<Instance, decltype(leave)> call(&own);
    try {
        return work(own);
    } catch (const std::exception& failure) {
        report_error(own.is_freed ? Object() : own.self, failure.what());
        return decltype(work(own))();
    }
}

Variant run(const Function& function, void* instance, std::span<const Variant* const> arguments) {
    const Variant result = guarded(instance, [&](Instance& own) { return function.run(&own, arguments); });
    const Type type = function.result.value_or(Property()).type;
    return result.is_nil() && type != GDEXTENSION_VARIANT_TYPE_NIL ? Variant::empty(type) : result;
}

void call_with_variants(void* data, void* instance, const void* const* given, GDExtensionInt count, void* result,
                        GDExtensionCallError* error) {
    const auto& function = *static_cast<const Function*>(data);
    const auto most = static_cast<int>(function.arguments.size());
    const int least = most - static_cast<int>(function.defaults.size());
    if (count < least || count > most) {
        *error = {count < least ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, count < least ? least : most};
        return;
    }
    std::array<const Variant*, most_arguments> arguments{};
    for (int index = 0; index < most; ++index) {
        arguments[index] =
            index < count ? static_cast<const Variant*>(given[index]) : &function.defaults[index - least];
        if (const Type wanted = function.arguments[index].type; !arguments[index]->fits(wanted)) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, index, wanted};
            return;
        }
    }
    error->error = GDEXTENSION_CALL_OK;
    *static_cast<Variant*>(result) = run(function, instance, arguments);
}

void call_with_pointers(void* data, void* instance, const void* const* given, void* result) {
    const auto& function = *static_cast<const Function*>(data);
    std::array<Variant, most_arguments> values;
    std::array<const Variant*, most_arguments> arguments{};
    for (std::size_t index = 0; index < function.arguments.size(); ++index) {
        const Type type = function.arguments[index].type;
        if (given[index] != nullptr) {
            values[index] = type == GDEXTENSION_VARIANT_TYPE_NIL ? *static_cast<const Variant*>(given[index])
                                                                 : Variant(type, given[index]);
        }
        arguments[index] = &values[index];
    }
    const Variant value = run(function, instance, arguments);
    if (!function.result) {
        return;
    }
    if (const Type type = function.result->type; type == GDEXTENSION_VARIANT_TYPE_NIL) {
        *static_cast<Variant*>(result) = value;
    } else if (type == GDEXTENSION_VARIANT_TYPE_OBJECT && is_a(value.object(), "RefCounted"_name)) {
        GODOT(RefSetObject, ref_set_object)(result, value.object().pointer);
    } else {
        destroy(type, result);
        value.store(type, result);
    }
}

const StringName& name_at(const void* name) {
    return *static_cast<const StringName*>(name);
}

GDExtensionBool give(const std::optional<Variant>& value, void* result) {
    if (value && result != nullptr) {
        *static_cast<Variant*>(result) = *value;
    }
    return value ? 1 : 0;
}

void* create_instance(void* data, GDExtensionBool is_last) {
    const auto& record = *static_cast<const Class::Record*>(data);
    const Object object{GODOT(ClassdbConstructObject2, classdb_construct_object2)(&record.parent)};
    Instance* instance = record.make(object);
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
    GODOT(ObjectSetInstance, object_set_instance)(object.pointer, &record.name, instance);
    GODOT(ObjectSetInstanceBinding, object_set_instance_binding)(object.pointer, library, instance, &no_callbacks);
    if (is_last != 0) {
        api::Object::notification(object, api::Object::NOTIFICATION_POSTINITIALIZE, false);
    }
    return object.pointer;
}

/// Godot hands back only the list, so each is kept by its address until then.
thread_local std::map<const void*, std::unique_ptr<Infos>> lent_lists;

GDExtensionClassCreationInfo5 callbacks() {
    GDExtensionClassCreationInfo5 info{};
    info.create_instance_func = create_instance;
    info.free_instance_func = [](void* /*data*/, void* instance) {
        guarded(instance, [](Instance& own) { own.is_freed = true; });
    };
    info.notification_func = [](void* instance, std::int32_t what, GDExtensionBool /*reversed*/) {
        guarded(instance, [&](Instance& own) { own.notify(what); });
    };
    info.set_func = [](void* instance, const void* name, const void* value) -> GDExtensionBool {
        return guarded(instance,
                       [&](Instance& own) { return own.set(name_at(name), *static_cast<const Variant*>(value)); });
    };
    info.get_func = [](void* instance, const void* name, void* result) {
        return give(guarded(instance, [&](Instance& own) { return own.get(name_at(name)); }), result);
    };
    info.property_get_revert_func = [](void* instance, const void* name, void* result) {
        return give(guarded(instance, [&](Instance& own) { return own.revert(name_at(name)); }), result);
    };
    info.property_can_revert_func = [](void* instance, const void* name) {
        return give(guarded(instance, [&](Instance& own) { return own.revert(name_at(name)); }), nullptr);
    };
    info.get_property_list_func = [](void* instance, std::uint32_t* count) -> const GDExtensionPropertyInfo* {
        auto infos = std::make_unique<Infos>(guarded(instance, [](Instance& own) { return own.properties(); }));
        const GDExtensionPropertyInfo* list = infos->list.data();
        *count = infos->size();
        lent_lists[list] = std::move(infos);
        return list;
    };
    info.free_property_list_func = [](void* /*instance*/, const GDExtensionPropertyInfo* list,
                                      std::uint32_t /*count*/) { lent_lists.erase(list); };
    info.get_virtual_call_data_func = [](void* data, const void* name, std::uint32_t /*hash*/) -> void* {
        auto& overrides = static_cast<Class::Record*>(data)->overrides;
        const auto found = overrides.find(Variant(name_at(name)).text());
        return found != overrides.end() ? &found->second : nullptr;
    };
    info.call_virtual_with_data_func = [](void* instance, const void* /*name*/, void* function,
                                          const void* const* arguments,
                                          void* result) { call_with_pointers(function, instance, arguments, result); };
    return info;
}

std::string escaped(std::string_view text) {
    return Variant(text).call("xml_escape"_name, true).text();
}

std::string type_text(const Property& property) {
    return !property.class_name.empty()                    ? property.class_name
           : property.type == GDEXTENSION_VARIANT_TYPE_NIL ? "Variant"
                                                           : name_of(property.type);
}

/// The editor matches an entry to a method by its whole signature.
std::string entry(const std::string& tag, const std::string& name, const std::vector<Property>& arguments,
                  const std::optional<Property>& result, std::string_view help) {
    std::string xml =
        "<" + tag + " name='" + name + "'><return type='" + (result ? type_text(*result) : "void") + "'/>";
    for (const Property& argument : arguments) {
        xml += "<param index='" + std::to_string(&argument - arguments.data()) + "' name='" + argument.name +
               "' type='" + type_text(argument) + "'/>";
    }
    return xml + "<description>" + escaped(help) + "</description></" + tag + ">";
}

std::string member(const Property& property, std::string_view help) {
    return "<member name='" + property.name + "' type='" + type_text(property) + "'>" + escaped(help) + "</member>";
}

} // namespace

Instance* Instance::find(Object object) {
    return object ? static_cast<Instance*>(
                        GODOT(ObjectGetInstanceBinding, object_get_instance_binding)(object.pointer, library, nullptr))
                  : nullptr;
}

Class::Class(const char* name, const char* parent, Make maker, std::string_view help)
    : record_(&records().emplace_back(name, parent, maker, std::string(help))) {
    GDExtensionClassCreationInfo5 info = callbacks();
    info.is_exposed = 1;
    info.is_virtual = help.empty() ? 1 : 0;
    info.class_userdata = record_;
    GODOT(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)
    (library, &record_->name, &record_->parent, &info);
}

Class& Class::add_method(const std::string& name, Names arguments, Function function, std::string_view help,
                         std::vector<Variant> defaults) {
    Function& kept = record_->methods.emplace_back(std::move(function));
    kept.defaults = std::move(defaults);
    for (std::size_t index = 0; index < kept.arguments.size(); ++index) {
        kept.arguments[index].name = std::span(arguments)[index];
    }
    std::vector<void*> default_pointers(kept.defaults.size());
    std::ranges::transform(kept.defaults, default_pointers.begin(), [](Variant& value) { return &value; });
    StringName called(name);
    Infos result(kept.result.value_or(Property()));
    Infos given(kept.arguments);
    const GDExtensionClassMethodInfo info{.name = &called,
                                          .method_userdata = &kept,
                                          .call_func = call_with_variants,
                                          .ptrcall_func = call_with_pointers,
                                          .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                          .has_return_value = kept.result.has_value(),
                                          .return_value_info = result.list.data(),
                                          .argument_count = given.size(),
                                          .arguments_info = given.list.data(),
                                          .arguments_metadata = given.no_metadata.data(),
                                          .default_argument_count = static_cast<std::uint32_t>(default_pointers.size()),
                                          .default_arguments = default_pointers.data()};
    GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)(library, &record_->name, &info);
    record_->reference["methods"] += entry("method", name, kept.arguments, kept.result, help);
    return *this;
}

Class& Class::add_property(Property property, Function get, std::optional<Function> set, std::string_view help) {
    property.type = get.result->type;
    property.class_name = get.result->class_name;
    const StringName getter("get_" + property.name);
    const StringName setter(set ? "set_" + property.name : "");
    add_method("get_" + property.name, {}, std::move(get), {});
    if (set) {
        add_method("set_" + property.name, {"value"}, std::move(*set), {});
    }
    GODOT(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)
    (library, &record_->name, Infos(property).list.data(), &setter, &getter);
    record_->reference["members"] += member(property, help);
    return *this;
}

Class& Class::indexed(const Property& property, const char* getter, const char* setter, int index,
                      std::string_view help) {
    const StringName get(getter);
    const StringName set(setter);
    GODOT(ClassdbRegisterExtensionClassPropertyIndexed, classdb_register_extension_class_property_indexed)
    (library, &record_->name, Infos(property).list.data(), &set, &get, index);
    record_->reference["members"] += member(property, help);
    return *this;
}

Class& Class::group(const char* name, const char* prefix) {
    const String heading(name);
    const String start(prefix);
    GODOT(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group)
    (library, &record_->name, &heading, &start);
    return *this;
}

Class& Class::signal(const char* name, const std::vector<Property>& arguments, std::string_view help) {
    const StringName called(name);
    const Infos given(arguments);
    GODOT(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)
    (library, &record_->name, &called, given.list.data(), given.size());
    record_->reference["signals"] += entry("signal", name, arguments, std::nullopt, help);
    return *this;
}

Class& Class::constant(const char* enumeration, const std::string& name, std::int64_t value, bool is_flag) {
    const StringName group_name(enumeration);
    const StringName called(Variant(name).call("to_upper"_name));
    GODOT(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant)
    (library, &record_->name, &group_name, &called, value, is_flag ? 1 : 0);
    return *this;
}

Class& Class::add_override(const char* name, Function function) {
    record_->overrides[name] = std::move(function);
    return *this;
}

Class& Class::overridable(const char* name, const std::vector<Property>& arguments, Type result,
                          std::string_view help) {
    StringName called(name);
    Infos given(arguments);
    Infos returned(Property{.type = result});
    returned.list[0].usage = api::Global::PROPERTY_USAGE_DEFAULT;
    const GDExtensionClassVirtualMethodInfo info{.name = &called,
                                                 .method_flags = GDEXTENSION_METHOD_FLAG_VIRTUAL,
                                                 .return_value = returned.list[0],
                                                 .argument_count = given.size(),
                                                 .arguments = given.list.data(),
                                                 .arguments_metadata = given.no_metadata.data()};
    GODOT(ClassdbRegisterExtensionClassVirtualMethod, classdb_register_extension_class_virtual_method)
    (library, &record_->name, &info);
    const bool returns = result != GDEXTENSION_VARIANT_TYPE_NIL;
    record_->reference["methods"] +=
        entry("method", name, arguments, returns ? std::optional(Property{.type = result}) : std::nullopt, help);
    return *this;
}

void Class::load_help() {
    for (const Record& record : records()) {
        std::string xml = "<?xml version='1.0' encoding='UTF-8'?><class name='" + Variant(record.name).text() +
                          "' inherits='" + Variant(record.parent).text() + "'><brief_description>" +
                          escaped(record.help) + "</brief_description>";
        for (const auto& [section, entries] : record.reference) {
            xml.append("<").append(section).append(">").append(entries).append("</").append(section).append(">");
        }
        // Its type is misspelt in Godot's header.
        interface_function<void (*)(const char*), "editor_help_load_xml_from_utf8_chars">()((xml + "</class>").c_str());
    }
}

void Class::keep_only(std::size_t count) {
    for (; records().size() > count; records().pop_back()) {
        GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)(library, &records().back().name);
    }
}

std::size_t Class::count() {
    return records().size();
}

} // namespace gambol::gd
