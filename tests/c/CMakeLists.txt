add_library(c_page OBJECT page.c climbing.c ${PROJECT_SOURCE_DIR}/examples/c_jetpack/jetpack.c)
set_target_properties(c_page PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
    COMPILE_WARNING_AS_ERROR ${GAMBOL_WARNINGS_AS_ERRORS})
target_include_directories(c_page PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(c_page PRIVATE gambol::c)
if(NOT MSVC)
    # A field that a later version puts in padding would be read from an older caller's garbage.
    target_compile_options(c_page PRIVATE -Wall -Wextra -Wpedantic -Wstrict-prototypes -Wpadded)
endif()

gambol_test(c LIBRARIES c_page memory_world gambol::c gambol::io)
