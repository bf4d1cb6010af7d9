include(${PROJECT_SOURCE_DIR}/cmake/Jolt.cmake)

add_library(gambol_jolt proxy.cpp shapes.cpp world.cpp)
add_library(gambol::jolt ALIAS gambol_jolt)
gambol_configure(gambol_jolt)
target_include_directories(gambol_jolt PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gambol_jolt PUBLIC gambol ${GAMBOL_JOLT_TARGET})
if(NOT MSVC)
    # Jolt exports no type information for the classes that we derive from.
    target_compile_options(gambol_jolt PRIVATE -fno-rtti)
endif()
