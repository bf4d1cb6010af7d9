#!/usr/bin/env bash
# Runs a program under Wine, in WINEPREFIX. Its own folder, the working one and the one for temporary files each have a
# name that no code page can spell: wine.sh PROGRAM [ARGUMENTS]
set -euo pipefail

# Wine reads the names of files by the locale.
export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' DISPLAY='' WAYLAND_DISPLAY=''
export GAMBOL_TEST_SHARE='\\gambol-test\share'

# Wine shows this folder as that network share, with no network.
share=${WINEPREFIX:?run this through ./dev test-windows}/dosdevices/unc/gambol-test/share
if [[ ! -d $share ]]; then
    temporary='Προσωρινά 一時'
    # Not TEMP too, which GoogleTest reads in the code page.
    wine reg add 'HKCU\Environment' /v TMP /d "C:\\$temporary" /f >/dev/null
    mkdir -p "$WINEPREFIX/drive_c/$temporary" "$share"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
programs="$scratch/Jeux vidéo 游戏" working="$scratch/Папка ü 🤸"
mkdir "$programs" "$working"
shopt -s nullglob
cp "$1" "$(dirname "$1")"/../bin/*.dll "$programs"
cd "$working"
wine "$programs/$(basename "$1")" "${@:2}"
