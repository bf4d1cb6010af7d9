add_library(gambol_soak STATIC)
gambol_add_folder(gambol_soak)
gambol_configure(gambol_soak)
target_link_libraries(gambol_soak PUBLIC gambol_stage)
