gambol_part(character
    SOURCES built_in_moves.cpp machine.cpp move_set.cpp profile.cpp sanitize.cpp step.cpp step_all.cpp
    USES moves)
