gambol_part(moves USES motor)
# Moves see only what a game sees.
set_property(TARGET gambol_moves PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/include)
