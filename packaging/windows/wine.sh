# shellcheck shell=bash
# A private Wine, as Windows 10, for a user with a Chinese name. `profile` is that user's folder.

install_packages wine wine64
export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export USER='测试 é' LC_ALL=C.UTF-8 DISPLAY=
profile=$WINEPREFIX/drive_c/users/$USER
if [[ ! -d $profile ]]; then
  mkdir -p "$WINEPREFIX"
  wine winecfg -v win10
  wineserver --wait
fi
