#include "exec/runtime/transfer_times.h"

namespace warpscope {

double copy_milliseconds(const Calibration& speeds, CopyEnd to, CopyEnd from, double bytes) {
  if (to == CopyEnd::device && from == CopyEnd::device)
    return speeds.launch_us / 1e3 + 2e3 * bytes / speeds.dram_copy_bytes_per_second;
  // The CPU moves pageable memory to or from a pinned buffer, and it does copies within the host.
  const double rate =
      to == CopyEnd::device ? (from == CopyEnd::pinned ? speeds.pinned_to_device_bytes_per_second
                                                       : speeds.pageable_to_device_bytes_per_second)
      : to == CopyEnd::pinned && from == CopyEnd::device ? speeds.pinned_to_host_bytes_per_second
                                                         : speeds.pageable_to_host_bytes_per_second;
  return speeds.copy_us / 1e3 + 1e3 * bytes / rate;
}

double fill_milliseconds(const Calibration& speeds, double bytes) {
  return speeds.launch_us / 1e3 + 1e3 * bytes / speeds.dram_store_bytes_per_second;
}

}  // namespace warpscope
