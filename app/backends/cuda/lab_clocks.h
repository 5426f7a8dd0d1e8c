// The stopwatches and the queues of the labs' helpers.
#pragma once

#include <functional>

#include "backends/labs/lab_measurement.h"
#include "exec/cuda/driver_device.h"

namespace warpscope {

// CUDA's default stream. It waits for the helpers' other streams, and they wait for it.
inline CUstream default_stream() { return nullptr; }

using LabWork = std::function<void()>;

double host_ms(const LabWork& work);

class LabClocks {
 public:
  explicit LabClocks(LabMeasurement& run)
      : device_(dynamic_cast<cuda::DriverDevice&>(run.store.device())) {}

  [[nodiscard]] cuda::DriverDevice& device() const { return device_; }
  void synchronise() const;
  void record(CUevent event, CUstream stream) const;
  [[nodiscard]] double ms_between(CUevent first, CUevent second) const;
  // Either address may be the host's.
  void queue_copy(DeviceAddress to, DeviceAddress from, std::uint64_t bytes, CUstream stream) const;

  // The time between two events in the default stream.
  [[nodiscard]] double by_events(const LabWork& work) const;
  // The same, with the GPU kept busy while the host starts to queue the work.
  [[nodiscard]] double on_gpu(const LabWork& work) const;
  // The host's time until the work has finished.
  [[nodiscard]] double on_host_with_sync(const LabWork& work) const;

 private:
  cuda::DriverDevice& device_;
  const cuda::Driver& driver_ = device_.driver();
  cuda::DriverHandle<CUevent> start_ = device_.make_event();
  cuda::DriverHandle<CUevent> stop_ = device_.make_event();
};

// The helpers of lab_streams.cpp.
void measure_streams(LabMeasurement& run);
void measure_chunked_copies(LabMeasurement& run);
// That of lab_cub.cpp.
void measure_cub(LabMeasurement& run);
// Those of lab_cpu.cpp.
void measure_julia_on_cpu(LabMeasurement& run);
void measure_julia_on_gpu(LabMeasurement& run);
void measure_julia_and_copy(LabMeasurement& run);

}  // namespace warpscope
