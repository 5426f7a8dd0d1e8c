#!/usr/bin/env bash
# Installs a build, moves it and runs it: install_test.sh CMAKE BUILD_FOLDER
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
die() { echo "FAILED: $*" >&2; exit 1; }

"$1" --install "$2" --prefix "$scratch/first" >/dev/null
mv first '课件 2'
app=$scratch/'课件 2'/bin/warpscope
env -i LD_DEBUG=files LD_DEBUG_OUTPUT=loaded "$app" export --preset tiny --caption 线程 -o slide.png
[[ -s slide.png ]] || die "the moved copy saved nothing"
strays=$(sed -n 's/.*calling init: //p' loaded.* | grep -Ev "^($scratch|/usr/|/lib)" || true)
[[ -z $strays ]] || die "it still uses $strays"

XDG_DATA_HOME=$scratch "$app-add-to-menu"
grep -qF "Exec=\"$app\" %f" applications/warpscope.desktop || die "the menu entry points elsewhere"
[[ -s $(sed -n 's/^Icon=//p' applications/warpscope.desktop) ]] || die "the icon is missing"
