#include "support/checked_launches.h"

#include "base/assets.h"
#include "base/toml_text.h"
#include "exec/programs/hosted/kernel_headers.h"
#include "gpu/gpu_catalogue.h"
#include "platform/input_file.h"
#include "platform/output_file.h"
#include "ptx/linker.h"
#include "ptx/parser.h"

namespace warpscope::testing {
namespace {

std::string text_in(const std::string& folder, std::string_view name) {
  return read_file(path_from_utf8(folder) / name, 1 << 20);
}

std::vector<std::string> alternatives_of(const Section& section, std::string_view key) {
  std::string text;
  section.read_into(key, text);
  std::vector<std::string> all;
  for (const std::string_view part : split(text, '|')) all.emplace_back(trimmed(part));
  if (all.empty()) all.emplace_back();
  return all;
}

NamedNumbers numbers_of(const std::string& settings) {
  NamedNumbers names;
  for (const ArgumentSetting& size : parse_arguments(settings))
    names[size.name] = Expression(size.value, names).value();
  return names;
}

std::string symbol_named(const Module& module, const std::string& name) {
  for (const PtxVariable& variable : module.ptx().variables) {
    if (name_as_written(variable.name) == name) return variable.name;
  }
  throw Error("there is no variable {}", name);
}

}  // namespace

std::vector<CheckedLaunch> read_checked_launches(const std::string& folder) {
  std::vector<CheckedLaunch> launches;
  for (const Section& section : parse_toml(text_in(folder, "launches.toml"))) {
    if (section.name.empty()) continue;
    CheckedLaunch launch{.is_held_out = section.name == "check",
                         .source = section.text("source"),
                         .call = {.grid = section.text("grid"),
                                  .block = section.text("block"),
                                  .arguments = parse_arguments(section.text("arguments"))}};
    section.read_into("shared", launch.call.shared_bytes);
    for (const std::string& sizes : alternatives_of(section, "sizes")) {
      launch.job = fmt::format("{} ({})", section.text("job"), sizes);
      for (const std::string& tuning : alternatives_of(section, "tuning")) {
        launch.sizes = numbers_of(fmt::format("{};{}", sizes, tuning));
        for (const std::string& kernel : alternatives_of(section, "kernels")) {
          launch.call.kernel = kernel;
          launch.name = trimmed(fmt::format("{} {} {}", launch.job, kernel, tuning));
          launches.push_back(launch);
        }
      }
    }
  }
  return launches;
}

std::map<std::string, double> read_measured_times(const std::string& folder, std::string_view gpu) {
  std::map<std::string, double> times;
  const std::string text = text_in(folder, fmt::format("{}.tsv", gpu));
  for (const std::string_view line : split(text, '\n')) {
    if (const auto cells = split(line, '\t'); cells.size() == 2)
      times[std::string(cells[0])] = std::stod(std::string(cells[1]));
  }
  return times;
}

LaunchCode compile_kernel(const std::string& folder, const CheckedLaunch& launch) {
  const ComputeCapability target = default_gpu().capability;
  const Nvrtc::Output output = compile_with_standard_headers(
      *Nvrtc::find(target),
      {.source = launch.source.starts_with("kernels/") ? std::string(asset(launch.source))
                                                       : text_in(folder, launch.source),
       .file_name = "kernels.cu",
       .symbol = launch.call.kernel},
      target);
  if (!output.has_succeeded) throw Error("{}", output.log);
  return {std::make_shared<const Module>(
              reachable_from(parse_ptx(output.ptx), std::span(&output.mangled_name, 1))),
          output.mangled_name};
}

CallPlan plan_of(const CheckedLaunch& launch, const LaunchCode& kernel) {
  const PtxFunction& function = kernel.module->kernel(kernel.name);
  std::vector<CallParameter> parameters;
  for (std::size_t index = 0; const ArgumentSetting& argument : launch.call.arguments) {
    CallParameter& parameter = parameters.emplace_back(CallParameter{argument.name, index});
    if (argument.type.starts_with("__constant__")) {
      parameter.element = scalar_type_named(argument.type.substr(argument.type.find(' ') + 1));
      parameter.symbol = symbol_named(*kernel.module, argument.name);
      continue;
    }
    if (!argument.dimensions.empty()) parameter.element = scalar_type_named(argument.type).value();
    const PtxVariable& taken = function.signature.parameters.at(index++);
    const bool is_real = taken.type == PtxType::f32 || taken.type == PtxType::f64;
    parameter.field = {.kind = is_real ? ScalarKind::floating_point : ScalarKind::signed_integer,
                       .bytes = static_cast<std::uint32_t>(taken.bytes())};
  }
  return plan_call(launch.call, function, parameters, launch.sizes);
}

Timing time_on(Device& device, const CheckedLaunch& launch, const LaunchCode& kernel, int runs) {
  const OwnedModule module = load_on(device, kernel.module);
  CallPlan plan = plan_of(launch, kernel);
  const PlacedCall placed(device, module.get(), plan, {});
  std::vector<Sample> samples(runs);
  for (Sample& sample : samples) sample = device.time(module.get(), plan.launch, {});
  Timing timing = summarise(samples, {});
  timing.bottleneck = samples.front().bottleneck;
  return timing;
}

}  // namespace warpscope::testing
