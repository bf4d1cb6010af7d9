# The Godot add-on, in addons/gambol of this folder's build folder. GAMBOL_GODOT is the program, which describes its
# own interface.
set(api ${CMAKE_CURRENT_BINARY_DIR}/api)
file(MAKE_DIRECTORY ${api})
add_custom_command(OUTPUT ${api}/gdextension_interface.h ${api}/extension_api.json
    COMMAND ${GAMBOL_GODOT} --headless --quiet --dump-gdextension-interface --dump-extension-api
    DEPENDS ${GAMBOL_GODOT} WORKING_DIRECTORY ${api} VERBATIM)
file(GLOB_RECURSE callers CONFIGURE_DEPENDS *.?pp ${PROJECT_SOURCE_DIR}/tests/godot/*.cpp)
add_custom_command(OUTPUT ${api}/stamp BYPRODUCTS ${api}/godot_api.hpp
    COMMAND ${GAMBOL_GODOT} --headless --no-header --script ${CMAKE_CURRENT_SOURCE_DIR}/generate_api.gd
        -- ${api}/extension_api.json ${api}/godot_api.hpp ${callers}
    COMMAND ${CMAKE_COMMAND} -E touch stamp
    DEPENDS generate_api.gd ${api}/extension_api.json ${callers} WORKING_DIRECTORY ${api} VERBATIM)
add_custom_target(godot_api DEPENDS ${api}/stamp)

# The conformance suite's extension shares these two folders.
add_library(gambol_godot_world OBJECT)
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp world/*.cpp)
gambol_add_sources(gambol_godot_world ${sources})
gambol_configure_library(gambol_godot_world)
gambol_use_exceptions(gambol_godot_world)
set_target_properties(gambol_godot_world PROPERTIES CXX_VISIBILITY_PRESET hidden)
add_dependencies(gambol_godot_world godot_api)
target_include_directories(gambol_godot_world PUBLIC . ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(gambol_godot_world SYSTEM PUBLIC ${api})
target_link_libraries(gambol_godot_world PUBLIC gambol_external::glm)

# A library that Godot loads: gambol_godot_extension(target folder sources...)
function(gambol_godot_extension target folder)
    add_library(${target} MODULE)
    gambol_add_sources(${target} ${ARGN})
    gambol_configure_library(${target})
    gambol_use_exceptions(${target})
    target_link_libraries(${target} PRIVATE gambol_godot_world)
    gambol_self_contained(${target} ${target}_entry)
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${folder}> SKIP_BUILD_RPATH ON)
    target_link_options(${target} PRIVATE $<$<CONFIG:Release>:-s>)
endfunction()

set(addon ${CMAKE_CURRENT_BINARY_DIR}/addons/gambol)
file(GLOB sources CONFIGURE_DEPENDS nodes/*.cpp)
gambol_godot_extension(gambol_godot ${addon}/bin ${sources})
file(MAKE_DIRECTORY ${addon})
foreach(file gambol.gdextension ${PROJECT_SOURCE_DIR}/LICENSE)
    configure_file(${file} ${addon}/ COPYONLY)
endforeach()

if(GAMBOL_BUILD_TESTS AND UNIX)
    gambol_godot_extension(gambol_godot_conformance ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/tests/godot/conformance.cpp)
    target_link_libraries(gambol_godot_conformance PRIVATE gambol::conformance)
endif()
