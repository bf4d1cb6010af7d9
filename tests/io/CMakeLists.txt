if(WIN32)
    gambol_test(io LIBRARIES gambol::io gambol_external::json ONLY example_course_test.cpp model_test.cpp
        parameter_reference_test.cpp profile_test.cpp resume_test.cpp saving_test.cpp scenario_test.cpp world_keys_test.cpp)
else()
    gambol_test(io LIBRARIES gambol_stage gambol_external::json gambol_external::draco gambol_external::meshoptimizer)
endif()
target_compile_definitions(io_tests PRIVATE GAMBOL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(io_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
