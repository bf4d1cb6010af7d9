gambol_test(limbs LIBRARIES test_support memory_world)
target_compile_definitions(limbs_tests PRIVATE GAMBOL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
