add_library(gambol_stage STATIC)
gambol_add_folder(gambol_stage)
gambol_configure(gambol_stage)
target_include_directories(gambol_stage PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(gambol_stage PUBLIC gambol::io gambol::jolt)
if(NOT MSVC)
    # Jolt may be built without RTTI, and then a class that derives from one of its own cannot have any.
    target_compile_options(gambol_stage PRIVATE -fno-rtti)
endif()
