# shellcheck shell=bash
# Starts Wine and a display in a scratch folder, and unpacks the Windows package there.
# $1 is the Linux program, and $2 the package.
archive=$(realpath "$2")
source "$(dirname "$0")/helpers.sh"
trap 'wineserver -k; kill $(jobs -p) 2>/dev/null; wait; rm -rf "$scratch"' EXIT

eventually() { # WHAT COMMAND...
  local deadline=$((SECONDS + 90))
  until "${@:2}"; do ((SECONDS < deadline)) || die "$1"; sleep 0.1; done
}

# Wine would otherwise offer to download .NET and a browser, and wait at a debugger after a crash.
export WINEPREFIX=$scratch/wine WINEDEBUG=-all LC_ALL=C.UTF-8 XDG_CONFIG_HOME=$scratch/settings
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
unset WAYLAND_DISPLAY
Xvfb -displayfd 3 -screen 0 1920x1200x24 -nolisten tcp -noreset 3>display 2>xvfb.log &
eventually "Xvfb did not start" test -s display
export DISPLAY=:$(<display)
# A Chinese Windows reads text as GBK unless a program says otherwise.
mkdir wine locales
localedef -i zh_CN -f UTF-8 locales/zh_CN.UTF-8
wineserver --persistent
wineboot --init &>wine.log

python3 -m zipfile --extract "$archive" "课程 软件"
package=$(echo "$scratch/课程 软件"/warpscope-*)
windows_app=$scratch/windows-warpscope
cat >"$windows_app" <<SCRIPT
#!/bin/sh
LOCPATH="$scratch/locales" LC_ALL=zh_CN.UTF-8 exec wine "$package/warpscope.exe" "\$@"
SCRIPT
chmod +x "$windows_app"
