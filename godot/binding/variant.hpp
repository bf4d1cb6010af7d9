#pragma once

#include "binding/interface.hpp"

#include <gambol/math/vector.hpp>

#include <glm/matrix.hpp>

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Godot's values, as a single-precision build lays them out.
namespace gambol::gd {

using Type = GDExtensionVariantType;

struct Rid {
    std::uint64_t id = 0;

    friend auto operator<=>(const Rid&, const Rid&) = default;
};

struct Basis {
    glm::mat3 rows{1};

    static Basis of(const glm::mat3& matrix) { return {glm::transpose(matrix)}; }
    [[nodiscard]] glm::mat3 matrix() const { return glm::transpose(rows); }
    friend bool operator==(const Basis&, const Basis&) = default;
};

struct Transform {
    Basis basis{};
    Vec3 origin{0};

    friend bool operator==(const Transform&, const Transform&) = default;
};

struct Plane {
    Vec3 normal{0};
    float distance = 0;
};

/// It may dangle once a script has run: keep an `ObjectId`.
struct Object {
    GDExtensionObjectPtr pointer = nullptr;

    explicit operator bool() const { return pointer != nullptr; }
    friend bool operator==(Object, Object) = default;
};

struct ObjectId {
    ObjectId() = default;
    explicit ObjectId(std::uint64_t number) : value(number) {}
    ObjectId(Object object) : value(object ? GODOT(ObjectGetInstanceId, object_get_instance_id)(object.pointer) : 0) {}

    /// Null once it has been freed.
    [[nodiscard]] Object get() const { return {GODOT(ObjectGetInstanceFromId, object_get_instance_from_id)(value)}; }
    friend auto operator<=>(const ObjectId&, const ObjectId&) = default;

    std::uint64_t value = 0;
};

/// The type of each C++ value that Godot stores just as it is; NIL for any other.
template <class Plain> inline constexpr Type plain_type = GDEXTENSION_VARIANT_TYPE_NIL;
template <> inline constexpr Type plain_type<bool> = GDEXTENSION_VARIANT_TYPE_BOOL;
template <> inline constexpr Type plain_type<std::int64_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <> inline constexpr Type plain_type<double> = GDEXTENSION_VARIANT_TYPE_FLOAT;
template <> inline constexpr Type plain_type<Vec2> = GDEXTENSION_VARIANT_TYPE_VECTOR2;
template <> inline constexpr Type plain_type<Vec3> = GDEXTENSION_VARIANT_TYPE_VECTOR3;
template <> inline constexpr Type plain_type<Plane> = GDEXTENSION_VARIANT_TYPE_PLANE;
template <> inline constexpr Type plain_type<Basis> = GDEXTENSION_VARIANT_TYPE_BASIS;
template <> inline constexpr Type plain_type<Transform> = GDEXTENSION_VARIANT_TYPE_TRANSFORM3D;
template <> inline constexpr Type plain_type<Rid> = GDEXTENSION_VARIANT_TYPE_RID;
template <> inline constexpr Type plain_type<Object> = GDEXTENSION_VARIANT_TYPE_OBJECT;

template <class Value>
concept IsPlain = static_cast<int>(plain_type<Value>) != 0;

template <Type Kind> class Builtin;
using StringName = Builtin<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;
using String = Builtin<GDEXTENSION_VARIANT_TYPE_STRING>;
using Array = Builtin<GDEXTENSION_VARIANT_TYPE_ARRAY>;

/// Any value. It keeps a resource, or any other counted object, alive.
class Variant {
public:
    Variant() = default;
    /// From a value as Godot stores it.
    Variant(Type type, const void* value);
    template <IsPlain Plain> Variant(const Plain& value) : Variant(plain_type<Plain>, &value) {}
    template <Type Kind> Variant(const Builtin<Kind>& value) : Variant(Kind, &value) {}
    Variant(int value) : Variant(std::int64_t{value}) {}
    Variant(float value) : Variant(double{value}) {}
    Variant(std::string_view text);
    Variant(const std::string& text) : Variant(std::string_view(text)) {}
    Variant(const char* text) : Variant(std::string_view(text)) {}
    Variant(const Variant& other);
    Variant(Variant&& other) noexcept { bytes_.swap(other.bytes_); }
    Variant& operator=(Variant other) noexcept;
    ~Variant();

