cmake_minimum_required(VERSION 3.25)
project(multiplayer_example CXX)

find_package(gambol REQUIRED COMPONENTS jolt)

add_executable(multiplayer_example main.cpp)
target_link_libraries(multiplayer_example PRIVATE gambol::jolt)

enable_testing()
add_test(NAME runs COMMAND multiplayer_example)
