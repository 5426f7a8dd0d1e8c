// The helpers of the lab that compares the CPU with the GPU.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <numeric>
#include <thread>

#include "backends/cuda/lab_clocks.h"
#include "platform/parallel.h"

namespace warpscope {
namespace {

// The CPU's side of count_of() in the lab's kernels.cu. Both pass the same check.
void fill_julia_row(int* counts, int row, int side, int steps) {
  const float pixel_size = 3.2F / static_cast<float>(side);
  const float middle = 0.5F * static_cast<float>(side - 1);
  for (int column = 0; column < side; ++column) {
    float x = (static_cast<float>(column) - middle) * pixel_size;
    float y = (middle - static_cast<float>(row)) * pixel_size;
    int count = 0;
    for (; count < steps && fmaf(x, x, y * y) <= 4; ++count) {
      const float next_x = fmaf(x, x, fmaf(-y, y, -0.8F));
      y = fmaf(x + x, y, 0.156F);
      x = next_x;
    }
    counts[row * side + column] = count;
  }
}

// To be fair to the CPU. On x86, fmaf is a slow call unless the compiler may use the instruction.
#if defined(__x86_64__) && defined(__GNUC__)
__attribute__((target("fma"), flatten)) void fill_julia_row_with_fma(int* counts, int row, int side,
                                                                     int steps) {
  fill_julia_row(counts, row, side, steps);
}

auto best_fill_row() {
  return __builtin_cpu_supports("fma") ? fill_julia_row_with_fma : fill_julia_row;
}
#else
auto best_fill_row() { return fill_julia_row; }
#endif

// Rows differ in cost, so each thread takes the next one that is free.
void fill_julia_image(int threads, int* counts, int side, int steps) {
  std::atomic<int> next_row = 0;
  const auto work = [&, fill = best_fill_row()] {
    for (int row = next_row++; row < side; row = next_row++) fill(counts, row, side, steps);
  };
  std::vector<std::future<void>> others;
  others.reserve(threads);
  for (int thread = 1; thread < threads; ++thread)
    others.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& other : others) other.get();
}

int note_cpu_cores(LabMeasurement& run) {
  const int cores = cpu_threads();
  run.outcome.notes["cpu_cores"] = {static_cast<double>(cores)};
  return cores;
}

// `make_image` ends with the image in the host's memory, and is timed with the host's clock.
void measure_host_image(LabMeasurement& run,
                        const std::function<void(std::span<std::byte>)>& make_image) {
  const DeviceRange counts = run.lab.range_of("counts");
  const std::span<std::byte> image = run.store.pinned("image", counts.bytes);
  std::ranges::fill(image, std::byte{0xff});
  run.renew_deadline();
  make_image(image);
  run.store.device().write(counts.address, image);
  run.check();
  run.time([&] {
    // A slow CPU needs more than one deadline for its samples.
    if (run.plan.variant().runs_on_cpu && image.size() >= (1 << 20)) run.renew_deadline();
    return host_ms([&] { make_image(image); });
  });
}

}  // namespace

void measure_julia_on_cpu(LabMeasurement& run) {
  const int side = run.lab.sizes().whole("side");
  const int steps = run.lab.sizes().whole("steps");
  // A core takes whole rows, so a low image cannot use them all.
  const int cores = std::min(side, note_cpu_cores(run));
  const int threads = run.lab.sizes().whole("uses_all_cores") != 0 ? cores : 1;
  measure_host_image(run, [&](std::span<std::byte> image) {
    fill_julia_image(threads, reinterpret_cast<int*>(image.data()), side, steps);
  });
}

void measure_julia_on_gpu(LabMeasurement& run) {
  note_cpu_cores(run);
  run.run();
  // A step is three fma and an addition. Its test is not counted.
  const std::vector<double> counts = run.lab.read_output(UINT64_MAX);
  run.outcome.flops = std::max(7 * std::reduce(counts.begin(), counts.end()), 0.0);
}

void measure_julia_and_copy(LabMeasurement& run) {
  note_cpu_cores(run);
  const LabClocks clocks(run);
  const DeviceAddress counts = run.lab.range_of("counts").address;
  cuda::ReadyLaunch launch = clocks.device().prepare(run.lab.module(), run.lab.launches().at(0));
  const cuda::Driver& driver = clocks.device().driver();
  measure_host_image(run, [&](std::span<std::byte> image) {
    launch.queue(default_stream());
    DRIVER_CHECK(driver, cuMemcpyDtoH, image.data(), counts, image.size());
  });
}

}  // namespace warpscope
