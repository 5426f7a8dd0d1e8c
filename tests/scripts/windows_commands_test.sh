#!/usr/bin/env bash
# The Windows package's command line under Wine: windows_commands_test.sh WARPSCOPE ZIP TESTS FILTER FAKE_DRIVER
kernels=$(realpath "$(dirname "$0")/../../kernels")
tests=$(realpath "$3")
fake_driver=$(realpath "$5")
source "$(dirname "$0")/wine_helpers.sh"

# Runs a command on both systems. It must print the same and end the same. OUT names its file.
agree() { # ARGUMENT...
  local system program status
  for system in linux windows; do
    [[ $system == linux ]] && program=$app || program=$windows_app
    status=0
    "$program" "${@//OUT/$system}" >"$system.txt" 2>&1 </dev/null || status=$?
    echo "exit code $status" >>"$system.txt"
    sed -i "s/\b$system\././" "$system.txt"
  done
  diff linux.txt windows.txt || die "the systems differ in: $*"
}
said() { grep -q "$1" windows.txt || { cat windows.txt; die "it did not say: $1"; }; }
same() { cmp "linux.$1" "windows.$1" || die "the systems wrote different .$1 files"; }

python3 - "$package" <<'PYTHON' || die "a double click would open a console, or a shell would not wait"
import struct, sys
for name, subsystem in (("warpscope.exe", 2), ("warpscope.com", 3)):
    image = open(f"{sys.argv[1]}/{name}", "rb").read(4096)
    assert struct.unpack_from("<H", image, struct.unpack_from("<I", image, 60)[0] + 92)[0] == subsystem
PYTHON

for options in '--kernel fastest' '--kernel bisect --precision f64 --block 7x5' '--kernel unrolled --backend simulator'; do
  # shellcheck disable=SC2086 # several words
  agree render --size 160x90 --preset spirals --iterations 300 $options -o OUT.npy
  same npy
done

mkdir -p "作业 一"/{班级/{张三,李四,王五},头}
cp "$kernels/exercises/bug-race/starter.cu" "作业 一/班级/张三/bug-race.cu"
cp "$kernels/exercises/bug-race/solution.cu" "作业 一/班级/李四/bug-race.cu"
echo 'oops' >"作业 一/班级/王五/bug-race.cu"
agree exercise check bug-race "作业 一/班级/张三/bug-race.cu"
said 'exit code 1'
agree exercise check bug-race "作业 一/班级/李四/bug-race.cu" --json
said 'exit code 0'
agree exercise grade bug-race "作业 一/班级" -o OUT.csv
same csv

cat >"作业 一/头/缩放.cuh" <<'CODE'
__global__ void scale(float* v, int n) {
  if (threadIdx.x <= n) v[threadIdx.x] *= 2;
}
CODE
cat >"作业 一/主程序.cu" <<'CODE'
#include <stdio.h>
#include "头/缩放.cuh"
int main(int, char** argv) {
  printf("%s %ld %zu\n", argv[1], -5L, sizeof(void*));
  float* v;
  cudaMalloc(&v, 40);
  cudaMemset(v, 0, 40);
  scale<<<1, 32>>>(v, 10);
  cudaDeviceSynchronize();
}
CODE
agree exec "作业 一/主程序.cu" --compiler nvrtc --gpu H200 --report OUT.json -- '你好 "世界"'
said '你好 "世界" -5 8'
said '缩放.cuh:2: error: out-of-bounds'
same json

# The console's program passes on arguments, output and the exit code. A network path stays one.
mkdir -p wine/dosdevices/unc/server
ln -s "$scratch" wine/dosdevices/unc/server/share
status=0
wine "$package/warpscope.com" exec '\\server\share\作业 一\主程序.cu' -- 再见 &>windows.txt </dev/null || status=$?
[[ $status == 1 ]] || die "warpscope.com ended with $status"
said '再见 -5 8'
said '缩放.cuh:2: error: out-of-bounds'

# Each system opens the picture that the other saved, and finds the same scene in it.
scene=(--size 200x120 --c=0.285,0.01 --kernel bisect --block 7x5)
"$app" render "${scene[@]}" -o expected.npy
"$windows_app" export "${scene[@]}" --caption 线程束 -o "作业 一/窗.png"
"$app" export "${scene[@]}" -o "作业 一/企鹅.png"
"$app" render "作业 一/窗.png" -o linux.npy
"$windows_app" render "作业 一/企鹅.png" -o windows.npy
cmp expected.npy linux.npy && same npy || die "a scene changed between the systems"

# Each is a worker for the other's kind of pipe, and a crash is explained.
"$app" render "${scene[@]}" --remote env --remote-program "$windows_app" -o linux.npy
cp -r "$package/warpscope.exe" wine/drive_c/
remote=(--remote 'cmd /c' --remote-program 'C:\warpscope.exe')
"$windows_app" render "${scene[@]}" "${remote[@]}" -o windows.npy
cmp expected.npy linux.npy && same npy || die "a worker gave other counts"

workers() { # PATTERN
  local id
  for id in $(pgrep -f "$1"); do
    if grep -qzxF "WINEPREFIX=$WINEPREFIX" "/proc/$id/environ" 2>/dev/null; then echo "$id"; fi
  done
}
is_computing() { engine=$(workers 'worker --engine') && (($(ps -o times= -p "${engine:-0}" 2>/dev/null || echo 0) >= 2)); }
has_no_worker() { [[ -z $(workers 'warpscope.exe"? worker') ]]; }
slow_scene=(--c=0.25,0 --span 0.3 --iterations 1000000 --size 4000x4000 --backend cpu --deadline 90)
"$windows_app" render "${slow_scene[@]}" "${remote[@]}" -o slow.npy &>windows.txt &
client=$!
eventually "no worker started" is_computing
kill -KILL "$engine"
wait $client && die "a frame came from a dead worker"
said 'the worker crashed'
"$windows_app" render "${slow_scene[@]}" "${remote[@]}" -o slow.npy &
client=$!
eventually "no worker started" is_computing
kill -KILL $client
wait $client 2>/dev/null || true
eventually "a worker outlived the killed program" has_no_worker

# The driver is found by its Windows name, and gets the program's kernels.
cp "$fake_driver" "$package"
FAKE_CUDA_LOG=launches.txt "$windows_app" bench --preset tiny --kernel simple &>windows.txt
said 'GTX 1050'
grep -q julia_simple launches.txt || die "the driver was given no kernel"
FAKE_CUDA_VERSION=11080 "$windows_app" devices &>windows.txt
said '528.33'
rm "$package/nvcuda.dll"

WARPSCOPE_TEST_PROGRAM=$windows_app "$tests" --gtest_filter="$4" --gtest_brief=1
