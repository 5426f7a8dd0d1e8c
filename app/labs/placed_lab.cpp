#include "labs/placed_lab.h"

#include <algorithm>

#include "exec/runtime/launches.h"

namespace warpscope {
namespace {

std::string key_of(const LabArgument& argument, const NamedNumbers& names) {
  if (argument.kind == LabArgument::Kind::output) return "";
  const std::string text = argument.setting.text();
  std::string key = text;
  for (const auto& [name, number] : names) {
    if (mentions_name(text, name))
      std::visit([&](auto value) { key += fmt::format(" {}", value); }, number);
  }
  return key;
}

// An edit may have dropped the variable. The name then matches nothing.
std::string symbol_of(const Module& module, const std::string& name) {
  for (const PtxVariable& variable : module.ptx().variables) {
    if (name_as_written(variable.name) == name) return variable.name;
  }
  return name;
}

void require_count(const PtxFunction& kernel, std::size_t given) {
  if (const std::size_t taken = kernel.signature.parameters.size(); taken != given) {
    throw InputError("{} takes {} arguments, but lab.toml gives {}", name_as_written(kernel.name),
                     taken, given);
  }
}

InputError mismatch_of(const std::string& argument, const PtxFunction& kernel) {
  return InputError("{} does not match its parameter in {}", argument, demangled(kernel.name));
}

}  // namespace

PlacedLab::PlacedLab(LabStore& store, const LabPlan& plan, const LabCode& code, bool is_simulated)
    : store_(store),
      plan_(plan),
      code_(code),
      sizes_(plan, store.device().gpu().sm_count, is_simulated),
      is_simulated_(is_simulated) {
  const LabVariant& variant = plan.variant();
  KernelCall call{
      .grid = variant.grid, .block = variant.block, .shared_bytes = variant.shared_bytes};
  for (const LabArgument& argument : variant.arguments) call.arguments.push_back(argument.setting);
  const PtxFunction no_kernel;
  call_ = plan_call(call, code.module ? code.module->kernel(code.kernels[0]) : no_kernel,
                    parameters(), sizes_.names());
  std::vector<WantedArray> wanted;
  for (const PlannedArray& array : call_.arrays) {
    const std::string& name = array.parameter.name;
    if (array.parameter.symbol.empty())
      wanted.push_back({name, key_of(variant.argument(name), call_.names), array.bytes()});
  }
  store.expect(wanted);
  for (const PlannedArray& array : call_.arrays) {
    const CallParameter& parameter = array.parameter;
    DeviceAddress& address = addresses_.emplace_back();
    if (!parameter.symbol.empty()) continue;
    address = store.place(array, key_of(variant.argument(parameter.name), call_.names));
    if (parameter.is_texture) textures_.push_back(make_texture(store.device(), array, address));
    if (code.module) call_.bind(array, parameter.is_texture ? textures_.back().get() : address);
  }
  if (!code.module) return;
  module_ = store.load(code.module);
  write_variables(store.device(), module_, call_);
  launches_ = {call_.launch};
  if (code.kernels.size() > 1) add_next_launch();
}

std::vector<CallParameter> PlacedLab::parameters() const {
  using Kind = LabArgument::Kind;
  const std::vector<LabArgument>& arguments = plan_.variant().arguments;
  const PtxFunction* const kernel =
      code_.module ? &code_.module->kernel(code_.kernels[0]) : nullptr;
  if (kernel != nullptr) {
    require_count(*kernel, arguments.size() -
                               std::ranges::count(arguments, Kind::constant, &LabArgument::kind));
  }
  std::vector<CallParameter> all;
  for (std::size_t index = 0; const LabArgument& argument : arguments) {
    const bool is_scalar = argument.kind == Kind::scalar;
    CallParameter parameter{.name = argument.setting.name,
                            .index = index,
                            .is_texture = argument.kind == Kind::texture};
    if (!is_scalar) parameter.element = scalar_type_named(argument.setting.type);
    if (kernel == nullptr) {
      if (is_scalar) continue;
    } else if (argument.kind == Kind::constant) {
      parameter.symbol = symbol_of(*code_.module, parameter.name);
    } else {
      const PtxVariable& taken = kernel->signature.parameters[index++];
      const bool is_real = taken.type == PtxType::f32 || taken.type == PtxType::f64;
      if (taken.is_array || (!is_scalar && (is_real || taken.bytes() != sizeof(DeviceAddress))))
        throw mismatch_of(parameter.name, *kernel);
      parameter.field = {.kind = is_real ? ScalarKind::floating_point : ScalarKind::signed_integer,
                         .bytes = static_cast<std::uint32_t>(taken.bytes())};
    }
    all.push_back(std::move(parameter));
  }
  return all;
}

void PlacedLab::add_next_launch() {
  const PtxFunction& kernel = code_.module->kernel(code_.kernels[1]);
  require_count(kernel, plan_.variant().next_arguments.size());
  const std::vector<CallParameter> known = parameters();
  Launch next = call_.launch;
  next.kernel = kernel.name;
  next.arguments.clear();
  for (const std::string& name : plan_.variant().next_arguments) {
    const CallParameter& given = *std::ranges::find(known, name, &CallParameter::name);
    if (!given.symbol.empty() ||
        given.field.bytes != kernel.signature.parameters[next.arguments.size()].bytes())
      throw mismatch_of(name, kernel);
    next.arguments.push_back(call_.launch.arguments[given.index]);
  }
  launches_.push_back(std::move(next));
}

std::size_t PlacedLab::index_of(std::string_view array) const {
  const auto name = [](const PlannedArray& each) { return each.parameter.name; };
  return std::ranges::find(call_.arrays, array, name) - call_.arrays.begin();
}

DeviceRange PlacedLab::range_of(std::string_view array) const {
  const std::size_t index = index_of(array);
  return {addresses_.at(index), call_.arrays[index].bytes()};
}

std::uint64_t PlacedLab::checked_count() const {
  const ArgumentSetting& output = plan_.variant().output;
  const auto all = static_cast<std::int64_t>(call_.arrays.at(index_of(output.name)).count);
  if (output.dimensions.empty()) return all;
  std::int64_t count = 1;
  for (const std::string& side : output.dimensions)
    count *= Expression(side, sizes_.names()).whole_value(1, all / count);
  return count;
}

std::vector<double> PlacedLab::read_output(std::uint64_t max_count) const {
  const std::size_t index = index_of(plan_.variant().output.name);
  const SourceType& type = *call_.arrays.at(index).parameter.element;
  std::vector<double> values(std::min(checked_count(), max_count));
  const auto bytes =
      read_values<std::byte>(store_.device(), addresses_[index], values.size() * type.bytes);
  for (std::size_t at = 0; at < values.size(); ++at)
    values[at] = type.fields[0].number_in(&bytes[at * type.bytes]);
  return values;
}

void PlacedLab::check_limits() const {
  Device& device = store_.device();
  for (const Launch& launch : launches_) {
    check_launch_limits(device.gpu(), code_.module->kernel(launch.kernel),
                        device.resources(module_, launch.kernel), launch);
  }
}

void PlacedLab::reset() const {
  for (std::size_t index = 0; index < addresses_.size(); ++index) {
    const PlannedArray& array = call_.arrays[index];
    if (plan_.variant().argument(array.parameter.name).kind == LabArgument::Kind::output)
      write_contents(store_.device(), array, addresses_[index], {});
  }
}

LabOutcome PlacedLab::check() const {
  constexpr std::uint32_t block = 256;
  constexpr std::uint32_t max_blocks = 4096;
  Device& device = store_.device();
  const LabVariant& variant = plan_.variant();
  const OwnedMemory verdict = allocate_on(device, sizeof(CheckVerdict));
  const auto check_range = [&](std::uint32_t first, std::uint32_t end) {
    const std::uint32_t blocks = std::min((end - first - 1) / block + 1, max_blocks);
    Launch launch{check_kernel_name(plan_.settings().variant),
                  {is_simulated_ ? 1 : blocks, 1, 1},
                  {block, 1, 1}};
    launch.arguments = {argument_bytes(verdict.get()), argument_bytes(first), argument_bytes(end),
                        argument_bytes(sizes_.number(variant.tolerance))};
    for (const std::string& name : check_parameters(plan_.lab(), variant)) {
      launch.arguments.push_back(sizes_.names().contains(name)
                                     ? argument_bytes(sizes_.whole(name))
                                     : argument_bytes(range_of(name).address));
    }
    device.write(verdict.get(), argument_bytes(CheckVerdict()));
    store_.run_check(store_.load(code_.check), launch);
    return read_values<CheckVerdict>(device, verdict.get(), 1)[0];
  };
  const auto count = static_cast<std::uint32_t>(checked_count());
  LabOutcome outcome{.check = {count},
                     .has_a_bug = sizes_.number(variant.has_a_bug) != 0,
                     .bytes = sizes_.number(variant.bytes),
                     .flops = sizes_.number(variant.flops)};
  if (const CheckVerdict all = check_range(0, count); all.wrong > 0) {
    const CheckVerdict first = check_range(all.first_wrong, all.first_wrong + 1);
    outcome.check = {count, all.wrong, all.first_wrong, first.got, first.expected};
  }
  return outcome;
}

}  // namespace warpscope
