// A launch, and the one that it is compared with, under the GPU's peak rates.
#include <algorithm>

#include "base/quantity.h"
#include "draw/plot.h"
#include "figures/program/program_figure.h"

namespace warpscope {
namespace {

struct LaunchPoint {
  Message name;
  double intensity;  // FLOPs per byte of global sectors
  double flops_per_second;
  Timing time;
};

std::optional<LaunchPoint> point_of(const Inspection& inspection, const GpuSpec& gpu,
                                    const Message& name) {
  if (!inspection.launch) return std::nullopt;
  const Counters& total = inspection.launch->counters->total;
  if (total.flops == 0 || total.global_sectors() == 0) return std::nullopt;
  const auto flops = static_cast<double>(total.flops);
  const Timing time = time_of(inspection, gpu);
  return LaunchPoint{name, flops / static_cast<double>(total.global_sectors()) / bytes_per_sector,
                     1e3 * flops / time.median_ms, time};
}

}  // namespace

void draw_launch_roofline(Canvas& canvas, Box box, const FigureData& data, Hotspots& /*hotspots*/) {
  constexpr double per_tera = 1e-12;
  const Colours& colours = canvas.colours();
  const GpuSpec& gpu = data.gpu();
  const std::optional<LaunchPoint> own =
      point_of(data.inspection, gpu, verbatim(data.inspection.launch->kernel));
  const double peak = 2 * gpu.peak_fma_per_second().value_or(0);
  const double bandwidth = gpu.peak_bytes_per_second();
  if (!own || peak <= 0 || bandwidth <= 0) {
    canvas.paragraph(box,
                     own ? tr("This GPU's peak rates are not known.")
                         : tr("A launch appears on the roofline only if it does floating-point "
                              "arithmetic and uses global memory."),
                     {colours.muted, text_size::title});
    return;
  }
  std::vector points{*own};
  if (const auto other = point_of(data.versus_inspection, gpu, tr("side A"));
      other && data.scene.program.versus)
    points.push_back(*other);
  const auto roof = [&](double intensity) { return std::min(peak, bandwidth * intensity); };
  const double ridge = peak / bandwidth;
  Axis across{tr("FLOPs per byte of requested global memory sectors"), 0.05, 10 * ridge, true};
  Axis up{verbatim("TFLOP/s"), roof(across.min) * per_tera, 3 * peak * per_tera, true};
  for (const LaunchPoint& point : points) {
    across.min = std::min(across.min, point.intensity / 2);
    across.max = std::max(across.max, 6 * point.intensity);
    up.min = std::min({up.min, point.flops_per_second * per_tera / 3, roof(across.min) * per_tera});
  }
  canvas.shortened(box.cut_top(32),
                   own->intensity < ridge
                       ? tr("This launch can at best reach the memory bandwidth limit")
                       : tr("This launch can at best reach the arithmetic limit"),
                   {colours.text, 26, Font::bold});
  canvas.shortened(box.cut_bottom(22),
                   tr("The roofline is modelled from the GPU's clock rates. Caches serve some "
                      "sectors, so a point can lie above the slope."),
                   {colours.muted, 18});
  const Message rate = format_quantity({own->flops_per_second, Unit::flops_per_second});
  const Message source = source_with_error(own->time);
  canvas.shortened(
      box.cut_bottom(28),
      data.scene.display.hide_times
          ? Message(tr("The results are hidden. Make a guess."))
          : tr("{:.3g} FLOPs per byte (counted), at {} ({})", own->intensity, rate, source),
      {colours.text, 21});
  box.cut_bottom(6);
  const Plot plot(canvas, box, across, up);
  const auto on_roof = [&](double intensity) {
    return plot.at(intensity, roof(intensity) * per_tera);
  };
  canvas.polyline(std::array{on_roof(across.min), on_roof(ridge), on_roof(across.max)}, colours.sm,
                  3);
  const TextStyle peak_style{colours.sm, 19, Font::regular, Align::right};
  canvas.text({plot.area().right() - 6, on_roof(ridge).y - 14},
              tr("f32 peak: {}", format_quantity({peak, Unit::flops_per_second})), peak_style);
  const Vec2 slope = on_roof(std::sqrt(across.min * ridge));
  canvas.text({slope.x - 10, slope.y - 16},
              tr("Memory: {}", format_quantity({bandwidth, Unit::bytes_per_second})), peak_style);
  for (const LaunchPoint& point :
       std::span(points).first(data.scene.display.hide_times ? 0 : points.size())) {
    const bool is_own = &point == points.data();
    const Colour colour = is_own ? colours.accent : colours.muted;
    const Vec2 spot = plot.at(point.intensity, point.flops_per_second * per_tera);
    canvas.line(spot, on_roof(point.intensity), colour.faded(0.6), 1.5);
    canvas.disc(spot, 8, colour);
    canvas.text({spot.x + 13, spot.y + (is_own ? -6 : 12)}, point.name, {colour, 20, Font::bold});
  }
}

}  // namespace warpscope
