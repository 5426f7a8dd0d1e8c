// A piece of work for a stream, and its place in the order of all work.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "exec/runtime/allocation_table.h"

namespace warpscope {

// Work that needs the same engine cannot overlap in modelled time.
enum class GpuEngine { none, all_sms, copy_to_device, copy_to_host };

enum class WorkKind { marker, kernel, transfer, callback };

struct WorkTime {
  double milliseconds = 0;
  double early_ms = 0;      // the first part, which can pass while the work before it still runs
  double engine_share = 1;  // the rest of its engine is free for other streams
};

struct StreamWork {
  WorkKind kind = WorkKind::marker;
  std::string name;  // the kernel as written, or the runtime's function
  HostSite site = HostSite::unknown;
  GpuEngine engine = GpuEngine::none;
  std::vector<AllocationPointer> shared_memory;  // the pinned and managed memory that it may use
  std::uint64_t staged_bytes = 0;                // a copy of pageable memory that it holds
  double staging_ms = 0;                         // for which making that copy holds up the host
  bool runs_after_fault = false;
  // Does the work, adds what it used to the footprint if there is one, and returns its time.
  std::function<WorkTime(Footprint*)> run;
};

enum class StreamKind { legacy, blocking, non_blocking };

struct StreamIdentity {
  std::uint64_t id = 0;
  StreamKind kind = StreamKind::legacy;
};

// Work is numbered from 1, in the order in which the host submits it.
using WorkNumber = std::uint64_t;

// For each stream's id, its last work that is ordered before some point.
struct StreamClock {
  std::map<std::uint64_t, WorkNumber> last;

  [[nodiscard]] bool includes(StreamIdentity stream, WorkNumber number) const {
    const auto found = last.find(stream.id);
    return found != last.end() && number <= found->second;
  }
  void merge(const StreamClock& other) {
    for (const auto& [stream, number] : other.last) last[stream] = std::max(last[stream], number);
  }
};

}  // namespace warpscope
