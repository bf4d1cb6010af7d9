find_package(tomlplusplus 3.3 CONFIG REQUIRED GLOBAL)
find_package(assimp CONFIG REQUIRED GLOBAL)

set(data ${PROJECT_SOURCE_DIR}/data)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS ${data}/*)
# The list is an input too, so that removing a file takes it out of the library.
file(CONFIGURE OUTPUT data_files.txt CONTENT "${data_files}")
add_custom_command(OUTPUT built_in_files.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${data} -DLIST=data_files.txt -DOUTPUT=built_in_files.cpp
        -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${CMAKE_CURRENT_BINARY_DIR}/data_files.txt ${data_files}
    VERBATIM)

add_library(gambol_io STATIC built_in_files.cpp)
gambol_add_folder(gambol_io)
add_library(gambol::io ALIAS gambol_io)
gambol_configure(gambol_io)
set_target_properties(gambol_io PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(gambol_io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gambol_io PUBLIC gambol::gambol PRIVATE tomlplusplus::tomlplusplus assimp::assimp)
