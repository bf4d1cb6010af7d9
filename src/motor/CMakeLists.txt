gambol_part(motor
    SOURCES barriers.cpp box.cpp cache.cpp capsule_motor.cpp carrying.cpp crowd.cpp fly.cpp footing.cpp impact.cpp mover.cpp
            nearest.cpp piece.cpp plane_solver.cpp probe.cpp pushing.cpp recovery.cpp shape_store.cpp
            short_cut.cpp stride.cpp surroundings.cpp touch.cpp walk.cpp
    USES world model)
if(GAMBOL_SIMD)
    target_compile_definitions(gambol_motor PRIVATE GAMBOL_SIMD)
endif()
