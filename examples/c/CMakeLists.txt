cmake_minimum_required(VERSION 3.25)
project(gambol_c_example LANGUAGES C)

find_package(gambol REQUIRED COMPONENTS c)

enable_testing()

# Each file is a program.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE gambol::c $<$<BOOL:${UNIX}>:m>)
    add_test(NAME ${name} COMMAND ${name})
    if(WIN32)
        set_tests_properties(${name} PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:gambol::c>)
    endif()
endforeach()
