#include "backends/cuda/microbenchmarks.h"

#include <bit>

#include "backends/cuda/device_code/microbenchmarks.h"
#include "backends/cuda/fat_binary.h"
#include "base/format.h"
#include "base/stopwatch.h"
#include "exec/devices/owned.h"
#include "gpu/calibration.h"
#include "gpu/occupancy.h"

namespace warpscope {
namespace {

constexpr std::uint32_t threads_of_a_full_block = 256;
constexpr std::uint32_t words_per_line = 32;

template <class Measure>
double median_of_runs(Measure measure) {
  std::array<double, 9> results{};
  measure();  // to warm up
  std::ranges::generate(results, measure);
  std::ranges::sort(results);
  return results[results.size() / 2];
}

// A power of two, and several times the L2 cache.
std::uint64_t buffer_bytes(const Device& device) {
  const std::uint64_t free_bytes = device.memory_use().free_bytes;
  const std::uint64_t bytes =
      std::bit_floor(std::min<std::uint64_t>(free_bytes / 3 * 2, 512 << 20));
  if (bytes < std::max<std::uint64_t>(std::uint64_t{3} * device.gpu().l2_bytes, 64 << 20)) {
    throw OutOfMemory("only {} of the GPU's memory is free, too little to measure its bandwidth",
                      format_bytes(static_cast<std::int64_t>(free_bytes >> 20 << 20)));
  }
  return bytes;
}

class Microbenchmarks {
 public:
  Microbenchmarks(cuda::DriverDevice& device, ModuleId module)
      : device_(device),
        module_(module),
        gpu_(device.gpu()),
        bytes_(buffer_bytes(device)),
        memory_(allocate_on(device, bytes_)) {
    device.fill(memory_.get(), std::byte{0}, bytes_);
  }

  Calibration run() {
    // An idle GPU lowers its clock, and needs some work to raise it again.
    for (int turn = 0; turn < 10; ++turn) throughput_cycles("chain_f32", 256);
    measure_launches();
    measure_instructions();
    measure_latencies();
    measure_l2();
    measure_dram();
    measure_copies();
    return result_;
  }

 private:
  void measure_launches() {
    const Launch nothing = launch_of("do_nothing", 1, warp_size);
    result_.launch_us = 1e6 * seconds(nothing);

    constexpr int queued = 16;
    cuda::ReadyLaunch ready = device_.prepare(module_, nothing);
    const double all_us = 1e6 * stream_seconds([&](CUstream stream) {
                            for (int count = 0; count <= queued; ++count) ready.queue(stream);
                          });
    result_.queued_launch_us =
        std::clamp((all_us - result_.launch_us) / queued, 0.1, result_.launch_us);

    const auto stream = device_.make_stream(CU_STREAM_NON_BLOCKING);
    result_.submit_us = median_of_runs([&] {
      DRIVER_CHECK(device_.driver(), cuStreamSynchronize, stream.get());
      const Stopwatch queueing;
      for (int count = 0; count < 8 * queued; ++count) ready.queue(stream.get());
      return 1e3 * queueing.elapsed_ms() / (8 * queued);
    });
    DRIVER_CHECK(device_.driver(), cuStreamSynchronize, stream.get());

    const std::uint32_t blocks = 2048 * sms();
    result_.block_start_cycles = cycles(launch_of("do_nothing", blocks, warp_size)) / blocks;
    const double one_warp = replacement_cycles(warp_size);
    result_.warp_start_cycles = std::max((replacement_cycles(1024) - one_warp) / 31, 0.01);
    result_.block_replace_cycles = one_warp;
  }

  // Shared memory leaves room for only one or two blocks on an SM.
  double replacement_cycles(std::uint32_t threads) {
    constexpr std::uint32_t blocks_per_sm = 512;
    const int shared = gpu_.capability.major >= 7 ? gpu_.sm.shared_bytes_per_block
                                                  : gpu_.launch.default_shared_bytes_per_block;
    Launch launch = launch_of("do_nothing", blocks_per_sm * sms(), threads);
    launch.dynamic_shared_bytes = shared;
    const int resident =
        occupancy_of(gpu_.capability, gpu_.sm, {static_cast<int>(threads), 8, shared})
            .blocks_per_sm;
    return cycles(launch) * std::max(resident, 1) / blocks_per_sm;
  }

  void measure_instructions() {
    result_.f32_cycles = throughput_cycles("chain_f32", 128);
    result_.f64_cycles = throughput_cycles("chain_f64", 32);
    result_.logic_cycles = throughput_cycles("chain_logic", 64);
    result_.multiply_cycles = throughput_cycles("chain_multiply", 64);
    result_.special_cycles = throughput_cycles("chain_special", 16);
    result_.shuffle_cycles = throughput_cycles("chain_shuffle", 32);
    result_.shared_pass_cycles = throughput_cycles("chain_shared", 32);
    result_.shared_atomic_cycles = throughput_cycles("add_shared", 1) / warp_size;
    result_.constant_cycles = throughput_cycles("chain_constant", 1) / warp_size;
    result_.l1_request_cycles = throughput_cycles("reread_global", 32);
  }

