gambol_part(moves SOURCES air.cpp crouch.cpp idle.cpp jump.cpp on_foot.cpp sprint.cpp walk.cpp USES motor)
