#!/usr/bin/env bash
# Installs a build, moves it and runs it: install_test.sh CMAKE BUILD_FOLDER [PREFIX...]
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

# The folders of the build and of its packages exist on no other machine.
builders=(-e "$2/")
for prefix in "${@:3}"; do [[ ! -d $prefix/conda-meta ]] || builders+=(-e "$(dirname "$prefix")/"); done
strays=$(grep -rlF "${builders[@]}" '课件 2'/{bin,lib} || true)
[[ -z $strays ]] || die "these hold a path of the builder: $strays"
reads() { # LIBRARY PATH
  local file=课件\ 2/lib/warpscope/$1
  [[ ! -e $file ]] || LC_ALL=C grep -qaP "\x00/*$2[:\x00]" "$file" || die "$1 does not read $2"
}
reads libX11.so.6 /usr/share/X11/locale # without which no input method works
reads libfontconfig.so.1 /etc/fonts     # for the title bar that libdecor draws
reads libEGL.so.1 /etc/glvnd/egl_vendor.d

# A learner's code compiles with nothing but what was installed.
if compgen -G "$2/nvrtc/libnvrtc.so.*" >/dev/null; then
  cat >half.cu <<'CODE'
#include <cuda_fp16.h>
#include <cstdio>
__global__ void show() { printf("%g\n", __half2float(__float2half(1.5F))); }
int main() { show<<<1, 1>>>(); return cudaDeviceSynchronize(); }
CODE
  rm loaded.*
  env -i HOME="$scratch" PATH=/nowhere LD_DEBUG=files LD_DEBUG_OUTPUT="$scratch/loaded" \
    "$app" exec --compiler nvrtc half.cu | grep -x 1.5 >/dev/null || die "it ran no program"
  strays=$(sed -n 's/.*calling init: \(.*nvrtc\)/\1/p' loaded.* | grep -v "^$scratch" || true)
  [[ -z $strays ]] || die "it compiled with $strays"
fi

XDG_DATA_HOME=$scratch "$app-add-to-menu"
grep -qF "Exec=\"$app\" %f" applications/warpscope.desktop || die "the menu entry points elsewhere"
[[ -s $(sed -n 's/^Icon=//p' applications/warpscope.desktop) ]] || die "the icon is missing"
