#include "figures/diagrams/lab_times.h"

#include <cmath>
#include <ranges>

#include "draw/labels.h"
#include "draw/plot.h"
#include "figures/diagrams/timing_charts.h"

namespace warpscope {
namespace {

std::optional<double> time_of(const LabResult* result) {
  if (result == nullptr || !result->timing) return std::nullopt;
  return result->timing->median_ms;
}

bool is_simulated(const LabData& data) {
  return data.result() != nullptr && data.result()->source == Source::counted;
}

bool has_finding(const LabData& data) {
  return is_simulated(data) && !data.result()->outcome.error.empty();
}

void draw_verdict(Canvas& canvas, Box box, const LabData& data, bool are_hidden) {
  const Colours& colours = canvas.colours();
  const LabResult* result = find_run(data.runs, LabPlan(data.settings));
  if (result == nullptr) {
    canvas.label(box, are_hidden ? tr("The results are hidden. Make a guess.") : tr("Running"),
                 {are_hidden ? colours.warning : colours.muted, text_size::body, Font::bold});
    return;
  }
  if (data.result() != nullptr) {
    const Message origin = describe_lab_origin(*result);
    const TextStyle style{colours.muted, text_size::small, Font::regular, Align::right};
    canvas.label(box.cut_right(std::min(canvas.text_width(origin, style) + 12, 0.4 * box.width)),
                 origin, style);
  }
  if (!result->notice.empty() && (result->is_right() || result->is_a_fallback()))
    return canvas.shortened(box, result->notice, {colours.warning, text_size::small});
  // A right output is only a note. In green, it would look like a solved challenge.
  if (result->is_right())
    return canvas.shortened(box, tr("Output check: {}", result->verdict()), {colours.muted});
  const TextStyle style{colours.error, text_size::body, Font::bold};
  canvas.label(box.cut_left(22), verbatim("×"), style);
  // The simulator's account of a bug is long, and takes the place of the plot.
  canvas.shortened(box, has_finding(data) ? tr("The simulator found a bug") : result->verdict(),
                   style);
}

TimeUnit unit_of_variants(const LabData& data) {
  std::vector<double> times;
  for (const LabVariant& variant : lab_of(data.settings).variants) {
    if (const auto time = time_of(data.result_of(variant.name))) times.push_back(*time);
  }
  return TimeUnit(times);
}

double text_size_in(Box box) { return box.height > 240 ? text_size::body : text_size::small; }

// The variant that the others are compared with: the first one that has a time and is right.
const LabResult* baseline_of(const LabData& data) {
  const Lab& lab = lab_of(data.settings);
  if (!lab.is_a_race) return nullptr;
  for (const LabVariant& variant : lab.variants) {
    const LabResult* result = data.result_of(variant.name);
    if (time_of(result) && result->is_right() && !result->is_a_fallback()) return result;
  }
  return nullptr;
}

// What stands after a variant's bar: its time, and how that compares.
std::array<Message, 2> describe_bar(const LabResult* result, const LabResult* baseline,
                                    const TimeUnit& unit) {
  if (result == nullptr) return {verbatim("?")};
  const std::optional<double> time = time_of(result);
  const Message words = time ? verbatim(unit.format(*time)) : tr("no time");
  if (!result->is_right()) return {words, tr("wrong")};
  if (result->is_a_fallback()) return {words, tr("recorded")};
  if (!time || baseline == nullptr || baseline->device != result->device) return {words};
  return {words, result == baseline ? tr("baseline")
                                    : describe_speed_up(*result->timing, *baseline->timing)};
}

std::vector<Box> draw_bars(Canvas& canvas, Box box, const LabData& data) {
  const TimeUnit unit = unit_of_variants(data);
  const double size = text_size_in(box);
  const Colours& colours = canvas.colours();
  const std::vector<LabVariant>& variants = lab_of(data.settings).variants;
  const LabResult* baseline = baseline_of(data);
  const TextStyle name_style{colours.text, size, Font::mono};
  double longest_ms = 1e-9;
  std::array<double, 3> widest{};  // of the name, the time and the comparison
  for (const LabVariant& variant : variants) {
    const LabResult* result = data.result_of(variant.name);
    longest_ms = std::max(longest_ms, time_of(result).value_or(0));
    const auto [time, comparison] = describe_bar(result, baseline, unit);
    widest = {std::max(widest[0], canvas.text_width(verbatim(variant.name), name_style) + 10),
              std::max(widest[1], canvas.text_width(time, {{}, size, Font::bold}) + 8),
              std::max(widest[2], canvas.text_width(comparison, {{}, size, Font::bold}) + 8)};
  }
  const double pitch = std::min(box.height / static_cast<double>(variants.size()), 2.4 * size);
  std::vector<Box> rows;
  for (const LabVariant& variant : variants) {
    Box row = rows.emplace_back(box.cut_top(pitch));
    const bool is_chosen = data.is(variant.name);
    if (is_chosen) canvas.outline(row, colours.accent, 1.5, 4);
    row.cut_left(6);
    row.cut_right(6);
    canvas.label(row.cut_left(widest[0]), verbatim(variant.name), name_style);
    const LabResult* result = data.result_of(variant.name);
    const bool is_wrong = result != nullptr && !result->is_right();
    const auto [words, comparison] = describe_bar(result, baseline, unit);
    const TextStyle style{is_wrong ? colours.error : colours.text, size, bold_if(is_chosen)};
    canvas.label(
        row.cut_right(widest[2]), comparison,
        right_aligned(result == baseline ? colours.muted : style.colour, size, style.font));
    if (const std::optional<double> time = time_of(result)) {
      const Box strip = row.cut_left(std::max((row.width - widest[1]) * *time / longest_ms, 2.0));
      const Box bar{strip.x, strip.y + 0.2 * pitch, strip.width, 0.6 * pitch};
      canvas.fill(
          bar, is_wrong ? colours.error.faded(0.3) : colours.accent.faded(is_chosen ? 1 : 0.45), 2);
      if (is_wrong) canvas.hatch(bar, colours.error);
      row.cut_left(6);
    }
    canvas.label(row, words, style);
  }
  return rows;
}

struct Curve {
  std::size_t variant;
  std::vector<Vec2> points;  // x is the index of the slider's stop, and y is the time
};

std::vector<Curve> curves_of(const LabData& data, const LabSlider& slider, const TimeUnit& unit) {
  std::vector<Curve> curves;
  LabSettings other = data.settings;
  // The times of two GPUs make no curve, so all come from the same one as the chosen run.
  const bool is_recorded = data.result() != nullptr && data.result()->is_a_fallback();
  for (const std::size_t variant : variants_in_plot(data.settings)) {
    Curve& curve = curves.emplace_back(other.variant = variant);
    for (std::size_t place = 0; place < slider.stops.size(); ++place) {
      set_slider(other, slider.key, slider.stops[place]);
      const LabResult* const run = find_run(data.runs, LabPlan(other));
      if (const auto time = time_of(run); time && run->is_a_fallback() == is_recorded)
        curve.points.push_back({static_cast<double>(place), unit.from_ms(*time)});
    }
    if (curve.points.empty()) curves.pop_back();
  }
  return curves;
}

// Shortens large numbers, which would not fit under their points.
Message tick_text(const LabSlider& slider, int stop) {
  if (!slider.names.empty() || stop < 1024 || stop % 1024 != 0 || slider.key == "block")
    return stop_text(slider, stop);
  return stop % (1 << 20) == 0 ? arranged("{}M", stop >> 20) : arranged("{}K", stop >> 10);
}

void draw_stops(Canvas& canvas, const Plot& plot, const LabSlider& slider) {
  const TextStyle style{canvas.colours().muted, text_size::small, Font::regular, Align::centre};
  double widest = 0;
  for (const int stop : slider.stops)
    widest = std::max(widest, canvas.text_width(tick_text(slider, stop), style) + 6);
  const double pitch = plot.area().width / static_cast<double>(slider.stops.size());
  // Names may shrink a little, because a skipped name cannot be guessed from its neighbours.
  const double every =
      std::ceil(std::clamp((slider.names.empty() ? 1 : 0.75) * widest / std::max(pitch, 1.0), 1.0,
                           static_cast<double>(slider.stops.size())));
  for (std::size_t place = 0; place < slider.stops.size();
       place += static_cast<std::size_t>(every)) {
    const double x = plot.at(static_cast<double>(place), 0).x;
    canvas.label({x - every * pitch / 2, plot.area().bottom() + 2, every * pitch - 2, 18},
                 tick_text(slider, slider.stops[place]), style);
  }
}

// The names are still without their places.
std::vector<CurveName> names_of_curves(const Colours& colours, const LabData& data,
                                       std::span<const Curve> curves, double size) {
  std::vector<CurveName> names;
  for (const Curve& curve : curves) {
    const bool is_chosen = curve.variant == data.settings.variant;
    names.push_back(
        {verbatim(lab_of(data.settings).variants[curve.variant].name),
         {is_chosen ? colours.accent : curve_colour(colours, curve.variant), size, Font::mono},
         {}});
  }
  return names;
}

void draw_plot(Canvas& canvas, Box box, const LabData& data) {
  const TimeUnit unit = unit_of_variants(data);
  const double size = text_size_in(box);
  const Colours& colours = canvas.colours();
  const LabSlider& slider = swept_slider(data.settings);
  const std::vector<Curve> curves = curves_of(data, slider, unit);
  double min = INFINITY;
  double max = 0;
  for (const Curve& curve : curves) {
    for (const Vec2 point : curve.points) {
      min = std::min(min, point.y);
      max = std::max(max, point.y);
    }
  }
  if (has_finding(data)) {
    canvas.push_clip(box);
    canvas.paragraph(box, data.result()->verdict(), {colours.error, text_size::small});
    canvas.pop_clip();
    return;
  }
  if (is_simulated(data)) {
    canvas.paragraph(box.inset(12),
                     tr("The simulator checked this code on a smaller grid. Timing it needs a "
                        "local or remote GPU."),
                     {colours.muted, text_size::body});
    return;
  }
  if (max == 0) return draw_no_result(canvas, box);
  const bool is_logarithmic = max > 20 * min;
  std::vector<CurveName> names = names_of_curves(colours, data, curves, size);
  const Box margin = box.cut_right(std::min(width_of_names(canvas, names), 0.4 * box.width));
  const Box title = box.cut_bottom(19);
  box.cut_bottom(13);
  const Plot plot(canvas, box, {{}, -0.5, static_cast<double>(slider.stops.size()) - 0.5},
                  {tr("Time in {}", unit.name()), is_logarithmic ? min / 1.5 : 0,
                   (is_logarithmic ? 1.5 : 1.1) * max, is_logarithmic});
  canvas.label({plot.area().x, title.y, plot.area().width, title.height}, tr_data(slider.title),
               centred(colours.text, text_size::small));
  draw_stops(canvas, plot, slider);
  const auto now = std::ranges::find(slider.stops, data.value(slider.key)) - slider.stops.begin();
  for (const Curve& curve : std::views::reverse(curves)) {
    const bool is_chosen = curve.variant == data.settings.variant;
    std::vector<Vec2> spots;
    for (const Vec2 point : curve.points) {
      const Vec2 spot = spots.emplace_back(plot.at(point.x, point.y));
      if (!is_chosen) continue;
      if (std::lround(point.x) == now) canvas.disc(spot, 7.5, colours.text);
      canvas.disc(spot, 4, colours.accent);
    }
    CurveName& name = names[&curve - curves.data()];
    name.end = spots.back();
    canvas.polyline(spots, name.style.colour, is_chosen ? 3 : 1.5);
  }
  name_curves(canvas, margin, std::move(names));
}

}  // namespace

Message describe_lab_origin(const LabResult& result) {
  return result.source == Source::counted ? tr("Checked in the simulator")
                                          : describe_origin(result.source, result.device);
}

std::vector<Box> draw_lab_bars(Canvas& canvas, Box box, const LabData& data) {
  return draw_bars(canvas, box, data);
}

void draw_lab_curve(Canvas& canvas, Box box, const LabData& data) { draw_plot(canvas, box, data); }

const LabSlider& swept_slider(const LabSettings& settings) {
  const Lab& lab = lab_of(settings);
  const LabVariant& variant = lab.variants[settings.variant];
  const LabSlider& chosen = lab.sliders[settings.swept];
  if (uses_slider(variant, chosen.key) || variant.sliders.empty()) return chosen;
  return lab.sliders[find_slider(lab, variant.sliders.front())];
}

std::vector<std::size_t> variants_in_plot(const LabSettings& settings) {
  const Lab& lab = lab_of(settings);
  std::vector variants{settings.variant};
  for (std::size_t other = 0; lab.is_a_race && other < lab.variants.size(); ++other) {
    if (other != settings.variant) variants.push_back(other);
  }
  return variants;
}

std::vector<Box> draw_lab_times(Canvas& canvas, Box box, const LabData& data, bool are_hidden) {
  draw_verdict(canvas, box.cut_top(24), data, are_hidden);
  box.cut_top(5);
  const std::vector<Box> halves = columns_of(box, 2, 24);
  draw_plot(canvas, halves[1], data);
  return draw_bars(canvas, halves[0], data);
}

}  // namespace warpscope
