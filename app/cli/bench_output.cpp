#include "cli/bench_output.h"

#include "base/format.h"
#include "base/time_unit.h"

namespace warpscope {
namespace {

std::string describe_outcome(const BenchRow& row, const TimeUnit& unit) {
  if (!row.timing) return row.error.english();
  const Timing& timing = *row.timing;
  const std::optional<double> rate = row.steps_per_second();
  return fmt::format(
      "{:>9}  {:>14}  {} on {}, {}", unit.format(timing.median_ms),
      rate ? format_large(*rate).english() : "unknown", name_of(timing.source),
      timing.device.english(),
      describe_trust(timing).english() +
          (timing.bottleneck ? ". " + describe_bottleneck(*timing.bottleneck).english() : "") +
          (row.check ? ". " + row.check->summary().english() : ""));
}

std::string table_text(std::span<const BenchRow> rows) {
  std::string text = fmt::format("{:<16} {:>9} {:>6}  {:>9}  {:>14}  source\n", "kernel", "block",
                                 "unroll", "median", "steps / second");
  std::vector<double> times;
  for (const BenchRow& row : rows) {
    if (row.timing) times.push_back(row.timing->median_ms);
  }
  const TimeUnit unit(times);
  for (const BenchRow& row : rows) {
    text += fmt::format("{:<16} {:>9} {:>6}  {}\n", row.plan.variant.kernel->name,
                        format_size(row.plan.block), row.plan.variant.unroll,
                        describe_outcome(row, unit));
  }
  const BenchRow* best = quickest(rows);
  if (best == nullptr || rows.size() == 1) return text;
  text += fmt::format("Best: {}\n", best->plan.summary().english());
  for (const BenchRow& row : rows) {
    if (&row != best && row.timing && !row.is_wrong() && is_tie(*row.timing, *best->timing))
      text += fmt::format("Tied: {}\n", row.plan.summary().english());
  }
  return text;
}

}  // namespace

std::vector<Option> RowPrinter::options() {
  return {{"json", "", "Print JSON"},
          {"csv", "", "Print CSV"},
          {"output", "FILE", "Write a .csv or .json file instead"}};
}

RowPrinter::RowPrinter(const Invocation& call) : out_(call.out) {
  if (call.has("output")) file_ = call.output({".csv", ".json"});
  const bool wants_json = call.has("json") || extension_of(file_) == ".json";
  const bool wants_csv = call.has("csv") || extension_of(file_) == ".csv";
  if (wants_json && wants_csv) throw InputError("choose JSON or CSV, not both");
  if (wants_json) format_ = Format::json;
  if (wants_csv) format_ = Format::csv;
}

void RowPrinter::print(std::span<const BenchRow> rows) const {
  if (format_ == Format::csv) return write(bench_table(rows));
  write(is_table() ? table_text(rows) : bench_json(rows));
}

void RowPrinter::write(const std::string& text) const {
  if (file_.empty()) {
    out_ << text;
  } else {
    write_file(file_, text);
  }
}

}  // namespace warpscope
