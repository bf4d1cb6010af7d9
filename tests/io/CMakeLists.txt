gambol_test(io LIBRARIES gambol_stage gambol_external::json gambol_external::draco gambol_external::meshoptimizer)
target_compile_definitions(io_tests PRIVATE GAMBOL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(io_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
