#include "ui/views/bench_summary.h"

#include "base/format.h"
#include "figures/diagrams/timing_charts.h"
#include "ui/widgets/widgets.h"

namespace warpscope {

void show_sources(Context& ui, std::span<const BenchRow> rows) {
  const BenchRow* any = quickest(rows);
  if (any == nullptr) return;
  ImGui::SameLine();
  widgets::text(ui, tr("on {}", any->device), {ui.colours().muted});
  for (const Source source : {Source::measured, Source::recorded, Source::modelled}) {
    const auto has_source = [&](const BenchRow& row) { return row.timing && row.source == source; };
    if (std::ranges::none_of(rows, has_source)) continue;
    ImGui::SameLine();
    widgets::source_badge(ui, source);
    ui.mark(fmt::format("Rows/{}", name_of(source)));
    if (source != Source::modelled) continue;
    ImGui::SameLine();
    widgets::text(ui, describe_trust(*std::ranges::find_if(rows, has_source)->timing),
                  {ui.colours().warning, text_size::small});
  }
}

Message describe_row(const BenchRow& row) {
  if (!row.timing) return as_sentence(row.error);
  if (row.is_wrong()) return as_sentence(row.check->summary());
  const auto share = [](std::optional<double> value) {
    return value ? verbatim(format_percent(*value)) : tr("unknown");
  };
  const Message time =
      tr("{}, {}", format_time(row.timing->median_ms), describe_origin(row.source, row.device));
  return arranged("{}\n{}", tr("{}.", tr("{}: {}", time, describe_trust(*row.timing))),
                  tr("Occupancy {} and lane efficiency {}, counted.\nClick to use these settings.",
                     share(row.occupancy), share(row.lane_efficiency)));
}

bool explain_cpu_times(Context& ui) {
  if (!ui.devices.bench_setup().times_a_cpu()) return false;
  widgets::paragraph(ui, tr("The CPU's times are shown, and a CPU has no blocks or warps to vary."),
                     {ui.colours().warning, text_size::title});
  if (widgets::button(ui, tr("Show a GPU's times"))) ui.devices.choose_gpu_times(ui.scene().target);
  return true;
}

}  // namespace warpscope
