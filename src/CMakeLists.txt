# The core: glm and the standard library alone. A part never includes one listed after it.
add_library(gambol)
gambol_publish(gambol gambol)
target_link_libraries(gambol PUBLIC gambol_external::glm)
if(XCODE)
    # Xcode links nothing for a target that has only objects.
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    target_sources(gambol PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
endif()

add_subdirectory(math)
add_subdirectory(world)
add_subdirectory(model)
add_subdirectory(motor)
add_subdirectory(moves)
add_subdirectory(character)
add_subdirectory(route)
add_subdirectory(input)
add_subdirectory(camera)
add_subdirectory(animation)
add_subdirectory(net)
add_subdirectory(adapter)

if(GAMBOL_BUILD_IO)
    add_subdirectory(io)
    add_subdirectory(c)
endif()
if(GAMBOL_BUILD_JOLT)
    add_subdirectory(jolt)
endif()
if(GAMBOL_BUILD_BULLET)
    add_subdirectory(bullet)
endif()
add_subdirectory(conformance)
if(GAMBOL_BUILD_IMGUI)
    add_subdirectory(imgui)
endif()

if(NOT MSVC)
    # These files hold the type information of classes that a game derives from. Code with RTTI needs it to link,
    # even if the core is built without.
    set_source_files_properties(world/world.cpp world/triangle_world.cpp world/waves.cpp model/debug_draw.cpp
        adapter/adapted_world.cpp TARGET_DIRECTORY gambol_world gambol_model gambol_adapter
        PROPERTIES COMPILE_OPTIONS -frtti SKIP_PRECOMPILE_HEADERS ON)
endif()
