#include "support/exec_program.h"

#include <reproc++/drain.hpp>
#include <reproc++/run.hpp>

#include "exec/nvrtc_library.h"
#include "exec/programs/native/nvcc.h"
#include "gpu/gpu_catalogue.h"
#include "platform/output_file.h"
#include "support/helpers.h"

namespace warpscope::testing {

std::vector<nlohmann::json> ExecResult::findings(std::string_view kind) const {
  std::vector<nlohmann::json> found;
  if (report.is_null()) return found;
  for (const nlohmann::json& finding : report.at("findings")) {
    if (finding.at("kind").get<std::string>() == kind) found.push_back(finding);
  }
  return found;
}

ExecResult exec_file(const std::string& path, const ExecOptions& options) {
  const TemporaryFolder folder;
  const std::string input = folder / "input.txt";
  const std::string report = folder / "report.json";
  write_file(path_from_utf8(input), options.input);
  // A named GPU keeps the result the same on a machine that has a real one.
  std::vector<std::string> command{tested_program(), "exec",     path,  "--compiler",
                                   options.compiler, "--report", report};
  if (std::ranges::count(options.options, "--recording") == 0)
    command.insert(command.end(), {"--gpu", default_gpu().name});
  command.insert(command.end(), options.options.begin(), options.options.end());
  command.emplace_back("--");
  command.insert(command.end(), options.arguments.begin(), options.arguments.end());

  reproc::options process;
  process.redirect.in.path = input.c_str();
  process.redirect.err.type = reproc::redirect::pipe;
  if (!options.folder.empty()) process.working_directory = options.folder.c_str();
  ExecResult result;
  result.exit_code = reproc::run(command, process, reproc::sink::string(result.out),
                                 reproc::sink::string(result.errors))
                         .first;
  if (std::filesystem::exists(path_from_utf8(report)))
    result.report = nlohmann::json::parse(read_bytes(report));
  return result;
}

ExecResult exec_source(std::string_view source, ExecOptions options) {
  const TemporaryFolder folder;
  write_file(folder.path() / "program.cu", source);
  options.folder = path_text(folder.path());
  return exec_file("program.cu", options);
}

std::string test_program(std::string_view name) {
  return fixture(fmt::format("../programs/{}", name));
}

bool has_compiler(std::string_view name) {
  const ComputeCapability target = default_gpu().capability;
  if (name == "nvcc") return input_error_of([&] { Nvcc::find(target); }).empty();
  return input_error_of([&] { Nvrtc::find(target); }).empty();
}

}  // namespace warpscope::testing
