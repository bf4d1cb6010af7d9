gambol_test(faults
    SOURCES platforms_test.cpp seams_test.cpp slopes_test.cpp steps_test.cpp timing_test.cpp walls_test.cpp
    LIBRARIES test_support)
