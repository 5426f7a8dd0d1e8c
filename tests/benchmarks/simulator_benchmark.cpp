// The simulator's speed, beside that of a scalar loop. Use taskset to choose the cores.
#include <gtest/gtest.h>

#include <ctime>
#include <iostream>
#include <random>

#include "analysis/counters.h"
#include "analysis/memory_checks.h"
#include "base/stopwatch.h"
#include "platform/parallel.h"
#include "support/simulation.h"

namespace warpscope::testing {
namespace {

constexpr const char* benchmark_kernels = R"(
#define KERNEL extern "C" __global__ void
KERNEL naive(const float* a, const float* b, float* c, int n) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= n || column >= n) return;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}
KERNEL tiled(const float* a, const float* b, float* c, int n) {
  __shared__ float a_tile[16][16], b_tile[16][16];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
  float sum = 0;
  for (int first = 0; first < n; first += 16) {
    a_tile[y][x] = row < n && first + x < n ? a[row * n + first + x] : 0;
    b_tile[y][x] = column < n && first + y < n ? b[(first + y) * n + column] : 0;
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  if (row < n && column < n) c[row * n + column] = sum;
}
KERNEL add(const float* a, const float* b, float* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}
KERNEL reduce(const float* a, const float*, float* c, int) {
  __shared__ float sums[256];
  sums[threadIdx.x] = a[blockIdx.x * 256 + threadIdx.x];
  for (int step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    if (threadIdx.x % (2 * step) == 0) sums[threadIdx.x] += sums[threadIdx.x + step];
  }
  if (threadIdx.x == 0) c[blockIdx.x] = sums[0];
}
KERNEL shuffle(const float* a, const float*, float* c, int) {
  float sum = a[blockIdx.x * 256 + threadIdx.x];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x % 32 == 0) atomicAdd(c, sum);
}
KERNEL histogram(const float* a, const float*, float* c, int) {
  atomicAdd((int*)c + (int)a[blockIdx.x * 256 + threadIdx.x], 1);
}
KERNEL transpose(const float* a, const float*, float* c, int n) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
  c[column * n + row] = a[row * n + column];
}
KERNEL scatter(const float* a, const float*, float* c, int n) {
  unsigned i = blockIdx.x * 256 + threadIdx.x;
  c[i * 2654435761u % n] = a[i];
}
KERNEL bitonic(const float* a, const float*, float* c, int) {
  __shared__ float keys[256];
  int t = threadIdx.x;
  keys[t] = a[blockIdx.x * 256 + t];
  for (int size = 2; size <= 256; size *= 2) {
    for (int step = size / 2; step > 0; step /= 2) {
      __syncthreads();
      if ((t & step) != 0) continue;
      float low = keys[t], high = keys[t + step];
      if ((low > high) == ((t & size) == 0)) keys[t] = high, keys[t + step] = low;
    }
  }
  __syncthreads();
  c[blockIdx.x * 256 + t] = keys[t];
}
KERNEL mandelbrot(const float*, const float*, float* c, int n) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
  float x = 0, y = 0;
  int count = 0;
  for (; count < 256 && x * x + y * y < 4; ++count) {
    float next_x = x * x - y * y + column * 3.0f / n - 2;
    y = 2 * x * y + row * 3.0f / n - 1.5f;
    x = next_x;
  }
  c[row * n + column] = count;
}
KERNEL collatz(const float*, const float*, float* c, int) {
  int i = blockIdx.x * 256 + threadIdx.x, steps = 0;
  for (unsigned long long x = i + 1; x != 1; ++steps) {
    if (x % 2 == 0) x /= 2; else x = 3 * x + 1, c[i] = steps;
  }
}
extern "C" __device__ __noinline__ float fill_and_sum(float* values, int n) {
  for (int i = 0; i < n; ++i) values[i] = i % 7 * 0.5f;
  float sum = 0;
  for (int i = 0; i < n; ++i) sum += values[i] * values[i];
  return sum;
}
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
extern "C" __device__ __noinline__ int recurse(int n) { return fibonacci(n); }
)";

constexpr int matrix_side = 500;
constexpr int vector_elements = 1 << 20;
constexpr std::uint32_t vector_blocks = vector_elements / 256;

struct Milliseconds {
  double wall = 1e9;
  double processor = 1e9;  // of all cores together
};

