find_package(rapidcheck CONFIG REQUIRED)
find_package(Threads REQUIRED)

gambol_test(motor
    SOURCES crowd_test.cpp geometry_test.cpp random_worlds_test.cpp
    LIBRARIES memory_world rapidcheck Threads::Threads)
target_include_directories(motor_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
