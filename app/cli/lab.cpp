#include <fmt/ranges.h>

#include <ranges>
#include <sstream>

#include "base/json_output.h"
#include "base/parse.h"
#include "base/time_unit.h"
#include "bench/lab_bench.h"
#include "cli/bench_output.h"
#include "cli/scene_options.h"
#include "figures/lab_figure.h"
#include "gpu/model_accuracy.h"
#include "labs/lab_code.h"
#include "labs/lab_source.h"
#include "labs/lab_table.h"
#include "platform/output_file.h"

namespace warpscope {
namespace {

OrderedJson json_of(const Lab& lab) {
  OrderedJson variants = OrderedJson::array();
  for (const LabVariant& variant : lab.variants)
    variants.push_back(
        {{"name", variant.name}, {"idea", variant.idea}, {"sliders", variant.sliders}});
  OrderedJson sliders = OrderedJson::array();
  for (const LabSlider& slider : lab.sliders) {
    sliders.push_back({{"key", slider.key},
                       {"start", slider.start},
                       {"stops", slider.stops},
                       {"names", slider.names}});
  }
  return {{"id", lab.id}, {"title", lab.title}, {"variants", variants}, {"sliders", sliders}};
}

void list(const Invocation& call) {
  OrderedJson all = OrderedJson::array();
  InstalledLabs known = installed_labs();
  known.labs.insert(known.labs.begin(), built_in_labs().begin(), built_in_labs().end());
  for (const Message& problem : known.problems)
    call.errors << "warpscope: " << problem.english() << '\n';
  for (const LabRef& each : known.labs) {
    const Lab& lab = *each;
    all.push_back(json_of(lab));
    if (call.has("json")) continue;
    const auto names = std::views::transform(lab.variants, &LabVariant::name);
    call.out << fmt::format("{:<14} {}: {}\n", lab.id, lab.title, fmt::join(names, ", "));
  }
  if (call.has("json")) print(call.out, {{"labs", all}});
}

OrderedJson json_of(const LabPlan& plan, const LabResult& result, const Metrics& metrics) {
  const auto timed = [&](auto member) {
    return result.timing ? OrderedJson(*result.timing.*member) : OrderedJson();
  };
  const auto used = [&](const char* key) {
    return uses_slider(plan.variant(), key) ? std::optional(value_of(plan.settings(), key))
                                            : std::nullopt;
  };
  const std::optional<Timing>& modelled = result.modelled;
  const ModelCheck* const check = modelled ? check_of(*modelled) : nullptr;
  OrderedJson sliders = OrderedJson::object();
  for (const std::string& key : plan.variant().sliders)
    sliders[key] = value_of(plan.settings(), key);
  OrderedJson metrics_json = OrderedJson::object();
  for (const auto& [name, quantity] : metrics)
    metrics_json[name] = {{"value", quantity.value}, {"source", name_of(quantity.source)}};
  return {{"kernel", plan.variant().name},
          {"block", used("block") ? json_of(Int2{*used("block"), 1}) : OrderedJson()},
          {"unroll", used("unroll").value_or(1)},
          {"median_ms", timed(&Timing::median_ms)},
          {"source", name_of(result.source)},
          {"device", result.device.english()},
          {"low_ms", timed(&Timing::low_ms)},
          {"high_ms", timed(&Timing::high_ms)},
          {"samples", timed(&Timing::samples)},
          {"error", result.timing || result.is_right() ? OrderedJson()
                                                       : OrderedJson(result.verdict().english())},
          {"lab", plan.lab().id},
          {"sliders", sliders},
          {"checked_values", result.outcome.check.values},
          {"wrong_values", result.outcome.check.wrong},
          {"has_a_bug", result.outcome.has_a_bug},
          {"printed", result.printed},
          {"notice", result.notice.empty() ? OrderedJson() : OrderedJson(result.notice.english())},
          {"figures", metrics_json},
          {"modelled_ms", modelled ? OrderedJson(modelled->median_ms) : OrderedJson()},
          {"model_error", check != nullptr ? OrderedJson(check->median_error) : OrderedJson()},
          {"limit", modelled ? OrderedJson(name_of(*modelled->bottleneck)) : OrderedJson()}};
}

Scene scene_of(const Invocation& call) {
  Invocation named = call;
  named.options["lab"] = find_lab(call.options.at("id"))->name();
  named.options.erase("block");
  Scene scene = with_options({}, named);
  call.read("block", [&](const std::string& text) {
    set_slider(scene.lab, "block",
               lower_case(text).ends_with("x1") ? text.substr(0, text.size() - 2) : text);
    return true;
  });
  return scene;
}

std::vector<LabPlan> plans_of(const Invocation& call, LabSettings settings) {
  const Lab& lab = lab_of(settings);
  const auto swept =
      call.read("sweep", [&](const std::string& key) { return find_slider(lab, key); });
  const std::size_t chosen = settings.variant;
  std::vector<LabPlan> plans;
  for (settings.variant = 0; settings.variant < lab.variants.size(); ++settings.variant) {
    if (call.has("variant") && settings.variant != chosen) continue;
    if (!swept || !uses_slider(lab.variants[settings.variant], lab.sliders[*swept].key)) {
      plans.emplace_back(settings);
      continue;
    }
    for (const int stop : lab.sliders[*swept].stops) {
      set_slider(settings, lab.sliders[*swept].key, stop);
      plans.emplace_back(settings);
    }
  }
  return plans;
}

BenchSetup setup_of(const Scene& scene, Machine& machine) {
  if (scene.target.source == TimeSource::modelled)
    throw InputError(
        "--source is modelled, but only the simulator models a lab; use --backend simulator");
  const Target& target = scene.target;
  if (target.backend == BackendChoice::simulator && target.source != TimeSource::automatic)
    throw InputError("the simulator only models a lab's time; remove --source");
  const BackendSelection selection = machine.require(target);
  if (target.source == TimeSource::measured && selection.backend->gpu() == nullptr) {
    throw InputError(
        "measuring a lab needs a GPU, but {}; use --remote, or --source recorded for its own "
        "kernels",
        selection.no_cuda_reason);
  }
  return machine.bench_setup(target, Machine::Wait::yes);
}

void run(const Invocation& call) {
  const RowPrinter printer(call);
  const Scene scene = scene_of(call);
  const std::vector<LabPlan> plans = plans_of(call, scene.lab);
  Machine machine(CpuMethod::vectors, call.machine_options());
  const BenchSetup setup = setup_of(scene, machine);
  LabRuns runs;
  OrderedJson results = OrderedJson::array();
  std::ostringstream text;
  std::vector<double> times;
  for (const LabPlan& plan : plans) {
    const auto find = setup.always_simulates ? simulated_lab_result : lab_result;
    const LabResult& result = *runs.emplace_back(plan, find(plan, setup, {})).second;
    results.push_back(
        json_of(plan, result, metrics_of_lab({plan.settings(), *setup.target, runs})));
    if (result.is_a_fallback())
      call.errors << fmt::format("warpscope: {}: {}\n", plan.summary(), result.notice.english());
    if (result.timing) times.push_back(result.timing->median_ms);
    if (result.modelled) times.push_back(result.modelled->median_ms);
  }
  const TimeUnit unit(times);
  for (const auto& [plan, run] : std::span(runs).first(printer.is_table() ? runs.size() : 0)) {
    const LabResult& result = *run;
    const std::optional<Timing>& time = result.timing ? result.timing : result.modelled;
    text << fmt::format(
        "{:<52} {:>9}  {}{}. {}\n", plan.summary(), time ? unit.format(time->median_ms) : "no time",
        result.modelled ? fmt::format("modelled on {}, {}; ", time->device.english(),
                                      describe_trust(*time).english())
                        : "",
        result.source == Source::counted
            ? "checked in the simulator"
            : fmt::format("{} on {}", name_of(result.source), result.device.english()),
        result.verdict().english());
    if (result.modelled)
      text << fmt::format("{:<63} {}\n", "", describe_bottleneck(*time->bottleneck).english());
    if (plans.size() == 1) text << result.printed;
  }
  if (printer.is_json()) print(text, {{"results", results}});
  printer.is_table() || printer.is_json() ? printer.write(text.str())
                                          : printer.write(lab_table(runs));
  for (const auto& [plan, result] : runs) {
    if (!result->is_right() && !result->outcome.has_a_bug)
      throw Error("{} failed: {}", plan.variant().name, result->verdict());
    if (result->is_a_fallback() && scene.target.source == TimeSource::measured)
      throw Error("--source is measured, but {} could not be measured", plan.variant().name);
  }
}

void compile_built_in(const Invocation& call) {
  const std::filesystem::path path = call.output({".gz"});
  const LabRef lab = find_lab(call.options.at("id"));
  if (!lab->is_built_in)
    throw InputError("only built-in labs are compiled in advance; `lab run` compiles the others");
  write_file(path, compile_for_shipping(lab));
  call.out << fmt::format("{}: its fingerprint is {}\n", path_text(path), source_fingerprint(*lab));
}

}  // namespace

std::vector<Subcommand> lab_commands() {
  std::vector<Option> options{{"id", "ID|FOLDER", "The lab", true},
                              {"block", "N", "The number of threads per block"},
                              {"sweep", "KEY", "Run every value of this slider"}};
  std::ranges::copy(RowPrinter::options(), std::back_inserter(options));
  std::ranges::copy(some_scene_options({"variant", "sliders", "lab-code"}),
                    std::back_inserter(options));
  return {{"lab list", "List the labs", SceneUse::none, {{"json", "", "Print JSON"}}, list},
          {"lab run",
           "Check and time a lab's variants; with no GPU, use the recording or the simulator",
           SceneUse::none, options, run},
          {"lab compile",
           "Compile a built-in lab for assets/labs/",
           SceneUse::none,
           {{"id", "ID", "The lab", true}, {"output", "FILE", "ID.ptx.gz"}},
           compile_built_in}};
}

}  // namespace warpscope
