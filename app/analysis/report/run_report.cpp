#include "analysis/report/run_report.h"

#include <algorithm>

#include "analysis/report/json_report.h"

namespace warpscope {

RunReport::RunReport(const GpuSpec& gpu, const std::optional<std::filesystem::path>& json_file)
    : launches_(gpu), json_(json_file ? std::make_unique<JsonReport>(*json_file, gpu) : nullptr) {}

RunReport::~RunReport() = default;

void RunReport::add(const LaunchRecord& launch) {
  launches_.add(launch);
  if (json_) json_->add(launch);
}

void RunReport::finish(std::optional<int> exit_code) {
  if (const auto json = std::move(json_)) json->finish(findings_.all(), exit_code);
}

std::string RunReport::summary(Language language) const {
  // Advice on speed would only distract from a bug.
  std::string text = launches_.text(language, !findings_.has_error());
  if (findings_.all().empty()) return text;
  const auto errors = std::ranges::count(findings_.all(), Severity::error, &Finding::severity);
  const auto warnings = std::ssize(findings_.all()) - errors;
  const Message total = tr("Warpscope found {} and {}.", tr_n("{} error", "{} errors", errors),
                           tr_n("{} warning", "{} warnings", warnings));
  return text + total.in(language) + '\n';
}

}  // namespace warpscope
