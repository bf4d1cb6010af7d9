cmake_minimum_required(VERSION 3.25)
project(gambol_c_jetpack_example LANGUAGES C)

find_package(gambol REQUIRED COMPONENTS c)

add_executable(c_jetpack main.c jetpack.c)
target_link_libraries(c_jetpack PRIVATE gambol::c)
# The move then gives the same bits on every CPU, as Gambol's own do.
target_compile_options(c_jetpack PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>)

enable_testing()
add_test(NAME flies COMMAND c_jetpack)
# It rises (18 - 12) * 1.5 * 1.5 / 2 metres.
set_tests_properties(flies PROPERTIES PASS_REGULAR_EXPRESSION "burnt 1.50 s of fuel and rose 6.75 m")
