// The file that `exec --report` writes.
#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "analysis/finding.h"
#include "analysis/launch_record.h"
#include "base/json_output.h"
#include "gpu/gpu_spec.h"
#include "platform/output_file.h"

namespace warpscope {

OrderedJson finding_json(const Finding& finding);

// Writes each launch as it comes, on a line of its own, so that none of them stays in memory.
class JsonReport {
 public:
  JsonReport(const std::filesystem::path& path, const GpuSpec& gpu);

  void add(const LaunchRecord& launch);
  void finish(std::span<const Finding> findings, std::optional<int> exit_code);

 private:
  void write_element(std::string_view json);

  OutputFile file_;
  std::optional<double> model_error_;
  bool is_list_empty_ = true;
};

}  // namespace warpscope
