#!/usr/bin/env bash
# Checks that CUDA 12.0's driver has every function that app/ calls: driver_calls_test.sh INCLUDE_FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
die() { echo "FAILED: $*" >&2; exit 1; }
grep -q '^#define CUDA_VERSION 12' "$1/cuda.h" || { echo "skipped: this is not CUDA 12"; exit 77; }

functions=$(grep -rhoE '\bcu[A-Z][A-Za-z0-9]+[,)]' "$root"/app/{exec/cuda,backends/cuda,gfx} | tr -d ',)' | sort -u)
[[ $functions == *cuLaunchKernel* ]] || die "found no calls"
for function in $functions; do
  # The header may rename it to its second version, and the typedefs say when each version came.
  version=$(sed -nE "s/^ *#define $function +.*${function}_v([0-9]).*/\1/p" "$1"/cuda{,GL}.h | head -n 1)
  since=$(sed -nE "s/.*\*PFN_${function}_v([0-9]+)\).*/\1/p" "$1"/cuda{,GL}Typedefs.h |
    sort -nu | sed -n "${version:-1}p")
  [[ -n $since && $since -le 12000 ]] || die "$function needs CUDA ${since:-of an unknown version}"
  echo "$function: $since"
done
