gambol_test(anywhere LIBRARIES test_support memory_world)

# Under sanitizers once is slow enough.
if(TARGET gambol::bullet AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
    add_test(NAME anywhere.OnBullet COMMAND anywhere_tests --gtest_brief=1 --gtest_filter=LooseThings.*:FastWalls.*:MovingGround.*:Effects.*:PartSurfaces.*)
    set_tests_properties(anywhere.OnBullet PROPERTIES ENVIRONMENT GAMBOL_TEST_BACKEND=bullet)
endif()