    static Variant empty(Type type);
    static Variant array(std::span<const Variant> items);
    static Variant dictionary(std::initializer_list<std::pair<Variant, Variant>> entries = {});
    static Variant bytes(std::span<const std::byte> bytes);

    [[nodiscard]] Type type() const { return GODOT(VariantGetType, variant_get_type)(this); }
    [[nodiscard]] bool is_nil() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }
    /// Whether GDScript would pass it as an argument of that type.
    [[nodiscard]] bool fits(Type wanted) const;
    /// The empty value of that type, if it cannot be converted.
    [[nodiscard]] Variant converted(Type wanted) const;
    /// Constructs it at `value`, as Godot stores one of type `wanted`.
    void store(Type wanted, void* value) const;
    template <IsPlain Plain> [[nodiscard]] Plain as() const {
        Plain value{};
        store(plain_type<Plain>, &value);
        return value;
    }
    /// Null unless it is a live object.
    [[nodiscard]] Object object() const;
    [[nodiscard]] std::string text() const;

    /// Of an array, or the keys of a dictionary.
    [[nodiscard]] std::vector<Variant> items() const;
    /// Of a packed array of `Vec3`, `float` or `std::byte`; empty for any other value.
    template <class Item> [[nodiscard]] std::span<const Item> packed() const;

    /// An element, an entry or a property; nil if there is none.
    Variant operator[](const Variant& key) const;
    void set(const Variant& key, const Variant& value);
    /// Nil if there is no such method.
    template <class... Arguments>
    Variant call(const StringName& method, const Arguments&... arguments) const { // NOLINT(modernize-use-nodiscard)
        const std::array<Variant, sizeof...(Arguments)> given{Variant(arguments)...};
        std::array<const void*, sizeof...(Arguments)> pointers{};
        std::ranges::transform(given, pointers.begin(), [](const Variant& one) { return &one; });
        return call_with(method, pointers);
    }

    friend bool operator==(const Variant& a, const Variant& b);

private:
    [[nodiscard]] Variant call_with(const StringName& method, std::span<const void* const> arguments) const;

    std::array<std::uint64_t, 3> bytes_{};
};

template <> std::span<const Vec3> Variant::packed() const;
template <> std::span<const float> Variant::packed() const;
template <> std::span<const std::byte> Variant::packed() const;

std::string name_of(Type type);
/// Ends the life of a value that `Variant::store` made.
void destroy(Type type, void* value);

/// A string, an array or the like, as Godot's own functions take it.
template <Type Kind> class Builtin {
public:
    Builtin() {
        static const auto construct = GODOT(VariantGetPtrConstructor, variant_get_ptr_constructor)(Kind, 0);
        construct(this, nullptr);
    }
    Builtin(const std::convertible_to<Variant> auto& value) { Variant(value).store(Kind, this); }
    Builtin(const Builtin& other) : Builtin(Variant(other)) {}
    Builtin& operator=(Builtin other) noexcept {
        bytes_.swap(other.bytes_);
        return *this;
    }
    ~Builtin() { destroy(Kind, this); }

    /// The same for equal `StringName`s, and for copies of one array.
    [[nodiscard]] std::uint64_t identity() const { return bytes_[0]; }

private:
    std::array<std::uint64_t, 2> bytes_{};
};

inline Builtin<GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY> strings_of(const std::vector<std::string>& texts) {
    return Variant::array(std::vector<Variant>(texts.begin(), texts.end()));
}

/// A name that is looked up once. It is never destroyed, since Godot is gone by then.
template <Literal Called> const StringName& operator""_name() {
    static const std::array<std::uint64_t, 2> name = [] {
        std::array<std::uint64_t, 2> made{};
        GODOT(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)(&made, Called.text, 1);
        return made;
    }();
    return *reinterpret_cast<const StringName*>(&name); // NOLINT(bugprone-casting-through-void)
}

} // namespace gambol::gd
