gambol_part(input SOURCES bindings.cpp control.cpp mapper.cpp tick_clock.cpp USES model)
