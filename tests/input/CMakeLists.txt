gambol_test(input LIBRARIES test_support)
