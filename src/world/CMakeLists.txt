gambol_part(world SOURCES gravity.cpp world.cpp USES math)
