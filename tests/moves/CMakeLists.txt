gambol_test(moves
    SOURCES bullet_jump_test.cpp dodge_test.cpp glide_test.cpp ordinary_test.cpp rules_test.cpp slide_test.cpp
    LIBRARIES test_support)
