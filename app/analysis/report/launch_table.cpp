#include "analysis/report/launch_table.h"

#include <algorithm>

#include "analysis/explain/wording.h"
#include "analysis/report/terminal_text.h"
#include "base/format.h"
#include "gpu/calibration.h"
#include "gpu/model_accuracy.h"

namespace warpscope {
namespace {

constexpr std::size_t max_table_rows = 20;
constexpr int max_kernel_columns = 32;

// One column. Its heading takes two lines, to keep the table narrow.
struct LaunchColumn {
  MessageId heading;
  Message (*cell)(const LaunchTable::Row&);
  bool is_counted = false;
};

// A long name loses its namespaces first, since those are the same for all of a library's kernels.
Message kernel_cell(const LaunchTable::Row& row) {
  std::string_view name = row.kernel;
  const std::size_t scope_end = name.rfind("::", name.find('<'));
  if (columns_of(name) > max_kernel_columns && scope_end != std::string_view::npos)
    name.remove_prefix(scope_end + 2);
  return verbatim(shortened(name, max_kernel_columns));
}

Message shape_cell(const std::optional<Dim3>& size) {
  return size ? verbatim(format_shape(*size)) : tr("varies");
}

Message lane_efficiency_cell(const LaunchTable::Row& row) {
  const Counters& counters = *row.counters;
  if (counters.warp_instructions == 0) return verbatim("-");
  return verbatim(format_percent(static_cast<double>(counters.thread_instructions) /
                                 static_cast<double>(counters.warp_instructions * warp_size)));
}

std::string sectors_per_request(std::uint64_t sectors, std::uint64_t requests) {
  if (requests == 0) return "-";
  return fmt::format("{:.1f}", static_cast<double>(sectors) / static_cast<double>(requests));
}

Message sectors_cell(const LaunchTable::Row& row) {
  const Counters& counters = *row.counters;
  return arranged(
      "{} / {}", sectors_per_request(counters.global_load_sectors, counters.global_load_requests),
      sectors_per_request(counters.global_store_sectors, counters.global_store_requests));
}

Message bank_conflicts_cell(const LaunchTable::Row& row) {
  return verbatim(
      format_count(static_cast<std::int64_t>(row.counters->bank_conflicts) / row.launches));
}

constexpr auto launch_columns = std::to_array<LaunchColumn>({
    {tr("\nkernel"), kernel_cell},
    {tr("\nlaunches"), [](const auto& row) { return verbatim(format_count(row.launches)); }},
    {tr("\ngrid"), [](const auto& row) { return shape_cell(row.grid); }},
    {tr("\nblock"), [](const auto& row) { return shape_cell(row.block); }},
    {tr("lane\nefficiency"), lane_efficiency_cell, true},
    {tr("sectors/request\nload / store"), sectors_cell, true},
    {tr("bank\nconflicts"), bank_conflicts_cell, true},
    {tr("\ntime"),
     [](const auto& row) {
       return verbatim(format_time(row.milliseconds / static_cast<double>(row.launches)));
     }},
});

std::string table_of(std::span<const LaunchTable::Row> rows, Language language) {
  constexpr std::size_t heading_lines = 2;
  std::vector<std::vector<std::string>> cells(heading_lines + rows.size());
  for (const LaunchColumn& column : launch_columns) {
    if (column.is_counted && !rows.front().counters) continue;
    const std::string heading = Message(column.heading).in(language);
    const std::size_t line_break = heading.find('\n');
    cells[0].push_back(line_break == std::string::npos ? "" : heading.substr(0, line_break));
    cells[1].push_back(heading.substr(line_break + 1));
    for (std::size_t row = 0; row < rows.size(); ++row)
      cells[heading_lines + row].push_back(column.cell(rows[row]).in(language));
  }
  return aligned_rows(cells);
}

// Kernels with the same limit share a paragraph.
std::string bottlenecks_of(std::span<const LaunchTable::Row> rows, Language language) {
  std::vector<std::pair<Bottleneck, std::vector<Message>>> groups;
  for (const LaunchTable::Row& row : rows) {
    const Bottleneck longest =
        std::ranges::max_element(row.milliseconds_by_bottleneck, {}, [](const auto& each) {
          return each.second;
        })->first;
    auto group = std::ranges::find(groups, longest, [](const auto& each) { return each.first; });
    if (group == groups.end()) group = groups.insert(group, {longest, {}});
    group->second.push_back(kernel_cell(row));
  }
  std::string text;
  for (const auto& [bottleneck, kernels] : groups) {
    const Message heading =
        tr("{}: {}", describe_bottleneck(bottleneck), joined(kernels, tr("{}, {}")));
    text += wrapped_lines(
        sentences(std::vector{tr("{}.", heading), advice_for(bottleneck)}).in(language));
  }
  return text;
}

}  // namespace

void LaunchTable::add(const LaunchRecord& launch) {
  const auto [entry, is_new] = row_of_kernel_.try_emplace(launch.kernel, rows_.size());
  if (is_new)
    rows_.push_back({.kernel = launch.kernel, .grid = launch.grid, .block = launch.block});
  Row& row = rows_[entry->second];
  ++row.launches;
  if (row.grid != launch.grid) row.grid.reset();
  if (row.block != launch.block) row.block.reset();
  row.milliseconds += launch.milliseconds;
  row.milliseconds_by_bottleneck[launch.bottleneck] += launch.milliseconds;
  if (launch.counters)
    (row.counters ? *row.counters : row.counters.emplace()) += launch.counters->total;
  time_source_ = launch.time_source;
}

std::string LaunchTable::text(Language language, bool names_limits) const {
  if (rows_.empty()) return "";
  const auto shown = std::span(rows_).first(std::min(rows_.size(), max_table_rows));
  std::vector<Message> notes;
  if (shown.size() < rows_.size()) {
    notes.push_back(tr_n("{} more kernel is not shown; --report lists every launch.",
                         "{} more kernels are not shown; --report lists every launch.",
                         std::ssize(rows_) - std::ssize(shown)));
  }
  if (std::ranges::any_of(shown, [](const Row& row) { return row.launches > 1; }))
    notes.emplace_back(tr("Each row is the average of its kernel's launches."));
  if (time_source_ == Source::measured) {
    notes.push_back(
        tr("The times were measured on the {}. Only the simulator counts lanes, "
           "sectors and bank conflicts.",
           short_name(gpu_)));
    return table_of(shown, language) + wrapped_lines(sentences(notes).in(language));
  }
  notes.push_back(
      tr("Lanes, sectors and bank conflicts are counted. These times, and those of CUDA events, "
         "are modelled for repeated launches on the {}. A host timer measures only the simulator.",
         short_name(gpu_)));
  if (!is_calibrated(gpu_)) notes.emplace_back(tr("The GPU's speeds are scaled from an H100's."));
  notes.push_back(explain_model_error(modelled_timing(1, gpu_.name, Bottleneck())));
  return table_of(shown, language) + (names_limits ? bottlenecks_of(shown, language) : "") +
         wrapped_lines(sentences(notes).in(language));
}

}  // namespace warpscope
