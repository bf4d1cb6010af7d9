gambol_test(io
    SOURCES
        levels_test.cpp
        model_test.cpp
        parameter_reference_test.cpp
        profile_test.cpp
        scenario_test.cpp
        stage_test.cpp
        walkable_test.cpp
    LIBRARIES gambol_stage)
set_source_files_properties(parameter_reference_test.cpp PROPERTIES
    COMPILE_DEFINITIONS GAMBOL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
