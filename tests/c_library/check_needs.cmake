# A library needs only glibc, or only what Windows 10 has: cmake -DLIBRARY=file -DOBJDUMP=program -P check_needs.cmake
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${OBJDUMP} --private-headers ${LIBRARY} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "(NEEDED|DLL Name:) +[^\n]+" needs "${headers}")
string(TOLOWER "${needs}" needs)
list(TRANSFORM needs REPLACE ".* " "")
if(NOT needs)
    message(FATAL_ERROR "${OBJDUMP} shows no library that ${LIBRARY} needs, not even C's")
endif()
list(FILTER needs EXCLUDE REGEX "^(ld-linux.*|lib(c|m|dl|rt|pthread))\\.so|^(kernel32|advapi32|ucrtbase|msvcrt|api-ms-win-.*)\\.dll$")
if(needs)
    message(FATAL_ERROR "${LIBRARY} needs ${needs}")
endif()
