// The helpers that built-in labs name in lab.toml. Each measures the host's side of a variant, or
// adds notes for its picture.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "backends/cuda/fat_binary.h"
#include "backends/cuda/lab_clocks.h"
#include "base/parse.h"
#include "exec/runtime/cuda_error.h"

namespace warpscope {
namespace {

cuda::ReadyLaunch first_launch_of(const LabMeasurement& run, const LabClocks& clocks) {
  return clocks.device().prepare(run.lab.module(), run.lab.launches().at(0));
}

Sample sample_of(double milliseconds) { return {std::max(milliseconds, 1e-6)}; }

// A kernel that prints is launched only once, or it would repeat itself.
void measure_one_launch(LabMeasurement& run) {
  const LabClocks clocks(run);
  cuda::ReadyLaunch launch = first_launch_of(run, clocks);
  // The first printf of a process sets up its buffer, which takes milliseconds.
  const ModuleId helpers = run.store.load(lab_helper_binary().module());
  run.renew_deadline();
  clocks.device().prepare(helpers, {.kernel = "print_nothing"}).queue(default_stream());
  const double took_ms = clocks.on_host_with_sync([&] { launch.queue(default_stream()); });
  run.check();
  if (run.may_be_timed()) run.samples = {sample_of(took_ms)};
}

void measure_arrivals(LabMeasurement& run) {
  measure_one_launch(run);
  run.outcome.notes["arrivals"] = run.lab.read_output(UINT64_MAX);
}

void measure_launch_and_sync(LabMeasurement& run) {
  const LabClocks clocks(run);
  cuda::ReadyLaunch launch = first_launch_of(run, clocks);
  std::vector<double> launch_ms;
  const auto one_sample = [&] {
    return clocks.on_host_with_sync(
        [&] { launch_ms.push_back(host_ms([&] { launch.queue(default_stream()); })); });
  };
  run.renew_deadline();
  one_sample();
  run.check();
  run.time(one_sample);
  std::ranges::sort(launch_ms);
  if (run.may_be_timed()) run.outcome.notes["launch_ms"] = {launch_ms[launch_ms.size() / 2]};
}

// The launch is timed as usual. The other four steps are timed once, by the host's clock.
void measure_five_steps(LabMeasurement& run) {
  run.run();
  Device& device = run.store.device();
  const std::uint64_t bytes = run.lab.range_of("c").bytes;
  // Pinned memory gives the copies their best speed.
  const std::span<std::byte> a = run.store.pinned("a", bytes);
  const std::span<std::byte> b = run.store.pinned("b", bytes);
  device.read(a, run.lab.range_of("a").address);
  device.read(b, run.lab.range_of("b").address);
  run.store.give_way_to(3 * bytes);
  run.renew_deadline();

  std::vector<OwnedMemory> vectors;
  vectors.reserve(3);
  const double allocate_ms = host_ms([&] {
    while (vectors.size() < 3) vectors.push_back(allocate_on(device, bytes));
  });
  const double in_ms = host_ms([&] {
    device.write(vectors[0].get(), a);
    device.write(vectors[1].get(), b);
  });
  device.fill(vectors[2].get(), std::byte{0}, bytes);  // in place of the launch
  const double out_ms = host_ms([&] { device.read(a, vectors[2].get()); });
  const double free_ms = host_ms([&] { vectors.clear(); });
  run.outcome.notes["host_ms"] = {allocate_ms, in_ms, out_ms, free_ms};
}

// CUDA loads a kernel at its first launch, which comes only once in a program. So these launches
// load a new copy, and their times are kept.
std::vector<double> first_launch_times(LabMeasurement& run, const LabClocks& clocks) {
  constexpr std::size_t max_samples = 21;
  std::vector<double>& kept = run.store.kept_with(run.code.module);
  std::optional<OwnedModule> copy;
  std::optional<cuda::ReadyLaunch> launch;
  while (kept.size() < max_samples) {
    kept.push_back(clocks.on_host_with_sync([&] {
      if (!launch) {
        copy.emplace(load_on(clocks.device(), run.code.module));
        launch.emplace(clocks.device().prepare(copy->get(), run.lab.launches().at(0)));
      }
      launch->queue(default_stream());
    }));
  }
  return kept;
}

void measure_clocks(LabMeasurement& run) {
  const LabClocks clocks(run);
  const LabSizes& sizes = run.lab.sizes();
  cuda::ReadyLaunch ready = first_launch_of(run, clocks);
  const LabWork launch = [&] { ready.queue(default_stream()); };
  run.renew_deadline();
  std::ignore = clocks.on_host_with_sync(launch);
  run.check();
  if (!run.may_be_timed()) return;

  const bool warms_up = sizes.whole("warms_up") != 0;
  const bool uses_events = sizes.whole("uses_events") != 0;
  const bool waits = sizes.whole("waits") != 0;
  const auto one_sample = [&] {
    if (uses_events) return clocks.by_events(launch);
    if (waits) return clocks.on_host_with_sync(launch);
    // The classic mistake: the clock stops while the kernel still runs.
    clocks.synchronise();
    return host_ms(launch);
  };
  run.renew_deadline();
  std::vector<double> times = warms_up ? std::vector<double>() : first_launch_times(run, clocks);
  times.resize(sizes.whole("samples"));
  if (warms_up) {
    one_sample();  // the stopwatch needs warming up too
    std::ranges::generate(times, one_sample);
  }
  clocks.synchronise();
  std::ranges::transform(times, std::back_inserter(run.samples), sample_of);
  run.outcome.notes["samples_ms"] = std::move(times);
}

void measure_registers(LabMeasurement& run) {
  run.run();
  const KernelResources used = run.store.device().resources(run.lab.module(), run.code.kernels[0]);
  run.outcome.notes["registers"] = {static_cast<double>(used.attributes.registers)};
}

// The notes must be of the run that was checked, since a race ends differently each time.
void measure_counts(LabMeasurement& run) {
  constexpr std::size_t counters_shown = 8;
  run.launch_and_check();
  std::vector<double> counts = run.lab.read_output(UINT64_MAX);
  run.outcome.notes["total"] = {std::reduce(counts.begin(), counts.end())};
  counts.resize(std::min(counts.size(), counters_shown));
  run.outcome.notes["counts"] = std::move(counts);
  run.time_launches();
}

// One warp with one chain hides nothing, so it shows the latency. A turn is one pass of its loop.
void measure_latency(LabMeasurement& run, int blocks, int turns, int instructions_per_turn) {
  LabSettings one_chain = run.plan.settings();
  set_slider(one_chain, "chains", 1);
  Launch launch = run.lab.launches().at(0);
  launch.grid.x = blocks;
  launch.block.x = warp_size;
  launch.arguments.at(launch.arguments.size() - 2) = argument_bytes(blocks * warp_size * turns);
  run.run();
  // By now the first floats have left the cache.
  run.launch_also(LabPlan(one_chain), launch);
  const auto cycles =
      read_values<std::int64_t>(run.store.device(), run.lab.range_of("cycles").address, 1);
  run.outcome.notes["latency"] = {static_cast<double>(cycles[0]) / turns / instructions_per_turn};
}

void measure_multiply_add_latency(LabMeasurement& run) { measure_latency(run, 1, 32, 1024); }

void measure_load_latency(LabMeasurement& run) {
  measure_latency(run, run.lab.sizes().whole("sms"), 512, 1);
}

// The worst error of one sine, in each stretch of x from 0 to pi.
void measure_sine_errors(LabMeasurement& run) {
  constexpr int sines = 1024;
  constexpr int sines_per_stretch = 8;
  constexpr auto gap = static_cast<float>(std::numbers::pi / sines);
  run.run();
  Launch launch = run.lab.launches().at(0);
  launch.grid.x = sines / launch.block.x;
  launch.arguments.at(1) = argument_bytes(gap);
  launch.arguments.at(2) = argument_bytes(1);
  run.launch_also(run.plan, launch);
  const std::vector<double> got = run.lab.read_output(sines);
  std::vector<double> worst(sines / sines_per_stretch);
  for (int i = 0; i < sines; ++i) {
    const double x = static_cast<float>(i) * gap;
    double& error = worst[i / sines_per_stretch];
    error = std::max(error, std::abs(got[i] - std::sin(x)));
  }
  run.outcome.notes["errors"] = std::move(worst);
}

// The lesson is about the runtime's errors. The driver has the same numbers, but it has no error
// of its own for a block or a grid that is too large.
CudaError runtime_error_of(CUresult status, bool has_bad_shape) {
  return status == CUDA_ERROR_INVALID_VALUE && has_bad_shape
             ? CudaError::cudaErrorInvalidConfiguration
             : static_cast<CudaError>(status);
}

void measure_statuses(LabMeasurement& run) {
  // The stops of the slider "mistake". Those before the first are about the launch's shape.
  constexpr int big_shared = 2;
  constexpr int big_malloc = 3;
  constexpr int no_target = 4;
  const LabClocks clocks(run);
  const cuda::Driver& driver = clocks.device().driver();
  const int mistake = run.lab.sizes().whole("mistake");
  const bool is_mended = run.plan.runs_a_kernel();
  const DeviceAddress squares = run.lab.range_of("squares").address;
  const ModuleId helpers = run.store.load(lab_helper_binary().module());
  run.renew_deadline();
  // If a driver did accept the impossible launch, this kernel would do no harm.
  cuda::ReadyLaunch launch =
      is_mended ? first_launch_of(run, clocks)
                : cuda::ReadyLaunch(driver, clocks.device().function_of(helpers, "idle"),
                                    run.lab.launches().at(0));
  const auto attempt = [&] {
    CUresult status = CUDA_SUCCESS;
    if (mistake == big_malloc) {
      CUdeviceptr memory = 0;
      status = DRIVER_CALL(driver, cuMemAlloc, &memory, std::size_t{1} << (is_mended ? 20 : 50));
      if (status == CUDA_SUCCESS) DRIVER_CHECK(driver, cuMemFree, memory);
    } else if (mistake == no_target) {
      status = DRIVER_CALL(driver, cuMemcpyHtoD, is_mended ? squares : 0, &mistake, sizeof mistake);
    }
    return status == CUDA_SUCCESS ? launch.try_to_queue(default_stream()) : status;
  };
  const CudaError error = runtime_error_of(attempt(), mistake < big_shared);
  // The sync finds no fault, since nothing ran. The runtime keeps an error until cudaGetLastError
  // is asked for it, and then forgets it.
  const CudaError of_sync = runtime_error_of(DRIVER_CALL(driver, cuCtxSynchronize), false);
  for (const CudaError answer : {error, of_sync, error, CudaError::cudaSuccess})
    run.outcome.notes["statuses"].push_back(static_cast<int>(answer));
  run.check();
  if (error != CudaError::cudaSuccess) {
    run.outcome.error = error_name(error);
    return;
  }
  run.time([&] {
    return clocks.on_gpu([&] { driver.check(attempt(), {"cuLaunchKernel", __FILE__, __LINE__}); });
  });
}

struct LabHelper {
  std::string_view name;
  void (*measure)(LabMeasurement&);
};

constexpr auto lab_helpers =
    std::to_array<LabHelper>({{"one-launch", measure_one_launch},
                              {"arrivals", measure_arrivals},
                              {"launch-and-sync", measure_launch_and_sync},
                              {"julia-on-cpu", measure_julia_on_cpu},
                              {"julia-on-gpu", measure_julia_on_gpu},
                              {"julia-and-copy", measure_julia_and_copy},
                              {"five-steps", measure_five_steps},
                              {"clocks", measure_clocks},
                              {"registers", measure_registers},
                              {"cub", measure_cub},
                              {"counts", measure_counts},
                              {"streams", measure_streams},
                              {"multiply-add-latency", measure_multiply_add_latency},
                              {"load-latency", measure_load_latency},
                              {"sine-errors", measure_sine_errors},
                              {"statuses", measure_statuses},
                              {"chunked-copies", measure_chunked_copies}});

}  // namespace

void run_lab_helper(LabMeasurement& run) {
  lab_helpers[parse_choice(run.plan.variant().helper, lab_helpers, &LabHelper::name)].measure(run);
}

}  // namespace warpscope
