gambol_test(cli LIBRARIES gambol_online gambol_soak)
target_compile_definitions(cli_tests PRIVATE
    GAMBOL_PROGRAM="$<TARGET_FILE:gambol_program>" GAMBOL_VERSION="${PROJECT_VERSION}")
add_dependencies(cli_tests gambol_program)
