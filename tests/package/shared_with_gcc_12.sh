#!/usr/bin/env bash
# One build for several promises: add_subdirectory, GCC 12, shared libraries in a game that hides its symbols, and
# then the examples against those libraries, installed and moved.
# shared_with_gcc_12.sh PORTABILITY_PREFIX
source "$(dirname "$0")/common.sh"

export CXX=$1/bin/x86_64-conda-linux-gnu-g++ CC=$1/bin/x86_64-conda-linux-gnu-gcc CCACHE_BASEDIR=$scratch
# The packages are in another prefix than this compiler, and need the run-time library of a later one.
export LDFLAGS="-L$CMAKE_PREFIX_PATH/lib -Wl,-rpath,$CMAKE_PREFIX_PATH/lib,-rpath-link,$CMAKE_PREFIX_PATH/lib"

succeeds cmake -S "$here/host" -B "$scratch/build" -DSOURCE="$root" -DBUILD_SHARED_LIBS=ON -DGAMBOL_INSTALL=ON \
    -DCMAKE_CXX_VISIBILITY_PRESET=hidden -DCMAKE_SHARED_LINKER_FLAGS="$LDFLAGS -Wl,--no-undefined" \
    -DGAMBOL_WARNINGS_AS_ERRORS=ON
said "identification is GNU 12."
said "parts: gambol;io;jolt;bullet;imgui;c;conformance."
succeeds cmake --build "$scratch/build" -- -k 0
succeeds "$scratch/build/game"

succeeds cmake --install "$scratch/build" --prefix "$scratch/first"
mv "$scratch/first" "$scratch/moved"
rm -r "$scratch/build"
succeeds ls "$scratch"/moved/lib*/libgambol{,_io,_jolt,_bullet,_imgui,_c,_conformance}.so
for example in "$root"/examples/*/CMakeLists.txt; do
    try_example "$scratch/moved" "$(basename "$(dirname "$example")")"
done
echo "dev: every library builds shared with GCC 12, and the examples run on them"
