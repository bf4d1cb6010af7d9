gambol_test(jolt LIBRARIES memory_world gambol::io gambol::jolt gambol::conformance)
target_include_directories(jolt_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/apps)
if(NOT MSVC)
    # Jolt exports no type information for the classes that the tests derive from.
    target_compile_options(jolt_tests PRIVATE -fno-rtti)
endif()
