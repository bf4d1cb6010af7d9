# Defines gambol_external::meshoptimizer from the host project's own target or an installed meshoptimizer, if there is either.
if(TARGET gambol_external::meshoptimizer)
    return()
endif()

if(NOT TARGET meshoptimizer::meshoptimizer AND NOT TARGET meshoptimizer)
    find_package(meshoptimizer CONFIG QUIET)
endif()
foreach(gambol_target meshoptimizer::meshoptimizer meshoptimizer)
    if(TARGET ${gambol_target} AND NOT TARGET gambol_external::meshoptimizer)
        add_library(gambol_external::meshoptimizer INTERFACE IMPORTED)
        target_link_libraries(gambol_external::meshoptimizer INTERFACE ${gambol_target})
    endif()
endforeach()
