#include "platform/cpu_count.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

#ifdef _WIN32
#include <windows.h>
#elif defined(__linux__)
#include <sched.h>
#endif

namespace warpscope {
namespace {

// The system's calls fail, or give no bits, on machines with more cores than a mask holds.
int cores_in_affinity_mask() {
#ifdef _WIN32
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &own, &all) != 0 && own != 0)
    return std::popcount(own);
#elif defined(__linux__)
  cpu_set_t own;
  if (sched_getaffinity(0, sizeof own, &own) == 0) return CPU_COUNT(&own);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

// With no quota, cgroup v2 has the word "max", which reads as 0, and v1 has -1.
std::optional<int> cores_in_quota(const std::filesystem::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(
      std::min<std::int64_t>((quota - 1) / period + 1, std::numeric_limits<int>::max()));
}

}  // namespace

std::optional<int> cgroup_cores(const std::filesystem::path& root) {
  std::optional<int> least;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "0::/path" in cgroup v2, and such as "4:cpu,cpuacct:/path" in v1.
  for (std::string line; std::getline(groups, line);) {
    const bool is_v1 = line.find(":cpu,") != line.npos || line.find(",cpu:") != line.npos ||
                       line.find(":cpu:") != line.npos;
    const std::size_t path_at = line.find(":/");
    if (path_at == line.npos || !(is_v1 || line.starts_with("0::"))) continue;
    const std::filesystem::path top = root / (is_v1 ? "sys/fs/cgroup/cpu" : "sys/fs/cgroup");
    for (auto group = std::filesystem::path(line.substr(path_at + 1)).relative_path();;
         group = group.parent_path()) {
      if (const std::optional<int> cores = cores_in_quota(top / group))
        least = std::min(*cores, least.value_or(*cores));
      if (group.empty()) break;
    }
  }
  return least;
}

int usable_cores() {
  int cores = cores_in_affinity_mask();
  cores = std::min(cores, cgroup_cores("/").value_or(cores));
  // Not every cluster binds a job to its cores. The first is set only by --cpus-per-task.
  for (const char* const variable : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}) {
    const char* const text = std::getenv(variable);
    const std::int64_t allocated = text == nullptr ? 0 : std::strtoll(text, nullptr, 10);
    if (allocated > 0 && allocated < cores) cores = static_cast<int>(allocated);
  }
  return std::max(cores, 1);
}

}  // namespace warpscope
