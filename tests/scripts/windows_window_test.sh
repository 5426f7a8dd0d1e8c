#!/usr/bin/env bash
# Drives the Windows package's window under Wine: windows_window_test.sh WARPSCOPE ZIP
# WARPSCOPE_KEEP_SCREENSHOTS names a folder that gets a picture of each step.
kernels=$(realpath "$(dirname "$0")/../../kernels")
source "$(dirname "$0")/wine_helpers.sh"

titled() { window=$(xdotool search --onlyvisible --name "$1" 2>/dev/null | head -n 1) && [[ -n $window ]]; }
keep() { [[ -z ${WARPSCOPE_KEEP_SCREENSHOTS:-} ]] || { sleep 2; import -window root "$WARPSCOPE_KEEP_SCREENSHOTS/$1.png"; }; }
click() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.3 click 1 sleep 0.3; }
has_ended() { ! kill -0 "$pid" 2>/dev/null; }
start() { # TITLE ARGUMENT...
  "$windows_app" "${@:2}" &>>window.log </dev/null &
  pid=$!
  eventually "no window has the title $1" titled "$1"
  xdotool windowfocus --sync "$window" sleep 0.5
}
quit() {
  xdotool key ctrl+q
  eventually "Ctrl+Q did not quit" has_ended
  wait "$pid" || die "it exited with $?"
}

start '^Warpscope: ' --window 1280x720
click 282 120
eventually "the + button did not widen the block" titled 'simple, block 17x16'
keep julia
has_picture() { xclip -selection clipboard -target "$1" -out 2>/dev/null >copied && grep -qa "$2" copied; }
xdotool key ctrl+c
eventually "Ctrl+C copied no PNG" has_picture image/png 'block = "17x16"'
eventually "Ctrl+C copied no bitmap" has_picture image/bmp '^BM'

# Windows' own dialog opens a learner's file. The name is pasted, since it is Chinese.
mkdir 作业
cp "$kernels/exercises/bug-race/starter.cu" 作业/竞态.cu
printf 'Z:%s\\作业\\竞态.cu' "${scratch//\//\\}" | xclip -selection clipboard &>/dev/null
main_window=$window
xdotool key ctrl+o
eventually "Ctrl+O opened no dialog" titled '^Open'
xdotool windowfocus --sync "$window" sleep 1 key ctrl+v sleep 0.5
keep dialog
xdotool key Return
eventually "the file did not open" titled '\.cu, '
xdotool windowfocus --sync "$main_window" sleep 0.5
quit

# Linux opens the settings that Windows wrote.
settings=$(echo wine/drive_c/users/*/AppData/Roaming/Warpscope/settings.toml)
grep -q '17x16' "$settings" || die "the settings were not kept"

start '\.cu, 1 finding' 作业/竞态.cu --exercise bug-race --window 1280x720
keep race
quit

# At 150%, the same window has one and a half times the pixels.
wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d 144 /f &>>wine.log
start '^Warpscope: ' --preset tiny --language zh --window 1280x720
keep scaled
[[ $(xdotool getwindowgeometry "$window") == *1920x1080* ]] || die "the display's scale was ignored"
quit
