#include "cli/bench_output.h"

#include <fmt/ranges.h>

#include <sstream>

#include "cli/json_output.h"
#include "core/format.h"
#include "core/model_accuracy.h"
#include "core/output_file.h"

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
          {"error", row.error.empty() ? Json() : Json(row.error)},
          {"throttled_samples", timed(&Timing::throttled_samples)},
          {"shared_bytes", plan.shared_bytes},
          {"occupancy", or_null(row.occupancy)},
          {"lane_efficiency", or_null(row.lane_efficiency)},
          {"model_error", row.source == Source::modelled && row.device == model_check.gpu
                              ? Json(model_check.median_error)
                              : Json()}};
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
  return fmt::format("{:>9}  {:>14}  {} on {}, {}", format_time(timing.median_ms),
                     rate ? format_large(*rate) : "unknown", name_of(timing.source), timing.device,
                     describe_trust(timing));
}

void print_table(std::ostream& out, std::span<const BenchRow> rows) {
  out << fmt::format("{:<16} {:>9} {:>6}  {:>9}  {:>14}  source\n", "kernel", "block", "unroll",
                     "median", "steps a second");
  for (const BenchRow& row : rows) {
    out << fmt::format("{:<16} {:>9} {:>6}  {}\n", row.plan.variant.kernel->name,
                       format_size(row.plan.block), row.plan.variant.unroll, describe_outcome(row));
  }
  const BenchRow* best = quickest(rows);
  if (best == nullptr || rows.size() == 1) return;
  out << "Best: " << best->plan.summary() << '\n';
  for (const BenchRow& row : rows) {
    if (&row != best && row.timing && is_tie(*row.timing, *best->timing))
      out << "Tied: " << row.plan.summary() << '\n';
  }
}

}  // namespace

std::vector<Option> RowPrinter::options() {
  return {{"json", "", "Print JSON"},
          {"csv", "", "Print CSV"},
          {"output", "FILE", "Write a .csv or .json file instead"}};
}

RowPrinter::RowPrinter(const Invocation& call) : out_(call.out) {
  if (call.has("output")) file_ = call.output({".csv", ".json"});
  const bool wants_json = call.has("json") || ending_of(file_) == ".json";
  const bool wants_csv = call.has("csv") || ending_of(file_) == ".csv";
  if (wants_json && wants_csv) throw InputError("choose JSON or CSV, not both");
  if (wants_json) format_ = Format::json;
  if (wants_csv) format_ = Format::csv;
}

void RowPrinter::print(std::span<const BenchRow> rows) const {
  std::ostringstream text;
  if (format_ == Format::json) {
    Json results = Json::array();
    for (const BenchRow& row : rows) results.push_back(json_of_row(row));
    warpscope::print(text, {{"results", results}});
  } else if (format_ == Format::csv) {
    print_csv(text, rows);
  } else {
    print_table(text, rows);
  }
  if (file_.empty()) {
    out_ << text.str();
  } else {
    write_file(file_, text.str());
  }
}

}  // namespace warpscope
