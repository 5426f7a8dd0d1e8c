// Two launches side by side: their times, and the counts that explain them.
#include <algorithm>

#include "base/format.h"
#include "draw/plot.h"
#include "figures/program/line_counts.h"
#include "figures/program/program_figure.h"

namespace warpscope {
namespace {

struct ComparedRow {
  Message name;
  std::array<double, 2> values;
  std::array<Message, 2> texts;
};

std::vector<ComparedRow> compared_counts(const std::array<Counters, 2>& sides) {
  std::vector<ComparedRow> rows;
  const auto add = [&](MessageId name, auto value_of, auto text_of) {
    const std::array<double, 2> values{value_of(LineCounts{.counters = sides[0]}),
                                       value_of(LineCounts{.counters = sides[1]})};
    if (values[0] > 0 || values[1] > 0)
      rows.push_back({name, values, {text_of(values[0]), text_of(values[1])}});
  };
  const auto whole = [](double count) { return short_count(static_cast<std::uint64_t>(count)); };
  const auto rounded = [](double number) { return arranged("{:.3g}", number); };
  add(
      tr("Warp instructions"),
      [](const LineCounts& own) { return static_cast<double>(own.counters.warp_instructions); },
      whole);
  add(tr("Active lanes"), [](const LineCounts& own) { return own.lanes().value_or(0); }, rounded);
  add(
      tr("Global sectors"),
      [](const LineCounts& own) { return static_cast<double>(own.counters.global_sectors()); },
      whole);
  add(
      tr("Sectors per request"),
      [](const LineCounts& own) { return own.sectors_per_request().value_or(0); }, rounded);
  add(
      tr("Shared memory passes"),
      [](const LineCounts& own) { return static_cast<double>(own.counters.shared_passes()); },
      whole);
  add(
      tr("Bank conflicts"),
      [](const LineCounts& own) { return static_cast<double>(own.counters.bank_conflicts); },
      whole);
  return rows;
}

void draw_compared_row(Canvas& canvas, Box box, const ComparedRow& row, Source source) {
  const Colours& colours = canvas.colours();
  Box names = box.cut_left(220);
  canvas.label(names.cut_top(names.height - 17), row.name, {colours.text, 21});
  canvas.label(names, tr_data(name_of(source)),
               {source == Source::modelled ? colours.warning : colours.muted, 16});
  const double longest = std::max({row.values[0], row.values[1], 1e-12});
  for (std::size_t side = 0; Box half : columns_of(box, 2, 24)) {
    canvas.label(half.cut_left(104), row.texts[side], {colours.text, 24, Font::bold, Align::right});
    half.cut_left(10);
    canvas.fill(
        {half.x, half.middle().y - 11, std::max(half.width * row.values[side] / longest, 1.5), 22},
        side == 0 ? colours.muted.faded(0.6) : colours.accent, 3);
    ++side;
  }
}

}  // namespace

void draw_launch_comparison(Canvas& canvas, Box box, const FigureData& data,
                            Hotspots& /*hotspots*/) {
  const Colours& colours = canvas.colours();
  const ProgramSettings& program = data.scene.program;
  std::array<Inspection, 2> sides{data.versus_inspection, data.inspection};
  if (!sides[0].launch) {
    const Message failure =
        sides[0].failure_of(sides[0].report ? InspectedPart::launch : InspectedPart::report);
    canvas.paragraph(box,
                     failure.empty()  ? Message(tr("Side A is running."))
                     : program.versus ? as_sentence(tr("side A has no launch: {}", failure))
                                      : tr("There is no side A yet. The code makes only one "
                                           "launch, and no launch is pinned."),
                     {colours.muted, text_size::title});
    return;
  }
  // A measured time must not be compared with a modelled one.
  if (!sides[0].time || !sides[1].time) sides[0].time = sides[1].time = nullptr;
  const std::array times{time_of(sides[0], data.gpu()), time_of(sides[1], data.gpu())};
  const bool hides_times = data.scene.display.hide_times;
  const double gain = times[0].median_ms / times[1].median_ms;
  const bool is_close = is_tie(times[0], times[1]);
  Message verdict = is_close   ? Message(tr("A and B take about the same time"))
                    : gain > 1 ? tr("B is {:.1f}× as fast as A", gain)
                               : tr("A is {:.1f}× as fast as B", 1 / gain);
  if (times[0].is_simulated) verdict = tr("{} ({})", verdict, source_with_error(times[0]));
  canvas.shortened(box.cut_top(44),
                   hides_times ? tr("The results are hidden. Make a guess.") : verdict,
                   {colours.text, 32, Font::bold});

  Box heads = box.cut_top(58);
  heads.cut_left(220);
  const std::array launches{versus_launch(program), program.launch};
  const bool is_same_code = launches[0].code.has_same_files(launches[1].code);
  for (std::size_t side = 0; Box head : columns_of(heads, 2, 24)) {
    const Colour colour = side == 0 ? colours.muted : colours.accent;
    canvas.label(head.cut_left(34), verbatim(side == 0 ? "A" : "B"), {colour, 38, Font::bold});
    canvas.shortened(head.cut_top(30), launch_text(*sides[side].launch),
                     {colours.text, 19, Font::mono});
    const ProgramLaunch& own = launches[side];
    canvas.shortened(head.cut_top(20),
                     side == 0 && !is_same_code ? tr("{}, as it was pinned", own.code.name())
                                                : tr("{}, launch {}", own.code.name(), own.number),
                     {colours.muted, 17});
    ++side;
  }
  const std::vector<ComparedRow> rows =
      compared_counts({sides[0].launch->counters->total, sides[1].launch->counters->total});
  const double limit_height = times[0].bottleneck && !hides_times ? 26 : 0;
  const double height =
      std::min((box.height - limit_height) / static_cast<double>(rows.size() + 1), 62.0);
  const auto next_row = [&] {
    const Box row = box.cut_top(height);
    canvas.line({row.x, row.y}, {row.right(), row.y}, colours.line);
    return Box{row.x, row.y + 4, row.width, row.height - 8};
  };
  if (!hides_times) {
    const TimeUnit unit(std::array{times[0].median_ms, times[1].median_ms});
    draw_compared_row(
        canvas, next_row(),
        {tr("Time"),
         {times[0].median_ms, times[1].median_ms},
         {verbatim(unit.format(times[0].median_ms)), verbatim(unit.format(times[1].median_ms))}},
        times[0].source);
    Box limits = box.cut_top(limit_height);
    limits.cut_left(220);
    for (std::size_t side = 0; const Box half : columns_of(limits, 2, 24)) {
      if (const std::optional<Bottleneck> bottleneck = times[side++].bottleneck)
        canvas.shortened(half, describe_bottleneck(*bottleneck), {colours.warning, 19});
    }
  }
  for (const ComparedRow& row : rows) draw_compared_row(canvas, next_row(), row, Source::counted);
}

}  // namespace warpscope
