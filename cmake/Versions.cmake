# A package that is too old counts as missing, and `gambol_<name>_fault` then says why.

# gambol_read_version(result "folders" header MACROS...) joins the macros' numbers with dots. The result is empty if the
# header is out of CMake's sight, as behind a generator expression, and then only the compiler checks it.
function(gambol_read_version result folders header)
    string(REGEX REPLACE "\\$<BUILD_INTERFACE:([^<>]*)>" "\\1" folders "${folders}")
    set(numbers "")
    foreach(folder IN LISTS folders)
        if(EXISTS "${folder}/${header}")
            foreach(macro IN LISTS ARGN)
                file(STRINGS "${folder}/${header}" line REGEX "^#define ${macro} +[0-9]+")
                string(REGEX MATCH "[0-9]+" number "${line}")
                list(APPEND numbers ${number})
            endforeach()
            break()
        endif()
    endforeach()
    list(JOIN numbers . version)
    set(${result} "${version}" PARENT_SCOPE)
endfunction()

function(gambol_check_version name version oldest)
    if(NOT version STREQUAL "" AND version VERSION_LESS oldest)
        set(gambol_${name}_fault "is too old (${version}, not ${oldest} or later)" PARENT_SCOPE)
    else()
        unset(gambol_${name}_fault PARENT_SCOPE)
    endif()
endfunction()

# Why there is no gambol_external::name, in words that follow the package's name.
function(gambol_why_missing result name)
    if(gambol_${name}_fault)
        set(${result} "${gambol_${name}_fault}" PARENT_SCOPE)
    else()
        set(${result} "was not found" PARENT_SCOPE)
    endif()
endfunction()
