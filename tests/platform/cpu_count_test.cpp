#include "platform/cpu_count.h"

#include <gtest/gtest.h>

#include <future>

#include "platform/output_file.h"
#include "support/changed_variable.h"
#include "support/helpers.h"

#ifdef __linux__
#include <sched.h>
#endif

namespace warpscope::testing {
namespace {

// Each file is a path below the root, and its text.
std::optional<int> cgroup_cores_with(
    std::initializer_list<std::pair<const char*, const char*>> files) {
  const ScratchFolder root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root.path() / name).parent_path());
    write_file(root.path() / name, text);
  }
  return cgroup_cores(root.path());
}

TEST(UsableCores, TheSmallestQuotaOfTheCgroupAndItsParentsCounts) {
  const char* const list = "proc/self/cgroup";
  EXPECT_EQ(cgroup_cores_with({}), std::nullopt);
  EXPECT_EQ(cgroup_cores_with({{list, "0::/\n"}, {"sys/fs/cgroup/cpu.max", "max 100000\n"}}),
            std::nullopt);
  EXPECT_EQ(cgroup_cores_with({{list, "0::/\n"}, {"sys/fs/cgroup/cpu.max", "50000 100000\n"}}), 1);
  EXPECT_EQ(cgroup_cores_with({{list, "0::/job/step\n"},
                               {"sys/fs/cgroup/job/cpu.max", "250000 100000\n"},
                               {"sys/fs/cgroup/job/step/cpu.max", "800000 100000\n"}}),
            3);
}

TEST(UsableCores, TheQuotaOfCgroupV1Counts) {
  // A container sees its own group at the top, under another name.
  const auto with_quota = [](const char* quota) {
    return cgroup_cores_with({{"proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/1f\n0::/\n"},
                              {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", quota},
                              {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}});
  };
  EXPECT_EQ(with_quota("400000\n"), 4);
  EXPECT_EQ(with_quota("-1\n"), std::nullopt);
}

TEST(UsableCores, SlurmCanOnlyLowerTheCount) {
  const int cores = usable_cores();
  for (const char* const name : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}) {
    const auto cores_with = [&](const char* value) {
      const ChangedVariable changed(name, value);
      return usable_cores();
    };
    EXPECT_EQ(cores_with("1"), 1);
    for (const char* const value : {"100000", "0", "-3", "many"})
      EXPECT_GE(cores_with(value), cores) << value;
    EXPECT_LT(cores_with("100000"), 100000);
  }
}

#ifdef __linux__
TEST(UsableCores, TheAffinityMaskCounts) {
  // The mask belongs to a thread, so the other tests keep theirs.
  const auto on_one_core = [] {
    cpu_set_t mask{};
    CPU_SET(sched_getcpu(), &mask);
    return sched_setaffinity(0, sizeof mask, &mask) == 0 ? usable_cores() : -1;
  };
  EXPECT_EQ(std::async(std::launch::async, on_one_core).get(), 1);
}
#endif

}  // namespace
}  // namespace warpscope::testing
