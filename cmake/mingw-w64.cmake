# A toolchain file that builds for 64-bit Windows with the MinGW-w64 GCC on the PATH.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)

find_program(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc REQUIRED)
find_program(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++ REQUIRED)
find_program(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres REQUIRED)

# Packages come from the compiler's own prefix and -DCMAKE_PREFIX_PATH, never from the host's system or environment.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH mingw_folder)
cmake_path(GET mingw_folder PARENT_PATH mingw_prefix)
list(APPEND CMAKE_FIND_ROOT_PATH ${mingw_prefix} ${CMAKE_PREFIX_PATH})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)

# Windows has none of GCC's run-time libraries.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
