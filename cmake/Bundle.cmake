# CPack runs this on the staged files. Given the conda prefix that they were built in, as CPACK_GAMBOL_PACKAGES, it
# copies the shared libraries that they need from there, with their licences. glibc and GL drivers are not among them.
cmake_policy(VERSION 3.25...4.4)
if(NOT CPACK_GAMBOL_PACKAGES)
    return()
endif()

file(REAL_PATH ${CPACK_GAMBOL_PACKAGES} packages)
set(stage ${CPACK_TEMPORARY_DIRECTORY})
set(bundle ${stage}/${CPACK_GAMBOL_LIBDIR}/gambol)
set(licences ${stage}/${CPACK_GAMBOL_DOCDIR}/licences)

# The packages that are compiled into the program.
set(built_in asio cli11 font-ttf-ubuntu glm nlohmann_json tomlplusplus)
# ImGui links to these, so even a headless command needs them. A player's drivers may need newer ones than ours,
# which therefore serve only on a system that has none.
set(graphics "^lib(GL|GLX|GLdispatch|OpenGL|EGL|vulkan|X[A-Za-z0-9]+|xcb)\\.so")
set(system_folders /usr/lib/x86_64-linux-gnu:/usr/lib64:/usr/lib)

# It also drops the path to the prefix that conda's compiler writes into all that it links.
function(set_search_path file path)
    execute_process(COMMAND ${CPACK_GAMBOL_PATCHELF} --set-rpath ${path} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Copies what the files need from the prefix, and lists the copies' sources.
function(bundle_libraries program own_libraries result)
    set(CMAKE_OBJDUMP ${CPACK_GAMBOL_OBJDUMP})
    # SDL2 is a layer over SDL3, which it loads when it starts.
    set(loaded_later ${packages}/lib/libSDL3.so.0)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} LIBRARIES ${own_libraries} ${loaded_later}
        PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|gambol.*))\\.so"
        RESOLVED_DEPENDENCIES_VAR needed CONFLICTING_DEPENDENCIES_PREFIX twice)
    foreach(name IN LISTS twice_FILENAMES)
        list(APPEND needed ${packages}/lib/${name})
    endforeach()
    file(MAKE_DIRECTORY ${bundle}/fallback)
    foreach(library IN LISTS needed loaded_later)
        cmake_path(GET library FILENAME name)
        file(REAL_PATH ${library} source)
        cmake_path(IS_PREFIX packages ${source} from_packages)
        if(NOT from_packages)
            message(FATAL_ERROR "The program needs ${library}, which is not in ${packages}")
        endif()
        if(name MATCHES "${graphics}")
            set(name fallback/${name})
        endif()
        if(name MATCHES "^lib(Jolt|stdc)")
            # Nine tenths of these are debug information.
            execute_process(COMMAND ${CPACK_GAMBOL_STRIP} --strip-debug -o ${bundle}/${name} ${source}
                COMMAND_ERROR_IS_FATAL ANY)
        else()
            file(COPY_FILE ${source} ${bundle}/${name})
        endif()
        file(RELATIVE_PATH source ${packages} ${source})
        list(APPEND sources ${source})
    endforeach()
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)

set(program ${stage}/bin/gambol)
file(GLOB own_libraries ${stage}/${CPACK_GAMBOL_LIBDIR}/libgambol*.so.${CPACK_PACKAGE_VERSION})
bundle_libraries(${program} "${own_libraries}" sources)
bundle_licences("${sources}")

set_search_path(${program} "$ORIGIN/../${CPACK_GAMBOL_LIBDIR}:$ORIGIN/../${CPACK_GAMBOL_LIBDIR}/gambol")
foreach(library IN LISTS own_libraries)
    set_search_path(${library} "$ORIGIN:$ORIGIN/gambol")
endforeach()
file(GLOB users_of_graphics ${bundle}/libimgui.so* ${bundle}/libimplot.so* ${bundle}/libglfw.so*)
foreach(library IN LISTS users_of_graphics)
    set_search_path(${library} "$ORIGIN:${system_folders}:$ORIGIN/fallback")
endforeach()
