# A game in C alone, with Gambol as a subproject from the folder SOURCE.
cmake_minimum_required(VERSION 3.25)
project(c_host C)

add_subdirectory(${SOURCE} gambol)
add_executable(game ${SOURCE}/examples/c/loop.c)
target_link_libraries(game PRIVATE gambol::c)
