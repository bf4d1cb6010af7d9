# For shared libraries that other programs load, whatever C++ those have themselves.
include(CheckCXXSourceCompiles)

# Hides every symbol but those that match `pattern`, so that the C++ inside meets no other copy in the same program.
# The source still marks them, with dllexport or default visibility.
function(gambol_export_only target pattern)
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
        WINDOWS_EXPORT_ALL_SYMBOLS OFF)
    if(APPLE)
        target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_${pattern}")
    elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
        file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${pattern}; local: *; };\n")
        target_link_options(${target} PRIVATE "LINKER:--version-script=${script}")
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
    endif()
endfunction()

# Links the core, gambol::io without its decoders, and the C++ run-time library into a shared library, which then needs
# only the system's own: gambol_self_contained(target pattern-of-exports)
function(gambol_self_contained target pattern)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:gambol_without_decoders>)
    gambol_export_only(${target} ${pattern})
    if(MINGW)
        target_link_options(${target} PRIVATE -static)
    elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" MATCHES -fsanitize)
        # Sanitizers must see the run-time library's calls, and some systems install no static one.
        set(runtime -static-libstdc++ -static-libgcc)
        set(CMAKE_REQUIRED_LINK_OPTIONS -shared -fPIC -Wl,--no-undefined ${runtime})
        set(CMAKE_REQUIRED_FLAGS "-fPIC -fexceptions")
        set(CMAKE_REQUIRED_QUIET ON)
        check_cxx_source_compiles("#include <stdexcept>\nint main() { throw std::runtime_error(\"\"); }" GAMBOL_STATIC_RUNTIME)
        if(GAMBOL_STATIC_RUNTIME)
            target_link_options(${target} PRIVATE ${runtime} LINKER:--as-needed)
        else()
            message(STATUS "${target} needs the shared C++ run-time library: this compiler has no static one")
        endif()
    endif()
endfunction()
