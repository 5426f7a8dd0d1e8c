#include "figures/diagrams/timing_charts.h"

#include "base/format.h"
#include "gpu/gpu_spec.h"
#include "gpu/model_accuracy.h"

namespace warpscope {
namespace {

// The error needs room, so the GPU's name is short.
Message origin_with_error(const Timing& time) {
  if (time.source != Source::modelled) return describe_origin(time.source, time.device);
  const GpuSpec gpu{.name = time.device.english()};
  return tr("{}, {}", describe_origin(time.source, verbatim(short_name(gpu))),
            check_of(time) != nullptr ? tr("error {}", format_percent(check_of(time)->median_error))
                                      : tr("unchecked"));
}

}  // namespace

Message describe_origin(Source source, const Message& device) {
  if (source == Source::measured) return tr("measured on {}", device);
  if (source == Source::recorded) return tr("recorded on {}", device);
  return source == Source::counted ? tr("counted on {}", device) : tr("modelled on {}", device);
}

void draw_time(Canvas& canvas, Box box, const DisplayedTime& time, Align align,
               const std::optional<TimeUnit>& unit) {
  const Colours& colours = canvas.colours();
  Message figure = time.reason.empty() ? tr("Timing") : tr("No time");
  Message origin;
  if (time.is_hidden) {
    figure = verbatim("? ms");
    origin = tr("Guess the time");
  } else if (time.timing) {
    figure =
        verbatim(unit ? unit->format(time.timing->median_ms) : format_time(time.timing->median_ms));
    origin = origin_with_error(*time.timing);
  }
  const bool is_modelled =
      !time.is_hidden && time.timing && time.timing->source == Source::modelled;
  const Colour colour = time.is_hidden ? colours.warning
                        : time.timing  ? colours.text
                                       : colours.muted;
  const double size = std::clamp(box.height - 20, 42.0, 54.0);
  canvas.label(box.cut_top(size), figure, {colour, size, Font::bold, align});
  canvas.shortened(
      box.cut_top(20), origin,
      {is_modelled ? colours.warning : colours.muted, text_size::small, Font::regular, align});
}

}  // namespace warpscope
