gambol_test(parkour LIBRARIES test_support)
