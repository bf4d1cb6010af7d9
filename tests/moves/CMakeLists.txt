gambol_test(moves LIBRARIES test_support)
