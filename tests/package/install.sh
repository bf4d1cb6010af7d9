#!/usr/bin/env bash
# Installs a build, and moves the result to where the other tests use it: install.sh BUILD PREFIX
source "$(dirname "$0")/common.sh"

rm -rf "$2"
succeeds cmake --install "$1" --prefix "$scratch/first place"
mv "$scratch/first place" "$2"

refuses grep -rF -e "$root/" -e "$1/" -e "$scratch/" --include='*.cmake' "$2"
# A C program looks for the library by this name, which no later version may change.
succeeds grep -rF 'libgambol_c.so.0"' --include='*.cmake' "$2"
succeeds diff -r "$root/include" "$2/include"
succeeds "$2/bin/gambol" --version
