#!/usr/bin/env bash
# One build for several promises: FetchContent from a git URL, static libraries, Clang with the C++ library that Apple
# uses, and a game with no exceptions or RTTI and its own glm, Bullet and double-precision Jolt. Those are only
# headers, and the installed Assimp needs GCC's library, so it is left out, and only the core and gambol::io are run.
# fetched_with_libcxx.sh PORTABILITY_PREFIX CLANG_FLAGS
source "$(dirname "$0")/common.sh"

# The files as they are now, committed or not.
repository=$scratch/gambol.git
succeeds git init --bare --initial-branch=main "$repository"
succeeds git -C "$root" --git-dir="$repository" --work-tree="$root" add --all
succeeds git -C "$root" --git-dir="$repository" --work-tree="$root" -c user.name=test -c user.email=test \
    -c commit.gpgsign=false commit --no-verify --message=test

export CXX=$CMAKE_PREFIX_PATH/bin/clang++-22 CCACHE_BASEDIR=$scratch
export CXXFLAGS="$2 -stdlib=libc++ -nostdinc++ -isystem $1/include/c++/v1 -fno-exceptions -fno-rtti"
export LDFLAGS="-L$1/lib -Wl,-rpath,$1/lib"
succeeds cmake -S "$here/host" -B "$scratch/build" -DREPOSITORY="file://$repository" -DOWN_PACKAGES="$CMAKE_PREFIX_PATH" \
    -DCMAKE_UNITY_BUILD=ON -DGAMBOL_WARNINGS_AS_ERRORS=ON -DGAMBOL_READ_FBX=OFF
said "identification is Clang"
said "parts: gambol;io;jolt;bullet;imgui;c;conformance."
succeeds cmake --build "$scratch/build" --target every_library game reader -- -k 0
succeeds "$scratch/build/game"
echo "; FBX 7.4.0" >"$scratch/level.fbx"
succeeds "$scratch/build/reader" "$scratch/level.fbx"
said "loaded ninja"
said "level.fbx: FBX cannot be read, because Gambol was built without Assimp"
echo "dev: every library builds with Clang and libc++, fetched into a game that has no exceptions or RTTI"
