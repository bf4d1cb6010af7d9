gambol_test(camera LIBRARIES test_support)
