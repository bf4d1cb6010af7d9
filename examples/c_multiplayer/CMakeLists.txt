cmake_minimum_required(VERSION 3.25)
project(gambol_c_multiplayer_example LANGUAGES C)

find_package(gambol REQUIRED COMPONENTS c)

add_executable(match match.c)
target_link_libraries(match PRIVATE gambol::c)

enable_testing()
add_test(NAME match COMMAND match)
