#include "binding/method.hpp"

#include <godot_api.hpp>

#include <mutex>
#include <set>

namespace gambol::gd {
namespace {

std::string message_about(Object about, const std::string& cause) {
    if (!about) {
        return "Gambol: " + cause;
    }
    const bool is_node = is_a(about, "Node"_name);
    const Variant path = is_node && api::Node::is_inside_tree(about) ? api::Node::get_path(about)
                         : is_node                                   ? api::Node::get_name(about)
                         : is_a(about, "Resource"_name)              ? api::Resource::get_path(about)
                                                                     : Variant("");
    return (path.text().empty() ? api::Object::get_class(about) : path).text() + ": " + cause;
}

} // namespace

Method::Method(const char* owner, const char* name, std::int64_t hash) {
    const StringName owner_name(owner);
    const StringName method_name(name);
    bind_ = GODOT(ClassdbGetMethodBind, classdb_get_method_bind)(&owner_name, &method_name, hash);
}

Variant Method::adopt(Object counted) {
    if (!counted) {
        return {};
    }
    Variant held(counted);
    api::RefCounted::unreference(counted);
    return held;
}

Object singleton(const char* name) {
    const StringName called(name);
    return {GODOT(GlobalGetSingleton, global_get_singleton)(&called)};
}

Variant instantiate(const StringName& class_name) {
    return api::ClassDB::instantiate(class_name);
}

bool is_a(Object object, const StringName& class_name) {
    return object && api::Object::is_class(object, class_name);
}

void report_error(Object about, const std::string& cause) {
    GODOT(PrintError, print_error)(message_about(about, cause).c_str(), "Gambol", "addons/gambol", 0, 1);
}

void report_warning(Object about, const std::string& cause) {
    static std::mutex guard;
    static std::set<std::string> given;
    const std::string message = message_about(about, cause);
    if (const std::scoped_lock lock(guard); given.insert(message).second) {
        GODOT(PrintWarning, print_warning)(message.c_str(), "Gambol", "addons/gambol", 0, 0);
    }
}

Variant callable(Handler handler, Object owner) {
    GDExtensionCallableCustomInfo2 info{
        .callable_userdata = new Handler(std::move(handler)), .token = library, .object_id = ObjectId(owner).value};
    info.call_func = [](void* data, const void* const* arguments, GDExtensionInt count, void* /*result*/,
                        GDExtensionCallError* error) {
        error->error = GDEXTENSION_CALL_OK;
        try {
            (*static_cast<Handler*>(data))(
                {reinterpret_cast<const Variant* const*>(arguments), static_cast<std::size_t>(count)});
        } catch (const std::exception& failure) {
            report_error({}, failure.what());
        }
    };
    if (!owner) {
        info.is_valid_func = [](void* /*data*/) -> GDExtensionBool { return 1; };
    }
    info.free_func = [](void* data) { delete static_cast<Handler*>(data); };
    Builtin<GDEXTENSION_VARIANT_TYPE_CALLABLE> made;
    GODOT(CallableCustomCreate2, callable_custom_create2)(&made, &info);
    return made;
}

Connection::Connection(Object source, const StringName& signal, Handler handler)
    : source_(source), signal_(signal), callable_(callable(std::move(handler))) {
    api::Object::connect(source, signal, callable_, 0);
}

Connection& Connection::operator=(Connection&& other) noexcept {
    std::swap(source_, other.source_);
    std::swap(signal_, other.signal_);
    std::swap(callable_, other.callable_);
    return *this;
}

Connection::~Connection() {
    if (const Object source = source_.value != 0 ? source_.get() : Object();
        source && api::Object::is_connected(source, signal_, callable_)) {
        api::Object::disconnect(source, signal_, callable_);
    }
}

} // namespace gambol::gd
