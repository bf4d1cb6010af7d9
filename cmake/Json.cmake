# Defines gambol_external::json from the host project's own target or an installed nlohmann_json, if there is either.
if(TARGET gambol_external::json)
    return()
endif()

if(NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json 3.11 CONFIG QUIET)
endif()
if(TARGET nlohmann_json::nlohmann_json)
    add_library(gambol_external::json INTERFACE IMPORTED)
    target_link_libraries(gambol_external::json INTERFACE nlohmann_json::nlohmann_json)
endif()
