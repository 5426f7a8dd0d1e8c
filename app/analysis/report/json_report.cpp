#include "analysis/report/json_report.h"
#include <utility>

#include "base/json_output.h"
#include "gpu/model_accuracy.h"

namespace warpscope {
namespace {

std::string on_one_line(const OrderedJson& json) {
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

OrderedJson triple_json(const std::optional<Dim3>& value) {
  return value ? OrderedJson::array({value->x, value->y, value->z}) : OrderedJson();
}

void add_source_line(OrderedJson& json, const SourceLine& source) {
  const bool is_known = source.line > 0;
  json["file"] = is_known ? OrderedJson(source.file) : OrderedJson();
  json["line"] = is_known ? OrderedJson(source.line) : OrderedJson();
}

void add_place(OrderedJson& json, const FindingPlace& place) {
  add_source_line(json, place.source);
  json["block"] = triple_json(place.block);
  json["thread"] = triple_json(place.thread);
}

// A real GPU counts nothing, so its counters are null.
void add_counters(OrderedJson& json, const Counters* counters) {
  for (const auto& [name, member] : named_counters)
    json[name] = counters != nullptr ? OrderedJson(counters->*member) : OrderedJson();
}

OrderedJson launch_json(const LaunchRecord& launch, std::optional<double> model_error) {
  const bool is_modelled = launch.time_source == Source::modelled;
  const auto time_if = [&](Source source) {
    return launch.time_source == source ? OrderedJson(launch.milliseconds) : OrderedJson();
  };
  OrderedJson json{{"kernel", launch.kernel},
                   {"grid", triple_json(launch.grid)},
                   {"block", triple_json(launch.block)},
                   {"modelled_ms", time_if(Source::modelled)},
                   {"measured_ms", time_if(Source::measured)},
                   {"model_error", is_modelled ? or_null(model_error) : OrderedJson()},
                   {"limit", is_modelled ? OrderedJson(name_of(launch.bottleneck)) : OrderedJson()},
                   {"advice", is_modelled ? OrderedJson(advice_for(launch.bottleneck).english())
                                          : OrderedJson()}};
  add_counters(json, launch.counters ? &launch.counters->total : nullptr);
  OrderedJson& lines = json["lines"] = OrderedJson::array();
  if (!launch.counters) return json;
  for (const auto& [source, counters] : launch.counters->lines) {
    if (source.line == 0) continue;
    OrderedJson& line = lines.emplace_back();
    add_source_line(line, source);
    add_counters(line, &counters);
  }
  return json;
}

}  // namespace

OrderedJson finding_json(const Finding& finding) {
  OrderedJson json{{"kind", name_of(finding.kind)},
                   {"severity", name_of(finding.severity)},
                   {"message", finding.message.english()}};
  add_place(json, finding.place);
  json["count"] = finding.count;
  json["other"] = nullptr;
  if (finding.other) add_place(json["other"], *finding.other);
  return json;
}

JsonReport::JsonReport(const std::filesystem::path& path, const GpuSpec& gpu) : file_(path) {
  if (const ModelCheck* const check = check_of(modelled_timing(1, gpu.name, Bottleneck())))
    model_error_ = check->median_error;
  file_.write(fmt::format("{{\n  \"gpu\": {},\n  \"launches\": [", on_one_line(gpu.name)));
}

void JsonReport::add(const LaunchRecord& launch) {
  write_element(on_one_line(launch_json(launch, model_error_)));
}

void JsonReport::finish(std::span<const Finding> findings, std::optional<int> exit_code) {
  file_.write("\n  ],\n  \"findings\": [");
  is_list_empty_ = true;
  for (const Finding& finding : findings) write_element(on_one_line(finding_json(finding)));
  file_.write(fmt::format("\n  ],\n  \"exit_code\": {}\n}}\n", on_one_line(or_null(exit_code))));
  file_.commit();
}

void JsonReport::write_element(std::string_view json) {
  file_.write(std::exchange(is_list_empty_, false) ? "\n    " : ",\n    ");
  file_.write(json);
}

}  // namespace warpscope
