#include "cli/subcommand.h"

#include <fmt/ranges.h>

namespace warpscope {

std::filesystem::path Invocation::output(const std::vector<std::string>& endings) const {
  std::filesystem::path path = path_from_utf8(options.at("output"));
  if (std::ranges::find(endings, extension_of(path)) == endings.end()) {
    throw InputError("cannot write '{}': the name must end in {}", path_text(path),
                     fmt::join(endings, " or "));
  }
  check_writable(path);
  return path;
}

BenchSetup Invocation::bench_setup(const Target& target, Machine& machine) const {
  BenchSetup setup = machine.require_bench_setup(target);
  const bool measures =
      target.source == TimeSource::automatic && !has("source") && target.recording.empty();
  setup.source = measures ? TimeSource::measured : target.source;
  if (setup.source != TimeSource::measured && !setup.recording->stale_kernels.empty())
    errors << "warpscope: " << setup.recording->describe_staleness().english() << '\n';
  return setup;
}

MachineOptions Invocation::machine_options() const {
  const auto print_notice = [&stream = errors](const Message& notice) {
    stream << "warpscope: " << notice.english() << '\n';
  };
  if (!has("remote")) {
    if (has("remote-program"))
      throw InputError("--remote-program needs --remote, such as --remote \"ssh lab\"");
    return {.on_notice = print_notice};
  }
  RemoteCommand remote{options.at("remote")};
  if (has("remote-program")) remote.program = options.at("remote-program");
  static_cast<void>(remote.words({}));  // throws now if the command is invalid
  return {.remote = remote,
          .on_remote_line = [&stream = errors](const std::string& line) { stream << line << '\n'; },
          .on_notice = print_notice};
}

}  // namespace warpscope
