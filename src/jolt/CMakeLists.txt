include(${PROJECT_SOURCE_DIR}/cmake/Jolt.cmake)
