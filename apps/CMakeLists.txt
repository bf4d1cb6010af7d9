add_subdirectory(stage)
