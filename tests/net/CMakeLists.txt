gambol_test(net LIBRARIES test_support gambol_online gambol::jolt)
target_compile_definitions(net_tests PRIVATE GAMBOL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(net_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

# Under sanitizers once is slow enough.
if(TARGET gambol::bullet AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
    add_test(NAME net.OnBullet COMMAND net_tests --gtest_brief=1 --gtest_filter=SharedBodies.*:Riders.*:Server.*)
    set_tests_properties(net.OnBullet PROPERTIES ENVIRONMENT GAMBOL_TEST_BACKEND=bullet)
endif()
