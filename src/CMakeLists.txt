find_package(glm 1.0 CONFIG REQUIRED GLOBAL)

# The core: glm and the standard library alone. A part never includes one listed after it.
add_library(gambol)
add_library(gambol::gambol ALIAS gambol)
gambol_configure(gambol)
target_include_directories(gambol PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(gambol PUBLIC glm::glm)

add_subdirectory(math)
add_subdirectory(world)
add_subdirectory(model)
add_subdirectory(motor)
add_subdirectory(moves)
add_subdirectory(character)
add_subdirectory(input)
add_subdirectory(camera)

if(GAMBOL_BUILD_IO)
    add_subdirectory(io)
endif()
if(GAMBOL_BUILD_JOLT)
    add_subdirectory(jolt)
endif()
