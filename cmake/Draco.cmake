# Defines gambol_external::draco from the host project's own target or an installed Draco, if there is either.
if(TARGET gambol_external::draco)
    return()
endif()

if(NOT TARGET draco::draco AND NOT TARGET draco)
    find_package(draco CONFIG QUIET)
endif()
foreach(gambol_target draco::draco draco)
    if(TARGET ${gambol_target} AND NOT TARGET gambol_external::draco)
        add_library(gambol_external::draco INTERFACE IMPORTED)
        target_link_libraries(gambol_external::draco INTERFACE ${gambol_target})
    endif()
endforeach()
