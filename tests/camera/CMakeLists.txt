gambol_test(camera SOURCES shoulder_test.cpp smoothness_test.cpp walls_test.cpp LIBRARIES test_support)
