# Makes the archive of the Godot add-on, from the two builds of it:
# cmake -DBUILD=folder -DPACKAGES=prefix-of-mingw -DPATCHELF=program -P Addon.cmake
cmake_policy(VERSION 3.25...4.4)

include(${BUILD}/CPackConfig.cmake)
set(stage ${BUILD}/package/addon)
file(COPY ${BUILD}/godot/addons ${BUILD}/windows/godot/addons DESTINATION ${stage})
# Conda's compiler writes the path to its prefix into all that it links.
execute_process(COMMAND ${PATCHELF} --set-rpath "$ORIGIN" ${stage}/addons/gambol/bin/libgambol_godot.so
    COMMAND_ERROR_IS_FATAL ANY)

set(packages ${PACKAGES})
set(built_in glm nlohmann_json tomlplusplus libstdcxx mingw-w64-ucrt-x86_64-crt-git mingw-w64-ucrt-x86_64-winpthreads-git)
set(licences ${stage}/addons/gambol/licences)
include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)
bundle_licences("")
file(TOUCH ${licences}/.gdignore)

execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ../gambol-${CPACK_PACKAGE_VERSION}-godot.zip --format=zip addons
    WORKING_DIRECTORY ${stage} COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${stage})
