add_library(memory_world STATIC arena.cpp memory_world.cpp)
gambol_configure(memory_world)
target_include_directories(memory_world PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(memory_world PUBLIC gambol::gambol)

gambol_test(core
    SOURCES allocation_test.cpp own_moves_test.cpp step_test.cpp values_test.cpp
    LIBRARIES memory_world)
add_test(NAME core.PartsKeepToTheirRules
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_parts.cmake)
