#include "backends/cuda/lab_clocks.h"

#include "base/stopwatch.h"

namespace warpscope {

double host_ms(const LabWork& work) {
  const Stopwatch watch;
  work();
  return watch.elapsed_ms();
}

void LabClocks::synchronise() const { DRIVER_CHECK(driver_, cuCtxSynchronize); }

void LabClocks::record(CUevent event, CUstream stream) const {
  DRIVER_CHECK(driver_, cuEventRecord, event, stream);
}

double LabClocks::ms_between(CUevent first, CUevent second) const {
  float milliseconds = 0;
  DRIVER_CHECK(driver_, cuEventSynchronize, second);
  DRIVER_CHECK(driver_, cuEventElapsedTime, &milliseconds, first, second);
  return milliseconds;
}

void LabClocks::queue_copy(DeviceAddress to, DeviceAddress from, std::uint64_t bytes,
                           CUstream stream) const {
  DRIVER_CHECK(driver_, cuMemcpyAsync, to, from, bytes, stream);
}

double LabClocks::by_events(const LabWork& work) const {
  record(start_.get(), default_stream());
  work();
  record(stop_.get(), default_stream());
  return ms_between(start_.get(), stop_.get());
}

double LabClocks::on_gpu(const LabWork& work) const {
  device_.hold(default_stream());
  return by_events(work);
}

double LabClocks::on_host_with_sync(const LabWork& work) const {
  synchronise();
  return host_ms([&] {
    work();
    synchronise();
  });
}

}  // namespace warpscope
