#pragma once

#include <gdextension_interface.h>

#include <algorithm>
#include <cstddef>

// Godot's C interface. The binding is only as much of it as the add-on needs.
namespace gambol::gd {

inline GDExtensionInterfaceGetProcAddress get_proc_address = nullptr;
inline GDExtensionClassLibraryPtr library = nullptr;

/// A string literal as the argument of a template.
template <std::size_t Size> struct Literal {
    constexpr Literal(const char (&given)[Size]) { std::copy_n(given, Size, text); }

    char text[Size]{};
};

template <class Function, Literal Called> Function interface_function() {
    static const auto function = reinterpret_cast<Function>(get_proc_address(Called.text));
    return function;
}

} // namespace gambol::gd

/// A function of the interface, by the two spellings of its name.
#define GODOT(Type, name) ::gambol::gd::interface_function<GDExtensionInterface##Type, #name>()

#ifdef _WIN32
#define GODOT_EXPORT __declspec(dllexport)
#else
#define GODOT_EXPORT __attribute__((visibility("default")))
#endif

/// Defines the function that a .gdextension file names.
#define GODOT_ENTRY(name, initialize, deinitialize)                                                                    \
    extern "C" GODOT_EXPORT GDExtensionBool name(GDExtensionInterfaceGetProcAddress find,                              \
                                                 GDExtensionClassLibraryPtr own, GDExtensionInitialization* start) {   \
        gambol::gd::get_proc_address = find;                                                                           \
        gambol::gd::library = own;                                                                                     \
        *start = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};                                \
        return 1;                                                                                                      \
    }
