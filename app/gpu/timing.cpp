#include "gpu/timing.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/format.h"
#include "gpu/model_accuracy.h"

namespace warpscope {
namespace {

double quantile(const std::vector<double>& sorted, double share) {
  const double position = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return std::lerp(sorted[below], sorted[above], position - static_cast<double>(below));
}

}  // namespace

double Timing::spread() const { return median_ms > 0 ? (high_ms - low_ms) / 2 / median_ms : 0; }

Timing summarise(std::span<const Sample> samples, Message device) {
  Timing timing;
  std::vector<double> sorted;
  for (const Sample& sample : samples) {
    sorted.push_back(sample.milliseconds);
    timing.throttled_samples += sample.is_throttled ? 1 : 0;
    timing.launches = std::max(timing.launches, sample.launches);
  }
  std::ranges::sort(sorted);
  timing.median_ms = quantile(sorted, 0.5);
  timing.low_ms = quantile(sorted, 0.25);
  timing.high_ms = quantile(sorted, 0.75);
  timing.samples = static_cast<int>(samples.size());
  timing.device = std::move(device);
  return timing;
}

bool is_tie(const Timing& first, const Timing& second) {
  // Two runs of the same launch differ by about this much, even if each has little spread.
  constexpr double min_noise = 0.01;
  const double noise = std::max(min_noise, first.spread() + second.spread());
  return std::abs(first.median_ms - second.median_ms) <=
         noise * std::max(first.median_ms, second.median_ms);
}

Message describe_speed_up(const Timing& timing, const Timing& against) {
  if (is_tie(timing, against)) return tr("About equal");
  const double ratio = against.median_ms / timing.median_ms;
  return ratio > 1 ? tr("{}× faster", format_significant(ratio))
                   : tr("{}× slower", format_significant(1 / ratio));
}

Message describe_trust(const Timing& timing) {
  if (timing.source == Source::modelled) return describe_model_error(timing);
  std::vector parts{tr("±{} over {}", format_percent(timing.spread()),
                       tr_n("{} sample", "{} samples", timing.samples))};
  if (timing.launches > 1) parts.push_back(tr("split into {}", format_count(timing.launches)));
  if (timing.throttled_samples > 0)
    parts.push_back(tr("{} throttled", format_count(timing.throttled_samples)));
  return joined(parts, tr("{}, {}"));
}

}  // namespace warpscope
