if(NOT TARGET gambol::imgui)
    message(FATAL_ERROR "The program needs GAMBOL_BUILD_IMGUI")
endif()
find_package(SDL2 CONFIG REQUIRED)
# ImGui, built with its SDL2 and OpenGL 3 backends. Its CMake package would also ask for Vulkan's headers.
find_path(GAMBOL_IMGUI_INCLUDE_DIR imgui_impl_sdl2.h PATH_SUFFIXES imgui REQUIRED)
find_library(GAMBOL_IMGUI_LIBRARY imgui REQUIRED)
find_path(GAMBOL_IMPLOT_INCLUDE_DIR implot.h PATH_SUFFIXES implot REQUIRED)
find_library(GAMBOL_IMPLOT_LIBRARY implot REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
find_file(GAMBOL_SANDBOX_FONT NAMES Ubuntu-M.ttf DejaVuSans.ttf
    PATH_SUFFIXES fonts share/fonts/truetype/ubuntu share/fonts/truetype/dejavu share/fonts/TTF
    DOC "The TrueType font of the sandbox's signs and panels; without one, ImGui's own serves")

add_library(gambol_sandbox STATIC)
gambol_add_folder(gambol_sandbox)
gambol_configure(gambol_sandbox)
gambol_precompile(gambol_sandbox <chrono> <deque> <filesystem> <epoxy/gl.h> <gambol/gambol.hpp> <gambol/io/replay.hpp>)
target_link_libraries(gambol_sandbox PUBLIC gambol_online gambol_reach SDL2::SDL2 PkgConfig::epoxy PNG::PNG
    PkgConfig::turbojpeg PkgConfig::webp gambol::imgui PRIVATE ${GAMBOL_IMPLOT_LIBRARY} ${GAMBOL_IMGUI_LIBRARY})
target_include_directories(gambol_sandbox SYSTEM PRIVATE ${GAMBOL_IMGUI_INCLUDE_DIR} ${GAMBOL_IMPLOT_INCLUDE_DIR})
target_include_directories(gambol_sandbox PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(gambol_sandbox PRIVATE GAMBOL_SANDBOX_FONT="${GAMBOL_SANDBOX_FONT}")
