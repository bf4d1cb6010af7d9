gambol_part(moves SOURCES air.cpp crouch.cpp idle.cpp jump.cpp on_foot.cpp sprint.cpp swap_shoulder.cpp walk.cpp USES motor)
