gambol_test(cli LIBRARIES gambol_online gambol_soak)
target_compile_definitions(cli_tests PRIVATE
    GAMBOL_PROGRAM="$<TARGET_FILE:gambol_program>" GAMBOL_VERSION="${PROJECT_VERSION}"
    GAMBOL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/schema.h REQUIRED)
target_include_directories(cli_tests SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
add_dependencies(cli_tests gambol_program)
