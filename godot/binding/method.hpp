#pragma once

#include "binding/variant.hpp"

#include <functional>

// Calls into Godot. generate_api.gd writes a function on `Method` for each `api::` name in the sources.
namespace gambol::gd {

/// As the result of a `Method`: a counted object.
struct Reference : Object {};

class Method {
public:
    Method(const char* owner, const char* name, std::int64_t hash);

    /// A result that is not plain comes as a `Variant`.
    template <class Result, class... Arguments> auto call(Object self, const Arguments&... arguments) const {
        const std::array<const void*, sizeof...(Arguments)> pointers{&arguments...};
        const auto run = [&](void* result) {
            GODOT(ObjectMethodBindPtrcall, object_method_bind_ptrcall)(bind_, self.pointer, pointers.data(), result);
        };
        if constexpr (std::is_void_v<Result>) {
            run(nullptr);
        } else {
            Result result{};
            run(&result);
            if constexpr (std::is_same_v<Result, Reference>) {
                return adopt(result);
            } else {
                return std::conditional_t<IsPlain<Result>, Result, Variant>(result);
            }
        }
    }

private:
    static Variant adopt(Object counted);

    GDExtensionMethodBindPtr bind_;
};

Object singleton(const char* name);
/// A counted object lasts as long as the result; any other until it is freed.
Variant instantiate(const StringName& class_name);
bool is_a(Object object, const StringName& class_name);

// These reach the console and the editor's debugger. `about` is the node or resource whose path they start with.
void report_error(Object about, const std::string& cause);
/// Each warning is given once.
void report_warning(Object about, const std::string& cause);

using Handler = std::function<void(std::span<const Variant* const>)>;

/// A Callable that is valid while `owner` lives, or for good without one.
Variant callable(Handler handler, Object owner = {});

/// Calls a handler for each signal, until this or the source is gone.
class Connection {
public:
    Connection() = default;
    Connection(Object source, const StringName& signal, Handler handler);
    Connection(const Connection&) = delete;
    Connection(Connection&& other) noexcept { *this = std::move(other); }
    Connection& operator=(Connection&& other) noexcept;
    ~Connection();

private:
    ObjectId source_;
    Variant signal_;
    Variant callable_;
};

} // namespace gambol::gd
