#!/usr/bin/env bash
# Builds the standalone programs with plain nvcc: standalone_test.sh WARPSCOPE NVCC...
# With a GPU it also runs them, and compares their counts.
source "$(dirname "$0")/helpers.sh"
has_gpu=$("$app" devices | grep -c '^Device 0' || true)

for launch in '--kernel fastest' '--kernel bisect --grid 9x9 --grid-stride --precision f64 --shared 20000'; do
  # shellcheck disable=SC2086 # several words
  "$app" standalone --size 640x360 --c=-0.7269,0.1889 $launch -o julia.cu
  "${@:2}" -std=c++20 -Werror all-warnings -Wno-deprecated-gpu-targets julia.cu -o julia
  if ((has_gpu == 0)); then
    ./julia 2>said && exit 1
    grep cudaMalloc said
    continue
  fi
  ./julia counts.bin
  # shellcheck disable=SC2086
  "$app" render --size 640x360 --c=-0.7269,0.1889 $launch -o counts.npy
  tail -c $((640 * 360 * 4)) counts.npy | cmp - counts.bin
  echo "the same counts: $launch"
done

# A student's names must not clash with those of the program around the kernel.
for name in kernel save index; do
  cat >mine.cu <<END
#include <stdio.h>
#include "pixel.cuh"  // for JuliaJob
#define block 16
#define CHECK(x) x
__global__ void $name(JuliaJob<float> job) { job.counts[0] = CHECK(block); }
__device__ void check_cuda() {}
int main() {}
END
  "$app" standalone --kernel mine.cu -o own.cu
  "${@:2}" -Werror all-warnings -Wno-deprecated-gpu-targets -c own.cu
done

"$app" standalone --lab memory-spaces --variant constant -o lab.cu
"${@:2}" -std=c++20 -Werror all-warnings -Wno-deprecated-gpu-targets lab.cu -o lab
if ((has_gpu == 0)); then ./lab 2>said && exit 1; grep -i -E 'driver|device' said; else ./lab | grep '^0 of'; fi

"$app" standalone --lab vector-add --variant float4 --sliders count=1000 -o add.cu
"$app" exec add.cu | grep '^0 of 1000'
