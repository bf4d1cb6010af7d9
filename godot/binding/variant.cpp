#include "binding/variant.hpp"

#include <cstring>

namespace gambol::gd {
namespace {

template <class Lookup> auto for_each_type(Lookup lookup) {
    std::array<decltype(lookup(Type{})), GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> table{};
    for (std::size_t type = 1; type < table.size(); ++type) {
        table[type] = lookup(static_cast<Type>(type));
    }
    return table;
}

void* inside(const Variant& variant) {
    static const auto getters = for_each_type(GODOT(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter));
    return getters[variant.type()](const_cast<Variant*>(&variant));
}

Variant constructed(Type type, const Variant* argument) {
    Variant made;
    GDExtensionCallError error{};
    const void* pointer = argument;
    GODOT(VariantConstruct, variant_construct)(type, &made, &pointer, argument != nullptr ? 1 : 0, &error);
    return error.error == GDEXTENSION_CALL_OK ? made : constructed(type, nullptr);
}

template <class Item, class Index> std::span<const Item> span_of(const Variant& array, Type type, Index index) {
    const auto size = array.type() == type ? array.call("size"_name).as<std::int64_t>() : 0;
    return {size > 0 ? reinterpret_cast<const Item*>(index(inside(array), 0)) : nullptr,
            static_cast<std::size_t>(size)};
}

} // namespace

Variant::Variant(Type type, const void* value) {
    static const auto constructors =
        for_each_type(GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor));
    constructors[type](this, const_cast<void*>(value));
}

Variant::Variant(std::string_view text) {
    String string;
    GODOT(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)
    (&string, text.empty() ? "" : text.data(),
     static_cast<GDExtensionInt>(text.size())); // NOLINT(bugprone-suspicious-stringview-data-usage)
    *this = Variant(string);
}

Variant::Variant(const Variant& other) {
    GODOT(VariantNewCopy, variant_new_copy)(this, &other);
}

Variant& Variant::operator=(Variant other) noexcept {
    bytes_.swap(other.bytes_);
    return *this;
}

Variant::~Variant() {
    if (bytes_ != decltype(bytes_){}) {
        GODOT(VariantDestroy, variant_destroy)(this);
    }
}

Variant Variant::empty(Type type) {
    return constructed(type, nullptr);
}

Variant Variant::array(std::span<const Variant> items) {
    Variant made = empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
    for (const Variant& item : items) {
        made.call("append"_name, item);
    }
    return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<Variant, Variant>> entries) {
    Variant made = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto& [key, value] : entries) {
        made.set(key, value);
    }
    return made;
}

Variant Variant::bytes(std::span<const std::byte> bytes) {
    Variant made = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    made.call("resize"_name, static_cast<std::int64_t>(bytes.size()));
    if (!bytes.empty()) {
        std::memcpy(GODOT(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)(inside(made), 0),
                    bytes.data(), bytes.size());
    }
    return made;
}

bool Variant::fits(Type wanted) const {
    return wanted == GDEXTENSION_VARIANT_TYPE_NIL ||
           GODOT(VariantCanConvertStrict, variant_can_convert_strict)(type(), wanted) != 0;
}

Variant Variant::converted(Type wanted) const {
    return type() == wanted ? *this : constructed(wanted, this);
}

void Variant::store(Type wanted, void* value) const {
    static const auto constructors = for_each_type(GODOT(GetVariantToTypeConstructor, get_variant_to_type_constructor));
    if (wanted == GDEXTENSION_VARIANT_TYPE_OBJECT) {
        *static_cast<Object*>(value) = object();
    } else if (type() == wanted) {
        constructors[wanted](value, const_cast<Variant*>(this));
    } else {
        converted(wanted).store(wanted, value);
    }
}

Object Variant::object() const {
    return ObjectId(GODOT(VariantGetObjectInstanceId, variant_get_object_instance_id)(this)).get();
}

std::string Variant::text() const {
    String string;
    GODOT(VariantStringify, variant_stringify)(this, &string);
    const auto to_utf8 = GODOT(StringToUtf8Chars, string_to_utf8_chars);
    std::string utf8(to_utf8(&string, nullptr, 0), '\0');
    to_utf8(&string, utf8.data(), static_cast<GDExtensionInt>(utf8.size()));
    return utf8;
}

std::vector<Variant> Variant::items() const {
    const bool is_dictionary = type() == GDEXTENSION_VARIANT_TYPE_DICTIONARY;
    const Variant list = is_dictionary ? call("keys"_name) : *this;
    std::vector<Variant> all(list.call("size"_name).as<std::int64_t>());
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index] = list[static_cast<std::int64_t>(index)];
    }
    return all;
}

template <> std::span<const Vec3> Variant::packed() const {
    return span_of<Vec3>(*this, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY,
                         GODOT(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const));
}

template <> std::span<const float> Variant::packed() const {
    return span_of<float>(*this, GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY,
                          GODOT(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const));
}

template <> std::span<const std::byte> Variant::packed() const {
    return span_of<std::byte>(*this, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
                              GODOT(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const));
}

Variant Variant::operator[](const Variant& key) const {
    Variant value;
    GDExtensionBool is_there = 0;
    GODOT(VariantGet, variant_get)(this, &key, &value, &is_there);
    return is_there != 0 ? value : Variant();
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool is_there = 0;
    GODOT(VariantSet, variant_set)(this, &key, &value, &is_there);
}

Variant Variant::call_with(const StringName& method, std::span<const void* const> arguments) const {
    Variant result;
    GDExtensionCallError error{};
    GODOT(VariantCall, variant_call)
    (const_cast<Variant*>(this), &method, arguments.data(), static_cast<GDExtensionInt>(arguments.size()), &result,
     &error);
    return result;
}

bool operator==(const Variant& a, const Variant& b) {
    return GODOT(VariantHashCompare, variant_hash_compare)(&a, &b) != 0;
}

std::string name_of(Type type) {
    String name;
    GODOT(VariantGetTypeName, variant_get_type_name)(type, &name);
    return Variant(name).text();
}

void destroy(Type type, void* value) {
    static const auto destructors = for_each_type(GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor));
    if (destructors[type] != nullptr) {
        destructors[type](value);
    }
}

} // namespace gambol::gd
