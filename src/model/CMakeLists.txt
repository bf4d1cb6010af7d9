gambol_part(model SOURCES state.cpp tuning.cpp USES math)
