gambol_test(manta LIBRARIES test_support memory_world)
