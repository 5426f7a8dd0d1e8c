// A kernel's time for each block size, with the sizes that change its output marked.
#include <algorithm>

#include "analysis/explain/wording.h"
#include "base/format.h"
#include "figures/program/program_figure.h"
#include "gpu/model_accuracy.h"

namespace warpscope {

void draw_size_sweep(Canvas& canvas, Box box, const FigureData& data, Hotspots& hotspots) {
  const Colours& colours = canvas.colours();
  const std::vector<BlockSizeResult>& results = data.inspection.sweep->results;
  const auto is_right = [](const BlockSizeResult& result) {
    return result.output <= SweepOutput::rounded_differently;
  };
  const auto wrong = std::ranges::count_if(results, std::not_fn(is_right));
  const Dim3 own = data.inspection.launch->block;
  canvas.shortened(
      box.cut_top(34),
      wrong == 0 ? Message(tr("Every block size gives the same output"))
                 : tr_n("{} block size gives a different output from {}",
                        "{} block sizes give a different output from {}", wrong, format_shape(own)),
      {wrong == 0 ? colours.text : colours.error, 26, Font::bold});
  std::vector<double> times;
  for (const BlockSizeResult& result : results) {
    if (is_right(result)) times.push_back(result.milliseconds);
  }
  const TimeUnit unit(times);
  const double longest = std::max(times.empty() ? 0 : std::ranges::max(times), 1e-9);
  Box heads = box.cut_top(26);
  const TextStyle head{colours.muted, 18};
  canvas.label(heads.cut_left(150), tr("Threads per block"), head);
  canvas.label(heads.cut_left(110), tr("Occupancy"), head);
  canvas.label(heads, tr("Time"), head);
  const double height =
      std::min(box.height / static_cast<double>(std::max<std::size_t>(results.size(), 1)), 40.0);
  for (const BlockSizeResult& result : results) {
    Box row = box.cut_top(height);
    const bool is_own = result.block == own;
    if (is_own) canvas.fill(row, colours.raised, 4);
    hotspots.push_back({"Size/" + format_shape(result.block), row,
                        [tip = result.problem](Vec2) { return Pick{.tip = tip}; }});
    row = row.inset(4);
    canvas.label(row.cut_left(146), verbatim(format_shape(result.block)),
                 {colours.block, 22, is_own ? Font::bold : Font::regular});
    const Box occupancy = row.cut_left(110);
    if (result.occupancy > 0)
      canvas.label(occupancy, verbatim(format_percent(result.occupancy)), {colours.text, 20});
    if (!is_right(result)) {
      canvas.hatch(row.cut_left(40), colours.error);
      row.cut_left(10);
      // A finding's first sentence says enough here, and the tooltip has the rest.
      const std::string problem = result.problem.in(canvas.language());
      const Message start =
          verbatim(problem.substr(0, std::min(problem.find(". "), problem.find("。"))));
      canvas.shortened(
          row,
          result.output == SweepOutput::failed ? tr("Fails: {}", start) : tr("Differs: {}", start),
          {colours.error, 19});
      continue;
    }
    if (data.scene.display.hide_times) continue;
    canvas.fill(row.cut_left(std::max((row.width - 450) * result.milliseconds / longest, 2.0)),
                is_own ? colours.accent : colours.accent.faded(0.5), 3);
    row.cut_left(10);
    canvas.label(row.cut_left(90), verbatim(unit.format(result.milliseconds)), {colours.text, 20});
    const Message source =
        result.source == Source::modelled
            ? source_with_error(modelled_timing(result.milliseconds, data.gpu().name, Bottleneck()))
            : tr_data(name_of(result.source));
    canvas.shortened(
        row, result.output == SweepOutput::same ? source : tr("{}; rounds differently", source),
        {colours.muted, 17});
  }
}

Table size_sweep_table(const FigureData& data) {
  constexpr std::array outputs{"same", "rounded differently", "different", "failed"};
  Table table({"block_x", "block_y", "grid_x", "grid_y", "occupancy", "median_ms", "source",
               "output", "problem"});
  for (const BlockSizeResult& result : data.inspection.sweep->results) {
    table.add(result.block.x, result.block.y, result.grid.x, result.grid.y, result.occupancy,
              result.output == SweepOutput::failed ? "" : fmt::to_string(result.milliseconds),
              name_of(result.source), outputs.at(static_cast<std::size_t>(result.output)),
              result.problem.english());
  }
  return table;
}

}  // namespace warpscope
