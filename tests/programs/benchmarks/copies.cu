// Prints what CUDA events measure around copies and around work in several streams, in ms.
// Compare `warpscope exec` on it with a real run.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const size_t bytes = 32 << 20;
const int floats = bytes / sizeof(float);
cudaEvent_t start, stop;
cudaStream_t streams[4];
int runs = 1;

__global__ void work(float* values, int steps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = values[i];
  for (int k = 0; k < steps; ++k) x = x * 0.5f + 1;
  values[i] = x;
}

int compare(const void* a, const void* b) { return *(const float*)a < *(const float*)b ? -1 : 1; }

template <class Work>
void report(const char* name, size_t amount, Work queue) {
  float ms[99];
  for (int run = 0; run < runs; ++run) {
    cudaEventRecord(start);
    queue();
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&ms[run], start, stop);
  }
  qsort(ms, runs, sizeof(float), compare);
  printf("%s %zu\t%.4g\n", name, amount, ms[runs / 2]);
}

void pipeline(float* host, float* device, int parts) {
  const int each = floats / parts;
  for (int part = 0; part < parts; ++part) {
    float* const on_host = host + part * each;
    float* const on_device = device + part * each;
    cudaMemcpyAsync(on_device, on_host, bytes / parts, cudaMemcpyHostToDevice, streams[part]);
    work<<<each / 256, 256, 0, streams[part]>>>(on_device, 16);
    cudaMemcpyAsync(on_host, on_device, bytes / parts, cudaMemcpyDeviceToHost, streams[part]);
  }
}

int main(int count, char** arguments) {
  if (count > 1) runs = atoi(arguments[1]) % 100;
  float *pageable = (float*)malloc(bytes), *pinned, *device, *other;
  cudaMallocHost(&pinned, bytes);
  cudaMalloc(&device, bytes);
  cudaMalloc(&other, bytes);
  memset(pageable, 1, bytes);
  memset(pinned, 1, bytes);
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);

  const size_t sizes[] = {4 << 10, 1 << 20, bytes};
  for (const size_t n : sizes) {
    report("pinned to device", n, [&] { cudaMemcpy(device, pinned, n, cudaMemcpyDefault); });
    report("device to pinned", n, [&] { cudaMemcpy(pinned, device, n, cudaMemcpyDefault); });
    report("pageable to device", n, [&] { cudaMemcpy(device, pageable, n, cudaMemcpyDefault); });
    report("device to pageable", n, [&] { cudaMemcpy(pageable, device, n, cudaMemcpyDefault); });
    report("device to device", n, [&] { cudaMemcpy(other, device, n, cudaMemcpyDefault); });
    report("fill", n, [&] { cudaMemset(other, 0, n); });
  }
  for (int parts = 1; parts <= 4; parts *= 4) {
    report("pinned pipeline, streams", parts, [&] { pipeline(pinned, device, parts); });
    report("pageable pipeline, streams", parts, [&] { pipeline(pageable, device, parts); });
    report("four small kernels, streams", parts, [&] {
      for (int k = 0; k < 4; ++k) work<<<1, 32, 0, streams[k % parts]>>>(device + 32 * k, 100000);
    });
  }
  report("short launches", 100, [&] {
    for (int k = 0; k < 100; ++k) work<<<1, 32>>>(device, 1);
  });

  free(pageable);
  cudaFreeHost(pinned);
  cudaFree(device);
  cudaFree(other);
}