Milliseconds best_time_of(const std::function<void()>& work) {
  Milliseconds best;
  for (int run = 0; run < 3; ++run) {
    const std::clock_t start = std::clock();
    const Stopwatch stopwatch;
    work();
    best.wall = std::min(best.wall, stopwatch.elapsed_ms());
    best.processor = std::min(best.processor,
                              1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}

class SimulatorBenchmark : public ::testing::Test {
 protected:
  // Prints the times with `--check none`, which still counts, and with every check.
  void measure(const char* kernel, Dim3 grid, Dim3 block, int n) {
    const Launch launch = launch_of(kernel, grid, block, a, b, c, n);
    std::uint64_t instructions = 0;
    const auto run = [&](bool checks) {
      CounterObserver counters(simulation.module);
      const auto launch_checks = checks ? memory_checks.check(simulation.module, launch) : nullptr;
      std::vector<Observer*> observers =
          checks ? launch_checks->observers() : std::vector<Observer*>();
      observers.push_back(&counters);
      EXPECT_FALSE(simulation.run(launch, observers).failure);
      if (checks) launch_checks->finish();
      instructions = counters.result().total.warp_instructions;
    };
    const Milliseconds unchecked = best_time_of([&] { run(false); });
    const Milliseconds checked = best_time_of([&] { run(true); });
    std::cout << fmt::format(
        "{}: {:.1f} million warp instructions; {:.2f} ms with no check, {:.2f} ms with all\n",
        kernel, static_cast<double>(instructions) / 1e6, unchecked.wall, checked.wall);
  }

  // Whole numbers below 256, so that their products are exact.
  DeviceAddress written_array() {
    std::vector<float> values(vector_elements);
    for (float& value : values) value = static_cast<float>(random() % 256);
    const DeviceAddress address = simulation.upload(values);
    const Allocation& allocation = *simulation.simulator.memory().find(address);
    memory_checks.on_write(allocation, 0, allocation.bytes);
    return address;
  }

  std::mt19937 random{1};  // NOLINT(bugprone-random-generator-seed)
  Simulation simulation{compile_module(benchmark_kernels, {"-rdc=true"})};
  MemoryChecks memory_checks;
  DeviceAddress a = written_array();
  DeviceAddress b = written_array();
  DeviceAddress c = written_array();
};

TEST_F(SimulatorBenchmark, MatrixProduct) {
  constexpr std::size_t n = matrix_side;
  const std::vector<float> left = simulation.download<float>(a);
  const std::vector<float> right = simulation.download<float>(b);
  std::vector<float> product(n * n);
  const auto multiply_row = [&](std::size_t row) {
    for (std::size_t column = 0; column < n; ++column) {
      float sum = 0;
      for (std::size_t k = 0; k < n; ++k) sum += left[row * n + k] * right[k * n + column];
      product[row * n + column] = sum;
    }
  };
  const Milliseconds scalar = best_time_of([&] {
    for (std::size_t row = 0; row < n; ++row) multiply_row(row);
  });
  // This shows how much the machine's further cores can give at best.
  const Milliseconds spread = best_time_of([&] { parallel_for(n, {}, multiply_row); });
  std::cout << fmt::format("scalar loop: {:.2f} ms on one core, {:.2f} ms on {}\n", scalar.wall,
                           spread.wall, cpu_threads());
  for (const char* kernel : {"naive", "tiled"}) {
    measure(kernel, {32, 32, 1}, {16, 16, 1}, matrix_side);
    EXPECT_EQ(simulation.download<float>(c)[n * n - 1], product.back());
  }
}

TEST_F(SimulatorBenchmark, ShortThreadsBarriersAndDivergence) {
  for (const char* kernel : {"add", "reduce", "shuffle", "histogram", "scatter"}) {
    measure(kernel, {vector_blocks, 1, 1}, {256, 1, 1}, vector_elements);
  }
  measure("transpose", {32, 128, 1}, {32, 8, 1}, 1024);
  measure("bitonic", {512, 1, 1}, {256, 1, 1}, 0);
  measure("mandelbrot", {64, 64, 1}, {16, 16, 1}, 1024);
  measure("collatz", {256, 1, 1}, {256, 1, 1}, 0);
}

TEST_F(SimulatorBenchmark, SmallLaunches) {
  const Launch launch = launch_of("add", {2, 1, 1}, {64, 1, 1}, a, b, c, 128);
  const Milliseconds time = best_time_of([&] {
    for (int count = 0; count < 10'000; ++count) simulation.run(launch);
  });
  std::cout << fmt::format("a small launch: {:.2f} microseconds\n", time.processor / 10);
}

TEST_F(SimulatorBenchmark, HostCode) {
  const auto thread = simulation.simulator.start_host_thread(simulation.module, {}, {});
  const Allocation& values =
      simulation.simulator.memory().allocate(vector_elements * sizeof(float), MemoryKind::host);
  const auto time_of = [&](const char* name, const std::vector<std::uint64_t>& arguments) {
    return best_time_of([&] { EXPECT_TRUE(thread->call(thread->address_of(name), arguments)); })
        .processor;
  };
  std::cout << fmt::format(
      "filling and summing: {:.1f} ns per element; fibonacci(27): {:.1f} ms\n",
      time_of("fill_and_sum", {values.address, vector_elements}) * 1e6 / vector_elements,
      time_of("recurse", {27}));
}

}  // namespace
}  // namespace warpscope::testing
