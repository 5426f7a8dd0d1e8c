#include "gpu/model_accuracy.h"

#include <algorithm>

#include "base/format.h"

namespace warpscope {

const ModelCheck* check_of(const Timing& timing) {
  if (timing.source != Source::modelled) return nullptr;
  const std::span<const ModelCheck> checks =
      timing.is_simulated ? std::span<const ModelCheck>(simulator_model_checks)
                          : std::span(&julia_model_check, 1);
  const auto found = std::ranges::find(checks, timing.device.english(), &ModelCheck::gpu);
  return found == checks.end() ? nullptr : &*found;
}

Timing modelled_timing(double milliseconds, std::string_view gpu,
                       std::optional<Bottleneck> bottleneck) {
  const double error = (bottleneck ? simulator_model_checks[0] : julia_model_check).median_error;
  return {.median_ms = milliseconds,
          .low_ms = milliseconds * (1 - error),
          .high_ms = milliseconds * (1 + error),
          .source = Source::modelled,
          .device = verbatim(gpu),
          .is_simulated = bottleneck.has_value(),
          .bottleneck = bottleneck};
}

Message describe_model_error(const Timing& timing) {
  const ModelCheck* const check = check_of(timing);
  if (check == nullptr) return tr("never checked on this GPU");
  return tr("median error {}", format_percent(check->median_error));
}

Message explain_model_error(const Timing& timing) {
  const ModelCheck* const check = check_of(timing);
  if (check == nullptr)
    return tr("The model was never checked on this GPU, so its error is unknown.");
  return tr(
      "On {} launches that the model was not fitted to, its median error on this GPU is {}, and 9 "
      "in 10 are within {}.",
      check->launches, format_percent(check->median_error), format_percent(check->usual_error));
}

}  // namespace warpscope
