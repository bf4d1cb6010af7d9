gambol_test(input SOURCES bindings_file_test.cpp mapper_test.cpp LIBRARIES test_support)
