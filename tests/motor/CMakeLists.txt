find_package(rapidcheck CONFIG REQUIRED)

gambol_test(motor LIBRARIES memory_world rapidcheck)
target_include_directories(motor_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
