# Gives one of our own targets the project's flags. None of them reach a target that links to it.
function(gambol_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ${GAMBOL_UNITY_BUILD} UNITY_BUILD_MODE GROUP
        COMPILE_WARNING_AS_ERROR ${GAMBOL_WARNINGS_AS_ERRORS})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- /bigobj
            $<IF:$<CXX_COMPILER_ID:Clang>,/clang:-ffp-contract=off,/fp:precise>)
        target_compile_definitions(${target} PRIVATE NOMINMAX)
    else()
        # Fused multiply-adds round differently, so they would tie results to the CPU.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
        if(GAMBOL_UNITY_BUILD)
            # It is meant for headers, and takes each file of a unity build for one.
            target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
        endif()
    endif()
endfunction()

# Each folder's files are compiled as one, since parsing the same headers again is most of a file's time. So the names
# in a folder's unnamed namespaces must differ.
function(gambol_add_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# For a target of many folders, or one that others reuse: gambol_precompile(target [more headers])
function(gambol_precompile target)
    target_precompile_headers(${target} PRIVATE <gambol/math/vector.hpp> <algorithm> <array> <functional> <map> <memory>
        <optional> <ranges> <span> <string> <variant> <vector> ${ARGN})
endfunction()

# A folder is one target: this gives it every .cpp file in and below the current one.
function(gambol_add_folder target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
    gambol_add_sources(${target} ${sources})
endfunction()

# What every target that goes into a library shares, whatever a host project's own defaults are.
function(gambol_configure_library target)
    gambol_configure(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(BUILD_SHARED_LIBS)
        set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET default WINDOWS_EXPORT_ALL_SYMBOLS ON)
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT GAMBOL_INSTALL)
        # A game builds only the libraries that it links.
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# Makes a library public as gambol::name, in the build tree and once installed.
function(gambol_publish target name)
    add_library(gambol::${name} ALIAS ${target})
    gambol_configure_library(${target})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(NOT PROJECT_IS_TOP_LEVEL)
        # A game's own warnings stay out of our headers.
        set_target_properties(${target} PROPERTIES SYSTEM ON)
    endif()
    set_property(GLOBAL APPEND PROPERTY GAMBOL_LIBRARIES ${target})
endfunction()

# The current folder as the library gambol::name: gambol_library(name [STATIC | SHARED])
function(gambol_library name)
    add_library(gambol_${name} ${ARGN})
    gambol_add_folder(gambol_${name})
    gambol_publish(gambol_${name} ${name})
    target_include_directories(gambol_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# For libraries that throw or catch, in a game that turns exceptions off for all of its own code.
function(gambol_use_exceptions target)
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions>)
endfunction()

# For a backend, whose engine may have no type information for the classes that we derive from. Only `source` has any.
function(gambol_confine_rtti target source)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -fno-rtti)
        set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -frtti SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()

# The current folder as one part of the core library: gambol_part(name USES parts...)
function(gambol_part name)
    cmake_parse_arguments(PARSE_ARGV 1 part "" "" "USES")
    list(TRANSFORM part_USES PREPEND gambol_)
    add_library(gambol_${name} OBJECT)
    gambol_add_folder(gambol_${name})
    gambol_configure_library(gambol_${name})
    target_include_directories(gambol_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(gambol_${name} PUBLIC gambol_external::glm ${part_USES})
    if(NOT MSVC)
        target_compile_options(gambol_${name} PRIVATE -fno-exceptions $<$<NOT:$<PLATFORM_ID:Darwin>>:-fno-semantic-interposition>)
    endif()
    if(part_USES AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(gambol_${name} REUSE_FROM gambol_math)
    else()
        gambol_precompile(gambol_${name})
    endif()
    target_sources(gambol PRIVATE $<TARGET_OBJECTS:gambol_${name}>)
endfunction()
