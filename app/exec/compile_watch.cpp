#include "exec/compile_watch.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/format.h"
#include "base/stopwatch.h"
#include "platform/process_tree.h"

namespace warpscope {
namespace {

double limit_from_environment(const char* variable, double usual) {
  constexpr double max_limit = 1e6;
  const char* const text = std::getenv(variable);
  if (text == nullptr) return usual;
  char* end = nullptr;
  const double limit = std::strtod(text, &end);
  if (*end == '\0' && limit > 0 && limit <= max_limit) return limit;
  throw InputError("{} is '{}', but it must be a number above 0 and at most {:.0f}", variable, text,
                   max_limit);
}

// Empty while the compiler is within its limits.
Message exceeded_limit(const CompileLimits& limits, double seconds, std::int64_t bytes) {
  if (bytes > limits.bytes) {
    return tr(
        "the compiler was stopped because it needed more than {} of memory; look for a template or "
        "a macro that expands endlessly, or increase WARPSCOPE_COMPILE_MIB",
        format_bytes(limits.bytes));
  }
  if (seconds <= limits.seconds) return {};
  return tr(
      "the compiler was stopped after {:g} s; look for a template or a macro that expands "
      "endlessly, or increase WARPSCOPE_COMPILE_SECONDS",
      limits.seconds);
}

}  // namespace

CompileLimits compile_limits(double seconds) {
  constexpr double usual_mebibytes = 2048;
  const double mebibytes = limit_from_environment("WARPSCOPE_COMPILE_MIB", usual_mebibytes);
  return {limit_from_environment("WARPSCOPE_COMPILE_SECONDS", seconds),
          static_cast<std::int64_t>(mebibytes * (1 << 20))};
}

CompileWatch::CompileWatch(CompileLimits limits, std::function<void(const Message&)> report) {
  const auto watch = [limits, report = std::move(report),
                      bytes_before = own_resident_bytes()](const std::future<void>& finished) {
    const Stopwatch spent;
    while (finished.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) {
      const std::int64_t bytes =
          std::max(own_resident_bytes() - bytes_before, max_resident_bytes_of_own_descendants());
      const Message reason = exceeded_limit(limits, spent.elapsed_ms() / 1000, bytes);
      if (reason.empty()) continue;
      report(reason);
      kill_own_descendants();
      std::_Exit(1);
    }
  };
  watcher_ = std::async(std::launch::async, watch, finished_.get_future());
}

}  // namespace warpscope
