#include "gpu/gpu_catalogue.h"

#include <fmt/ranges.h>

#include <cctype>
#include <vector>

#include "base/assets.h"
#include "base/error.h"
#include "base/parse.h"
#include "base/toml_text.h"

namespace warpscope {
namespace {

std::vector<CatalogueEntry> load_catalogue() {
  std::vector<CatalogueEntry> entries;
  for (const Section& row : parse_toml(asset("assets/gpus.toml"))) {
    if (row.name != "gpu") continue;
    const auto number = [&](std::string_view key) { return parse_int(row.text(key)); };
    GpuSpec gpu;
    gpu.name = row.text("name");
    gpu.origin = tr_data(row.text("source"));
    gpu.capability = parse_compute_capability(row.text("compute-capability"));
    gpu.sm_count = number("sms");
    gpu.clock_mhz = number("clock-mhz");
    gpu.memory_clock_mhz = number("memory-clock-mhz");
    gpu.memory_bus_bits = number("memory-bus-bits");
    gpu.memory_bytes = std::stoll(row.text("memory-bytes"));
    gpu.l2_bytes = number("l2-bytes");
    gpu.sm = known_architecture(gpu.capability).sm;
    gpu.kernels = compiled_kernel_attributes(gpu.capability);
    entries.push_back({row.text("key"), std::move(gpu)});
  }
  return entries;
}

std::string normalised_name(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  for (const std::string_view prefix : {"nvidia", "geforce", "tesla", "rtx", "gtx"}) {
    if (letters.starts_with(prefix)) letters.erase(0, prefix.size());
  }
  return letters;
}

}  // namespace

std::span<const CatalogueEntry> gpu_catalogue() {
  static const std::vector<CatalogueEntry> entries = load_catalogue();
  return entries;
}

const CatalogueEntry& find_gpu(std::string_view name) {
  const std::string wanted = normalised_name(name);
  std::vector<std::string_view> keys;
  for (const CatalogueEntry& entry : gpu_catalogue()) {
    if (wanted == normalised_name(entry.key) || wanted == normalised_name(entry.gpu.name))
      return entry;
    keys.emplace_back(entry.key);
  }
  throw InputError("gpu: '{}' is not in the catalogue; choose one of {}", name,
                   fmt::join(keys, ", "));
}

const GpuSpec& default_gpu() { return find_gpu("h200").gpu; }

std::map<std::string, KernelAttributes> compiled_kernel_attributes(ComputeCapability capability) {
  const std::string_view table = asset("assets/kernel_resources.tsv");
  std::map<std::string, KernelAttributes> attributes;
  // Machine code also runs on the later GPUs of its family, and the driver takes the newest.
  for (int minor = capability.minor; minor >= 0 && attributes.empty(); --minor) {
    const std::string family = fmt::format("sm_{}{}", capability.major, minor);
    for (const std::string_view line : split(table, '\n')) {
      const auto cells = split(line, '\t');
      if (cells.size() != 4 || cells[0] != family) continue;
      attributes[std::string(cells[1])] = {parse_int(cells[2]), parse_int(cells[3])};
    }
  }
  return attributes;
}

}  // namespace warpscope