  void measure_latencies() {
    result_.f32_latency = latency("chain_f32", {.trips = 512});
    result_.f64_latency = latency("chain_f64", {.trips = 256});
    result_.special_latency = latency("chain_special", {.trips = 128});
    result_.shared_latency = latency("chain_shared", {.trips = 128});
    result_.barrier_latency = latency("chain_barrier", {.trips = 128}, threads_of_a_full_block);
    // Between two loads, the chain has three instructions that work out the next address.
    const double address = 3 * result_.f32_latency;
    result_.l1_latency = latency("chain_global", {.mask = all_words(), .trips = 128}) - address;
    // No line is read twice in a launch, but the L2 cache still has it from the launch before.
    const MicrobenchmarkJob lines{.mask = all_words(), .step = 33 * words_per_line, .trips = 16};
    result_.l2_latency = latency("chain_global", lines) - address;
    const Launch chain = launch_of("chain_global", 1, warp_size, lines);
    const double cold_seconds = median_of_runs([&] {
      seconds_once(stream_of("stream_loads", all_words(), 1, all_words() + 1));
      return seconds_once(chain);
    });
    result_.dram_latency = cycles_in(cold_seconds) / (lines.trips * operations_per_trip) - address;
  }

  void measure_l2() {
    // It takes an eighth of the cache or less. A stride of 40 words puts each lane in its own line.
    const std::uint32_t mask = std::bit_floor(std::max(gpu_.l2_bytes, 1 << 19) / 32U) - 1;
    const auto line_cycles = [&](const char* kernel, std::uint32_t stride) {
      const std::uint32_t lines = (1 << 16) * sms();
      return cycles(stream_of(kernel, mask, stride, stride == 1 ? lines * warp_size : lines)) /
             (1 << 16);
    };
    result_.l2_load_line_cycles = line_cycles("stream_loads", 1);
    result_.l2_load_sector_cycles = line_cycles("stream_loads", 40);
    result_.l2_store_line_cycles = line_cycles("stream_stores", 1);
    result_.l2_store_sector_cycles = line_cycles("stream_stores", 40);
    result_.l2_atomic_line_cycles = line_cycles("stream_atomics", 1);
    result_.l2_atomic_sector_cycles = line_cycles("stream_atomics", 40);

    // With each trip, a warp loads four lines.
    constexpr int trips = 256;
    constexpr std::uint32_t warps = 32;
    result_.lone_sm_line_cycles =
        cycles(launch_of("stream_loads_in_one_block", 1, warps * warp_size,
                         {.mask = mask, .trips = trips})) /
        (trips * 4 * warps);

    constexpr std::uint32_t atomics = 1 << 19;
    result_.same_address_cycles = cycles(stream_of("stream_atomics", 0, 1, atomics)) / atomics;
    result_.same_float_cycles = cycles(stream_of("stream_float_atomics", 0, 1, atomics)) / atomics;
    constexpr std::uint32_t words_per_sector = 8;
    result_.same_line_cycles =
        cycles(stream_of("stream_atomics", words_per_line - 1, 1, words_per_sector * atomics)) /
        atomics;
  }

