gambol_part(motor USES world model)
if(GAMBOL_SIMD)
    target_compile_definitions(gambol_motor PRIVATE GAMBOL_SIMD)
endif()
