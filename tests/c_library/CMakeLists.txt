# The C library as programs in C meet it: its headers, its examples, its file, and what earlier releases promised.

# gambol_c_target(target standard) gives it strict C, and the library.
function(gambol_c_target target standard)
    set_target_properties(${target} PROPERTIES C_STANDARD ${standard} C_EXTENSIONS OFF
        COMPILE_WARNING_AS_ERROR ${GAMBOL_WARNINGS_AS_ERRORS} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${target} PRIVATE gambol::c $<$<BOOL:${UNIX}>:m>)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wstrict-prototypes)
    endif()
    add_dependencies(c_library_tests ${target})
endfunction()

# One file as a program that must succeed: gambol_c_program(test-name source standard)
function(gambol_c_program name source standard)
    string(MAKE_C_IDENTIFIER c_${name} target)
    add_executable(${target} ${source})
    gambol_c_target(${target} ${standard})
    # C++'s sanitizers have a run-time library that C's linker would leave out.
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    add_test(NAME c_library.${name} COMMAND ${target})
endfunction()

gambol_test(c_library LIBRARIES gambol::c gambol::io)
target_compile_definitions(c_library_tests PRIVATE GAMBOL_C_DECODERS=$<BOOL:${GAMBOL_C_DECODERS}>)

# Each header alone. A field that a later version puts in padding would be read from an older caller's garbage.
add_library(c_headers OBJECT)
gambol_c_target(c_headers 99)
target_compile_options(c_headers PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wpadded>)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.h)
foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${header}.c CONTENT "#include <${header}>\n")
    target_sources(c_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${header}.c)
endforeach()

file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/examples/*/*.c)
foreach(example IN LISTS examples)
    string(REGEX REPLACE "(.*)/(.*)\\.c" "Example.\\1.\\2" name ${example})
    gambol_c_program(${name} ${PROJECT_SOURCE_DIR}/examples/${example} 99)
endforeach()

set(inspect ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:gambol_c> -DOBJDUMP=${CMAKE_OBJDUMP} -DNM=${CMAKE_NM})
if(MINGW OR CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    add_test(NAME c_library.ExportsWhatItsHeadersDeclare
        COMMAND ${inspect} -DHEADERS=${PROJECT_SOURCE_DIR}/include -P ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.cmake)
    if(NOT GAMBOL_C_DECODERS AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
        add_test(NAME c_library.NeedsOnlyTheSystem COMMAND ${inspect} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_needs.cmake)
    endif()
endif()

include(released.cmake)
file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests/fixtures/c ${PROJECT_SOURCE_DIR}/tests/fixtures/c/*)
foreach(release IN LISTS releases)
    set(folder ${PROJECT_SOURCE_DIR}/tests/fixtures/c/${release})
    gambol_write_promises(${folder} ${CMAKE_CURRENT_BINARY_DIR}/promises-${release}.c)
    gambol_c_program(Release.${release}.Promises ${CMAKE_CURRENT_BINARY_DIR}/promises-${release}.c 11)

    file(GLOB programs CONFIGURE_DEPENDS ${folder}/*.c)
    foreach(program IN LISTS programs)
        cmake_path(GET program STEM name)
        gambol_c_program(Release.${release}.${name} ${program} 99)
        string(MAKE_C_IDENTIFIER c_Release.${release}.${name} target)
        target_include_directories(${target} BEFORE PRIVATE ${folder})
    endforeach()
endforeach()
