gambol_test(sandbox
    SOURCES driven_sandbox.cpp figure_test.cpp picture_test.cpp playground_test.cpp program_test.cpp window_test.cpp
    LIBRARIES gambol_sandbox)
target_compile_definitions(sandbox_tests PRIVATE GAMBOL_PROGRAM="$<TARGET_FILE:gambol_program>")
add_dependencies(sandbox_tests gambol_program)
