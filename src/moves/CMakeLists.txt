gambol_part(moves
    SOURCES air.cpp bullet_jump.cpp crouch.cpp dodge.cpp glide.cpp heavy_landing.cpp idle.cpp jump.cpp on_foot.cpp
        slide.cpp sprint.cpp swap_shoulder.cpp timing.cpp walk.cpp
    USES motor)
