gambol_test(sandbox LIBRARIES gambol_sandbox)
target_compile_definitions(sandbox_tests PRIVATE GAMBOL_PROGRAM="$<TARGET_FILE:gambol_program>")
add_dependencies(sandbox_tests gambol_program)
