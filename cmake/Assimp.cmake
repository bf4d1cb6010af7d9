# Defines gambol_external::assimp from the host project's own target or an installed Assimp, if there is either.
if(TARGET gambol_external::assimp)
    return()
endif()

if(NOT TARGET assimp::assimp)
    find_package(assimp CONFIG QUIET)
endif()
if(NOT TARGET assimp::assimp)
    return()
endif()

# Its headers have no version. Older ones leave an FBX model in its file's own axes.
get_property(gambol_version TARGET assimp::assimp PROPERTY VERSION)
if(NOT gambol_version)
    set(gambol_version "${assimp_VERSION}")
endif()
gambol_check_version(assimp "${gambol_version}" 5.4)
if(NOT gambol_assimp_fault)
    add_library(gambol_external::assimp INTERFACE IMPORTED)
    target_link_libraries(gambol_external::assimp INTERFACE assimp::assimp)
endif()
