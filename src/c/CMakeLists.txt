# Always shared: other languages load it, and a C project then needs no C++ compiler and no other package.
gambol_library(c SHARED)
gambol_use_exceptions(gambol_c)
if(GAMBOL_C_DECODERS)
    target_link_libraries(gambol_c PRIVATE gambol::io)
    gambol_export_only(gambol_c gambol_*)
else()
    gambol_self_contained(gambol_c gambol_*)
endif()
set_property(TARGET gambol_c PROPERTY SOVERSION 0) # For good: a program that is linked now loads every later version.
set_property(TARGET gambol_c PROPERTY INTERFACE_COMPILE_FEATURES "") # A C project knows no C++ standard.
if(WIN32)
    set_property(TARGET gambol_c PROPERTY PREFIX "") # gambol_c.dll, whichever compiler made it.
endif()
