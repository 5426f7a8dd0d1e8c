#include "cli/bench_output.h"

#include <fmt/ranges.h>

#include "cli/json_output.h"
#include "core/format.h"

namespace warpscope {
namespace {

// New keys go at the end: CSV has them as columns, in this order.
Json json_of_row(const BenchRow& row) {
  const LaunchPlan& plan = row.plan;
  const auto timed = [&](auto member) { return row.timing ? Json(*row.timing.*member) : Json(); };
  return {{"kernel", plan.variant.kernel->name},
          {"block", json_of(plan.block)},
          {"unroll", plan.variant.unroll},
          {"median_ms", timed(&Timing::median_ms)},
          {"source", name_of(row.source)},
          {"device", row.device},
          {"grid", json_of(plan.grid)},
          {"grid_stride", plan.variant.grid_stride},
          {"precision", name_of(plan.picture.precision)},
          {"size", json_of(plan.picture.size)},
          {"iterations", plan.picture.iterations},
          {"low_ms", timed(&Timing::low_ms)},
          {"high_ms", timed(&Timing::high_ms)},
          {"samples", timed(&Timing::samples)},
          {"launches", timed(&Timing::launches)},
          {"steps_per_second", or_null(row.steps_per_second())},
          {"error", row.error.empty() ? Json() : Json(row.error)}};
}

std::string csv_cell(const Json& value) {
  if (value.is_null()) return {};
  if (value.is_array()) return fmt::format("{}x{}", value[0].dump(), value[1].dump());
  if (!value.is_string()) return value.dump();
  return csv_text(value.get<std::string>());
}

void print_csv(std::ostream& out, std::span<const BenchRow> rows) {
  for (const BenchRow& row : rows) {
    std::vector<std::string> keys;
    std::vector<std::string> cells;
    const Json json = json_of_row(row);
    for (const auto& [key, value] : json.items()) {
      keys.push_back(key);
      cells.push_back(csv_cell(value));
    }
    if (&row == rows.data()) out << fmt::format("{}\n", fmt::join(keys, ","));
    out << fmt::format("{}\n", fmt::join(cells, ","));
  }
}

std::string describe_outcome(const BenchRow& row) {
  if (!row.timing) return row.error;
  const Timing& timing = *row.timing;
  const std::optional<double> rate = row.steps_per_second();
  return fmt::format("{:>9}  {:>7}  {:>14}  {} on {}{}", format_time(timing.median_ms),
                     "±" + format_percent(timing.spread()), rate ? format_large(*rate) : "unknown",
                     name_of(timing.source), timing.device,
                     timing.launches > 1 ? fmt::format(", split in {}", timing.launches) : "");
}

void print_table(std::ostream& out, std::span<const BenchRow> rows) {
  out << fmt::format("{:<16} {:>9} {:>6}  {:>9}  {:>7}  {:>14}  source\n", "kernel", "block",
                     "unroll", "median", "spread", "steps a second");
  for (const BenchRow& row : rows) {
    out << fmt::format("{:<16} {:>9} {:>6}  {}\n", row.plan.variant.kernel->name,
                       format_size(row.plan.block), row.plan.variant.unroll, describe_outcome(row));
  }
}

}  // namespace

void check_one_format(const Invocation& call) {
  if (call.has("json") && call.has("csv")) throw InputError("choose --json or --csv, not both");
}

void print_rows(const Invocation& call, std::span<const BenchRow> rows) {
  if (call.has("json")) {
    Json results = Json::array();
    for (const BenchRow& row : rows) results.push_back(json_of_row(row));
    print(call.out, {{"results", results}});
  } else if (call.has("csv")) {
    print_csv(call.out, rows);
  } else {
    print_table(call.out, rows);
  }
}

}  // namespace warpscope
