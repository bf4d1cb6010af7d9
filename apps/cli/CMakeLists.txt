find_package(CLI11 2.7 CONFIG REQUIRED)

add_executable(gambol_program)
gambol_add_folder(gambol_program)
gambol_configure(gambol_program)
set_target_properties(gambol_program PROPERTIES OUTPUT_NAME gambol)
target_compile_definitions(gambol_program PRIVATE GAMBOL_VERSION="${PROJECT_VERSION}")
target_include_directories(gambol_program PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gambol_program PRIVATE
    gambol_measure gambol_report gambol_sandbox gambol_soak gambol_stage CLI11::CLI11)
if(NOT MSVC)
    # CLI11 takes long to optimise and runs once.
    target_compile_options(gambol_program PRIVATE -Og)
endif()
