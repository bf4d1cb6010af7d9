gambol_part(camera SOURCES boom.cpp camera.cpp filters.cpp horizon.cpp parameters.cpp shoulder.cpp USES character)
