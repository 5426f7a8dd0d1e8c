// The time model against the measured times of tests/fixtures/time_model/.
#include <gtest/gtest.h>

#include <iostream>

#include "exec/devices/cuda_device.h"
#include "exec/devices/kernel_rig.h"
#include "gpu/gpu_catalogue.h"
#include "support/checked_launches.h"
#include "support/helpers.h"

namespace warpscope::testing {
namespace {

struct ComparedTimes {
  std::string job;
  double measured_ms = 0;
  double modelled_ms = 0;
};

void print_errors(std::span<const ComparedTimes> all) {
  std::vector<double> errors;
  std::array<int, 2> pairs{};  // of any launches, and of launches of one job
  std::array<int, 2> in_order{};
  for (const ComparedTimes& slow : all) {
    errors.push_back(std::abs(slow.modelled_ms / slow.measured_ms - 1));
    for (const ComparedTimes& fast : all) {
      if (slow.measured_ms < 1.5 * fast.measured_ms) continue;
      for (int kind = 0; kind < (slow.job == fast.job ? 2 : 1); ++kind) {
        ++pairs[kind];
        in_order[kind] += slow.modelled_ms > fast.modelled_ms ? 1 : 0;
      }
    }
  }
  std::ranges::sort(errors);
  std::cout << fmt::format(
      "{} launches: median error {:.3f}, 9 in 10 within {:.3f}, worst {:.3f}. In the right order: "
      "{} of {} pairs, and {} of {} within a job\n",
      errors.size(), errors[errors.size() / 2], errors[errors.size() * 9 / 10], errors.back(),
      in_order[0], pairs[0], in_order[1], pairs[1]);
}

void compare_with(std::string_view gpu, bool is_held_out) {
  const std::string folder = fixture("time_model");
  const std::map<std::string, double> measured = read_measured_times(folder, gpu);
  std::vector<ComparedTimes> all;
  for (const CheckedLaunch& launch : read_checked_launches(folder)) {
    if (launch.is_held_out != is_held_out) continue;
    KernelRig rig(find_gpu(gpu).gpu, {}, {.has_checks = false});
    const Timing time = time_on(rig.device(), launch, compile_kernel(folder, launch), 1);
    const ComparedTimes& times =
        all.emplace_back(ComparedTimes{launch.job, measured.at(launch.name), time.median_ms});
    std::cout << fmt::format("{:<80} {:9.1f} µs {:9.1f} µs {:+5.0f}%  {}\n", launch.name,
                             1e3 * times.measured_ms, 1e3 * times.modelled_ms,
                             100 * (times.modelled_ms / times.measured_ms - 1),
                             name_of(time.bottleneck.value()))
              << std::flush;
  }
  if (!all.empty()) print_errors(all);
}

TEST(TimeModelBenchmark, HeldOutOnH100) { compare_with("h100", true); }
TEST(TimeModelBenchmark, HeldOutOnH200) { compare_with("h200", true); }
TEST(TimeModelBenchmark, FittedOnH100) { compare_with("h100", false); }
TEST(TimeModelBenchmark, FittedOnH200) { compare_with("h200", false); }

// Prints the lines of a .tsv file, for the first GPU of this machine.
TEST(GpuTimeModelBenchmark, Measure) {
  const std::string folder = fixture("time_model");
  const std::unique_ptr<Device> gpu = make_cuda_device(0);
  for (const CheckedLaunch& launch : read_checked_launches(folder)) {
    std::cout << fmt::format("{}\t{:.4g}\n", launch.name,
                             time_on(*gpu, launch, compile_kernel(folder, launch), 21).median_ms);
  }
}

}  // namespace
}  // namespace warpscope::testing
