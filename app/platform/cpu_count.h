// How many CPU cores this process may use, which can be far fewer than the machine has.
#pragma once

#include <filesystem>
#include <optional>

namespace warpscope {

// The least of the affinity mask, the cgroup's quota and Slurm's allocation. It is at least 1.
int usable_cores();

// The smallest CPU quota of this process's cgroup and its parents, rounded up to whole cores.
// `root` is the folder that holds proc/ and sys/.
std::optional<int> cgroup_cores(const std::filesystem::path& root);

}  // namespace warpscope
