#!/usr/bin/env bash
# Makes installed files use the system's data folders: relocate.sh CONDA_PREFIX INSTALLED_TREE
#
# conda writes its prefix into each library that reads data, such as libX11's locales, which input
# methods need. That folder exists only where the package was made. Slashes pad each new path to
# the old length, so nothing in the file moves.
set -euo pipefail
export LC_ALL=C
# shellcheck disable=SC2001 # one substitution for a class of characters
pattern=$(sed 's/[][\.*^$:]/\\&/g' <<<"$1")
slashes=${1//?//}
for file in "$2"/bin/warpscope "$2"/lib/warpscope/*.so*; do
  if [[ -L $file ]] || ! grep -qsF "$1" "$file"; then continue; fi
  sed -i -e "s:$pattern/\(etc\|usr\|var\):$slashes/\1:g" -e "s:$pattern:${slashes:4}/usr:g" "$file"
done
