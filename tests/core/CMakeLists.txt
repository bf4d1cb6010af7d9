gambol_test(core LIBRARIES memory_world gambol::io)
if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME core.PartsKeepToTheirRules
        COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_parts.cmake)
endif()
