# ./dev determinism and ./dev test-windows build these in several ways, and compares what they print.
add_executable(core_hashes core_hashes.cpp)
gambol_configure(core_hashes)
target_link_libraries(core_hashes PRIVATE memory_world)

if(TARGET gambol_io)
    add_executable(profile_hashes profile_hashes.cpp)
    gambol_configure(profile_hashes)
    target_link_libraries(profile_hashes PRIVATE memory_world gambol::io)
endif()

if(TARGET gambol_stage)
    add_executable(tour_hashes tour_hashes.cpp)
    gambol_configure(tour_hashes)
    target_link_libraries(tour_hashes PRIVATE gambol_stage)
endif()
