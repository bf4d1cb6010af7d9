set(data ${PROJECT_SOURCE_DIR}/data)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS ${data}/*)
# The list is an input too, so that removing a file takes it out of the library.
file(CONFIGURE OUTPUT data_files.txt CONTENT "${data_files}")
add_custom_command(OUTPUT built_in_files.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${data} -DLIST=data_files.txt -DOUTPUT=built_in_files.cpp
        -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${CMAKE_CURRENT_BINARY_DIR}/data_files.txt ${data_files}
    VERBATIM)

gambol_library(io)
gambol_use_exceptions(gambol_io)
gambol_precompile(gambol_io <filesystem> <set> <gambol/io/scenario.hpp>)
target_sources(gambol_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp)
target_link_libraries(gambol_io PUBLIC gambol::gambol PRIVATE $<BUILD_INTERFACE:gambol_external::toml>)

# gambol_reader(option package [folder]). Without the package, the folder is left out.
function(gambol_reader option package)
    target_compile_definitions(gambol_io PRIVATE GAMBOL_READS_${option}=$<BOOL:${GAMBOL_READ_${option}}>)
    if(GAMBOL_READ_${option})
        target_link_libraries(gambol_io PRIVATE ${package})
    elseif(ARGN)
        file(GLOB unused ${ARGN}/*.cpp)
        set_source_files_properties(${unused} PROPERTIES HEADER_FILE_ONLY ON)
    endif()
endfunction()

gambol_reader(GLTF $<BUILD_INTERFACE:gambol_external::json> gltf)
gambol_reader(DRACO gambol_external::draco)
gambol_reader(MESHOPT gambol_external::meshoptimizer)
gambol_reader(FBX gambol_external::assimp assimp)
