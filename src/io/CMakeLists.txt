set(data ${PROJECT_SOURCE_DIR}/data)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS ${data}/*)
# The list is an input too, so that removing a file takes it out of the library.
file(CONFIGURE OUTPUT data_files.txt CONTENT "${data_files}")
add_custom_command(OUTPUT built_in_files.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${data} -DLIST=data_files.txt -DOUTPUT=built_in_files.cpp
        -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${CMAKE_CURRENT_BINARY_DIR}/data_files.txt ${data_files}
    VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(NOT GAMBOL_READ_GLTF)
    list(FILTER sources EXCLUDE REGEX "/(gltf/[a-z_]+|draco|meshopt)\\.cpp$")
endif()
set(decoders ${sources})
list(FILTER decoders INCLUDE REGEX "/decoders/[a-z_]+\\.cpp$")
list(REMOVE_ITEM sources ${decoders})

function(gambol_add_io_sources target)
    gambol_add_sources(${target} ${ARGN})
    gambol_use_exceptions(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:gambol_external::toml>)
    if(GAMBOL_READ_GLTF)
        target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:gambol_external::json>)
    endif()
endfunction()

# All that needs only the headers of other packages. It is compiled once for both of the libraries below.
add_library(gambol_io_common OBJECT ${CMAKE_CURRENT_BINARY_DIR}/built_in_files.cpp)
gambol_configure_library(gambol_io_common)
gambol_add_io_sources(gambol_io_common ${sources})
gambol_precompile(gambol_io_common <filesystem> <set> <gambol/io/scenario.hpp>)
target_compile_definitions(gambol_io_common PRIVATE GAMBOL_READS_GLTF=$<BOOL:${GAMBOL_READ_GLTF}>)
target_link_libraries(gambol_io_common PRIVATE gambol_external::glm)

add_library(gambol_io $<TARGET_OBJECTS:gambol_io_common>)
gambol_publish(gambol_io io)
gambol_add_io_sources(gambol_io ${decoders})
target_link_libraries(gambol_io PUBLIC gambol::gambol)

# For gambol_self_contained: the core and io, always static, with decoders that only refuse.
get_target_property(core gambol SOURCES)
add_library(gambol_without_decoders STATIC EXCLUDE_FROM_ALL ${core} $<TARGET_OBJECTS:gambol_io_common>)
gambol_configure_library(gambol_without_decoders)
gambol_add_io_sources(gambol_without_decoders ${decoders})
target_include_directories(gambol_without_decoders INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gambol_without_decoders PUBLIC gambol_external::glm)

function(gambol_decoder format package)
    target_compile_definitions(gambol_io PRIVATE GAMBOL_READS_${format}=$<BOOL:${GAMBOL_READ_${format}}>)
    target_compile_definitions(gambol_without_decoders PRIVATE GAMBOL_READS_${format}=0)
    if(GAMBOL_READ_${format})
        target_link_libraries(gambol_io PRIVATE gambol_external::${package})
    endif()
endfunction()

gambol_decoder(DRACO draco)
gambol_decoder(MESHOPT meshoptimizer)
gambol_decoder(FBX assimp)
