# What the tests need when they are built for Windows on Linux: GoogleTest from its sources, and Wine to run them.
set(GAMBOL_GTEST_SOURCES /usr/src/googletest CACHE PATH "GoogleTest's sources, for a cross build")
if(NOT EXISTS ${GAMBOL_GTEST_SOURCES}/googletest/src/gtest-all.cc)
    message(FATAL_ERROR "The tests for Windows need GoogleTest's sources in ${GAMBOL_GTEST_SOURCES}. Install Debian's "
        "googletest package, or set GAMBOL_GTEST_SOURCES.")
endif()
set(gtest ${GAMBOL_GTEST_SOURCES}/googletest)
add_library(gtest STATIC ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc)
add_library(GTest::gtest_main ALIAS gtest)
target_compile_features(gtest PUBLIC cxx_std_20)
target_compile_options(gtest PRIVATE -O0)
target_include_directories(gtest SYSTEM PUBLIC ${gtest}/include PRIVATE ${gtest})

set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/wine.sh)
