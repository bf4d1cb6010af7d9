find_package(rapidcheck CONFIG REQUIRED)
find_package(Threads REQUIRED)

gambol_test(motor LIBRARIES memory_world rapidcheck Threads::Threads)
target_include_directories(motor_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
