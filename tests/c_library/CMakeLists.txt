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

# A program that must succeed. `headers` is a folder that goes before include/, or empty.
function(gambol_c_program name sources standard headers)
    string(MAKE_C_IDENTIFIER c_${name} target)
    add_executable(${target} ${sources})
    target_include_directories(${target} BEFORE PRIVATE ${headers})
    gambol_c_target(${target} ${standard})
    # C++'s sanitizers have a run-time library that C's linker would leave out.
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    add_test(NAME c_library.${name} COMMAND ${target})
endfunction()

# Each .c file under `root` that has a main, with those of its folder that have none: gambol_c_programs(prefix root [headers])
function(gambol_c_programs prefix root)
    file(GLOB sources CONFIGURE_DEPENDS ${root}/*.c ${root}/*/*.c)
    set(programs "")
    foreach(source IN LISTS sources)
        file(STRINGS ${source} main REGEX "^int main\\(")
        if(main)
            list(APPEND programs ${source})
        endif()
    endforeach()
    foreach(program IN LISTS programs)
        cmake_path(GET program PARENT_PATH folder)
        file(GLOB shared ${folder}/*.c)
        list(REMOVE_ITEM shared ${programs})
        file(RELATIVE_PATH name ${root} ${program})
        string(REGEX REPLACE "\\.c$" "" name ${name})
        string(REPLACE / . name ${name})
        gambol_c_program(${prefix}.${name} "${program};${shared}" 99 "${ARGN}")
    endforeach()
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

gambol_c_programs(Example ${PROJECT_SOURCE_DIR}/examples)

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
    gambol_c_program(Release.${release}.Promises ${CMAKE_CURRENT_BINARY_DIR}/promises-${release}.c 11 "")
    gambol_c_programs(Release.${release} ${folder} ${folder})
endforeach()