  void measure_dram() {
    const std::uint32_t words = all_words() + 1;
    const auto rate = [&](double amount, const Launch& launch) {
      return amount / (cycles(launch) / (1e6 * gpu_.clock_mhz));
    };
    const auto bytes = static_cast<double>(bytes_);
    result_.dram_load_bytes_per_second =
        rate(bytes, stream_of("stream_loads", all_words(), 1, words));
    result_.dram_store_bytes_per_second =
        rate(bytes, stream_of("stream_stores", all_words(), 1, words));
    result_.dram_copy_bytes_per_second =
        rate(bytes, launch_of("stream_copy", words / 8 / threads_of_a_full_block,
                              threads_of_a_full_block, {.mask = all_words()}));
    // An odd number of lines apart, so that it visits every line once.
    const std::uint32_t lines = words / words_per_line;
    result_.dram_scattered_loads_per_second =
        rate(lines, stream_of("stream_loads", all_words(), 40'503 * words_per_line, lines));
  }

  void measure_copies() {
    constexpr std::uint64_t bytes = 32 << 20;
    const OwnedMemory pinned = allocate_on(device_, bytes, MemoryKind::pinned);
    std::vector<std::byte> ordinary(bytes, std::byte{0});
    const auto pageable = std::bit_cast<DeviceAddress>(ordinary.data());
    const auto copy_seconds = [&](DeviceAddress to, DeviceAddress from, std::uint64_t count) {
      return stream_seconds([&](CUstream stream) {
        DRIVER_CHECK(device_.driver(), cuMemcpyAsync, to, from, count, stream);
      });
    };
    const DeviceAddress device = memory_.get();
    result_.copy_us = 1e6 * copy_seconds(pinned.get(), device, 4);
    result_.pinned_to_host_bytes_per_second = bytes / copy_seconds(pinned.get(), device, bytes);
    result_.pinned_to_device_bytes_per_second = bytes / copy_seconds(device, pinned.get(), bytes);
    result_.pageable_to_host_bytes_per_second = bytes / copy_seconds(pageable, device, bytes);
    result_.pageable_to_device_bytes_per_second = bytes / copy_seconds(device, pageable, bytes);
  }

  double throughput_cycles(const char* kernel, int trips) {
    const std::uint32_t blocks_per_sm = 2 * gpu_.sm.threads / threads_of_a_full_block;
    const std::uint32_t warps_per_sm = blocks_per_sm * threads_of_a_full_block / warp_size;
    return cycles(launch_of(kernel, blocks_per_sm * sms(), threads_of_a_full_block,
                            {.trips = trips})) /
           (1.0 * warps_per_sm * trips * operations_per_trip);
  }

  double latency(const char* kernel, const MicrobenchmarkJob& job,
                 std::uint32_t threads = warp_size) {
    return cycles(launch_of(kernel, 1, threads, job)) / (job.trips * operations_per_trip);
  }

  [[nodiscard]] Launch launch_of(const char* kernel, std::uint32_t blocks, std::uint32_t threads,
                                 MicrobenchmarkJob job = {}) const {
    job.words = std::bit_cast<unsigned*>(memory_.get());
    return {.kernel = kernel,
            .grid = {blocks, 1, 1},
            .block = {threads, 1, 1},
            .arguments = {argument_bytes(job)}};
  }

  [[nodiscard]] Launch stream_of(const char* kernel, std::uint32_t mask, std::uint32_t stride,
                                 std::uint32_t accesses) const {
    return launch_of(kernel, accesses / accesses_per_thread / threads_of_a_full_block,
                     threads_of_a_full_block, {.mask = mask, .stride = stride});
  }

  double seconds_once(const Launch& launch) {
    return device_.time(module_, launch, {}).milliseconds / 1e3;
  }
  double seconds(const Launch& launch) {
    return median_of_runs([&] { return seconds_once(launch); });
  }
  // Without the launch's own cost.
  [[nodiscard]] double cycles_in(double launch_seconds) const {
    return std::max(1e6 * launch_seconds - result_.launch_us, 0.1) * gpu_.clock_mhz;
  }
  double cycles(const Launch& launch) { return cycles_in(seconds(launch)); }

  double stream_seconds(const std::function<void(CUstream)>& queue_work) {
    const auto stream = device_.make_stream(CU_STREAM_NON_BLOCKING);
    const auto start = device_.make_event();
    const auto end = device_.make_event();
    const cuda::Driver& driver = device_.driver();
    return median_of_runs([&] {
      float milliseconds = 0;
      device_.hold(stream.get());
      DRIVER_CHECK(driver, cuEventRecord, start.get(), stream.get());
      queue_work(stream.get());
      DRIVER_CHECK(driver, cuEventRecord, end.get(), stream.get());
      DRIVER_CHECK(driver, cuEventSynchronize, end.get());
      DRIVER_CHECK(driver, cuEventElapsedTime, &milliseconds, start.get(), end.get());
      return milliseconds / 1e3;
    });
  }

  [[nodiscard]] std::uint32_t sms() const { return gpu_.sm_count; }
  [[nodiscard]] std::uint32_t all_words() const {
    return static_cast<std::uint32_t>(bytes_ / sizeof(unsigned) - 1);
  }

  cuda::DriverDevice& device_;
  ModuleId module_;
  const GpuSpec& gpu_;
  std::uint64_t bytes_;
  OwnedMemory memory_;
  Calibration result_;
};

}  // namespace

std::map<std::string, double> run_microbenchmarks(cuda::DriverDevice& device) {
  const OwnedModule module = load_on(device, FatBinary("microbenchmarks").module());
  const Calibration speeds = Microbenchmarks(device, module.get()).run();
  std::map<std::string, double> values;
  // Four digits are more than two runs agree on.
  for (const auto& [name, member] : calibration_values)
    values[name] = std::stod(fmt::format("{:.4g}", speeds.*member));
  return values;
}

}  // namespace warpscope
