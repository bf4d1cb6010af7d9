add_library(gambol_soak STATIC referee.cpp script.cpp soak.cpp)
gambol_configure(gambol_soak)
target_link_libraries(gambol_soak PUBLIC gambol_stage)
