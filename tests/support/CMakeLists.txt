add_library(test_support STATIC scene.cpp trial.cpp)
gambol_configure(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC gambol_stage GTest::gtest)
