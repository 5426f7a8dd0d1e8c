// The table of launches that closes a run.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/launch_record.h"
#include "base/language.h"
#include "gpu/gpu_spec.h"

namespace warpscope {

// Has one row for each kernel, in the order of their first launches.
class LaunchTable {
 public:
  explicit LaunchTable(GpuSpec gpu) : gpu_(std::move(gpu)) {}

  void add(const LaunchRecord& launch);
  // Whole lines, which end with where the numbers came from. Empty if nothing was launched.
  [[nodiscard]] std::string text(Language language, bool names_limits) const;

  struct Row {
    std::string kernel;
    std::int64_t launches = 0;
    std::optional<Dim3> grid;  // empty if it differs between the launches
    std::optional<Dim3> block;
    double milliseconds = 0;
    std::optional<Counters> counters;
    std::map<Bottleneck, double> milliseconds_by_bottleneck;
  };

 private:
  GpuSpec gpu_;
  Source time_source_ = Source::modelled;
  std::vector<Row> rows_;
  std::map<std::string, std::size_t> row_of_kernel_;
};

}  // namespace warpscope
