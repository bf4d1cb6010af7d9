if(TARGET gambol_soak)
    gambol_test(soak LIBRARIES gambol_soak)
    target_compile_definitions(soak_tests PRIVATE GAMBOL_STRESS_LEVELS="${CMAKE_CURRENT_SOURCE_DIR}/levels")
endif()
