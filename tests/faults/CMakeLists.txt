gambol_test(faults LIBRARIES test_support)
