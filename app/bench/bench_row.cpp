#include "bench/bench_row.h"

#include <sstream>

#include "base/json_output.h"
#include "gpu/model_accuracy.h"

namespace warpscope {
namespace {

// New keys go at the end: CSV has them as columns, in this order.
OrderedJson json_of_row(const BenchRow& row) {
  const LaunchPlan& plan = row.plan;
  const auto timed = [&](auto member) {
    return row.timing ? OrderedJson(*row.timing.*member) : OrderedJson();
  };
  const ModelCheck* const model_check = row.timing ? check_of(*row.timing) : nullptr;
  const bool has_limit = row.timing && row.timing->bottleneck;
  return {{"kernel", plan.variant.kernel->name},
          {"block", json_of(plan.block)},
          {"unroll", plan.variant.unroll},
          {"median_ms", timed(&Timing::median_ms)},
          {"source", name_of(row.source)},
          {"device", row.device.english()},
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
          {"error", row.error.empty() ? OrderedJson() : OrderedJson(row.error.english())},
          {"throttled_samples", timed(&Timing::throttled_samples)},
          {"shared_bytes", plan.shared_bytes},
          {"occupancy", or_null(row.occupancy)},
          {"lane_efficiency", or_null(row.lane_efficiency)},
          {"model_error",
           model_check != nullptr ? OrderedJson(model_check->median_error) : OrderedJson()},
          {"wrong_pixels", row.check ? OrderedJson(row.check->wrong) : OrderedJson()},
          {"unwritten_pixels", row.check ? OrderedJson(row.check->unwritten) : OrderedJson()},
          {"rounded_pixels", row.check ? OrderedJson(row.check->rounded) : OrderedJson()},
          {"limit", has_limit ? OrderedJson(name_of(*row.timing->bottleneck)) : OrderedJson()}};
}

Table::Cell csv_cell(const OrderedJson& value) {
  if (value.is_null()) return {};
  if (value.is_array()) return Table::Cell(fmt::format("{}x{}", value[0].dump(), value[1].dump()));
  return Table::Cell(value.is_string() ? value.get<std::string>() : value.dump());
}

}  // namespace

std::string bench_json(std::span<const BenchRow> rows) {
  OrderedJson results = OrderedJson::array();
  for (const BenchRow& row : rows) results.push_back(json_of_row(row));
  std::ostringstream text;
  print(text, {{"results", results}});
  return text.str();
}

Table bench_table(std::span<const BenchRow> rows) {
  const OrderedJson first = json_of_row(rows.front());
  std::vector<std::string> keys;
  for (const auto& [key, value] : first.items()) keys.push_back(key);
  Table table(keys);
  for (const BenchRow& row : rows) {
    std::vector<Table::Cell> cells;
    for (const OrderedJson& value : json_of_row(row)) cells.push_back(csv_cell(value));
    table.add_cells(std::move(cells));
  }
  return table;
}

}  // namespace warpscope
