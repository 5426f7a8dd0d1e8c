#include "gpu/gpu_json.h"

#include "base/error.h"
#include "gpu/calibration.h"
#include "gpu/occupancy.h"

namespace warpscope {
namespace {

using Json = nlohmann::json;

// Calls visit(key, field, largest valid value), so that encoding and decoding share one list.
template <class Gpu, class Visit>
void for_each_field(Gpu& gpu, Visit visit) {
  visit("sms", gpu.sm_count, 4096);
  visit("clock_mhz", gpu.clock_mhz, 100'000);
  visit("memory_clock_mhz", gpu.memory_clock_mhz, 1'000'000);
  visit("memory_bus_bits", gpu.memory_bus_bits, 1 << 20);
  visit("l2_bytes", gpu.l2_bytes, 2'000'000'000);
  visit("threads_per_sm", gpu.sm.threads, 1 << 14);
  visit("blocks_per_sm", gpu.sm.blocks, 256);
  visit("registers_per_sm", gpu.sm.registers, 1 << 22);
  visit("registers_per_block", gpu.sm.registers_per_block, 1 << 22);
  visit("shared_bytes_per_sm", gpu.sm.shared_bytes, 1 << 22);
  visit("shared_bytes_per_block", gpu.sm.shared_bytes_per_block, 1 << 22);
  visit("reserved_shared_bytes_per_block", gpu.sm.reserved_shared_bytes_per_block, 1 << 20);
}

}  // namespace

double number_in(const Json& value, double min, double max) {
  const double number = value.get<double>();
  if (number < min || number > max)
    throw InputError("{} is outside the range {} to {}", number, min, max);
  return number;
}

int int_in(const Json& value, int min, int max) {
  return static_cast<int>(number_in(value, min, max));
}

std::map<std::string, double> decode_calibration(const Json& json) {
  std::map<std::string, double> values;
  if (!json.contains("calibration")) return values;
  for (const auto& [name, member] : calibration_values) {
    if (!json["calibration"].contains(name)) continue;
    const bool is_rate = std::string_view(name).ends_with("per_second");
    values[name] = number_in(json["calibration"][name], is_rate ? 1e5 : 1e-4, is_rate ? 1e16 : 1e6);
  }
  return values;
}

Json encode_gpu(const GpuSpec& gpu) {
  Json json{{"name", gpu.name},
            {"compute_capability", gpu.capability.text()},
            {"memory_bytes", gpu.memory_bytes},
            {"f32_to_f64_ratio", gpu.f32_to_f64_ratio.value_or(0)},
            {"driver_version", gpu.driver_version.value_or(0)},
            {"runtime_version", gpu.runtime_version.value_or(0)},
            {"kernels", Json::object()}};
  for_each_field(gpu, [&](const char* key, int field, int) { json[key] = field; });
  for (const auto& [symbol, attributes] : gpu.kernels) {
    json["kernels"][symbol] = {attributes.registers, attributes.static_shared_bytes};
  }
  if (!gpu.calibration.empty()) json["calibration"] = gpu.calibration;
  return json;
}

GpuSpec decode_gpu(const Json& json) {
  GpuSpec gpu;
  gpu.name = json.at("name").get<std::string>();
  gpu.capability = parse_compute_capability(json.at("compute_capability").get<std::string>());
  gpu.memory_bytes = static_cast<std::int64_t>(number_in(json.at("memory_bytes"), 0, 1e15));
  for_each_field(
      gpu, [&](const char* key, int& field, int max) { field = int_in(json.at(key), 0, max); });
  if (std::min({gpu.sm_count, gpu.clock_mhz, gpu.sm.warps(), gpu.sm.blocks, gpu.sm.registers,
                gpu.sm.shared_bytes}) == 0) {
    throw InputError("the GPU's description has no SM count, no clock rate or no room for a block");
  }
  const auto known = [&](const char* key) {
    const int value = int_in(json.at(key), 0, 1'000'000);
    return value == 0 ? std::nullopt : std::optional(value);
  };
  gpu.f32_to_f64_ratio = known("f32_to_f64_ratio");
  gpu.driver_version = known("driver_version");
  gpu.runtime_version = known("runtime_version");
  for (const auto& [symbol, attributes] : json.at("kernels").items()) {
    gpu.kernels[symbol] = {int_in(attributes.at(0), 0, max_registers_per_thread),
                           int_in(attributes.at(1), 0, 1 << 22)};
  }
  gpu.calibration = decode_calibration(json);
  return gpu;
}

}  // namespace warpscope
