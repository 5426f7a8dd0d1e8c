#include "backends/labs/gpu_lab_store.h"

#include <algorithm>
#include <bit>

#include "base/format.h"

namespace warpscope {
namespace {

constexpr std::uint64_t spare_bytes = 16 << 20;  // for modules, and for the driver's rounding

}  // namespace

ModuleId GpuLabStore::load(const std::shared_ptr<const Module>& module) {
  constexpr std::size_t max_modules = 32;
  const auto known = std::ranges::find(modules_, module, &KeptModule::module);
  if (known == modules_.end()) {
    keep_alive_();
    modules_.push_front({module, load_on(device_, module)});
    if (modules_.size() > max_modules) modules_.pop_back();
  } else {
    modules_.splice(modules_.begin(), modules_, known);
  }
  return modules_.front().loaded.get();
}

std::vector<double>& GpuLabStore::kept_with(const std::shared_ptr<const Module>& module) {
  load(module);
  return modules_.front().numbers;
}

// This asks before allocating. On Windows an allocation that does not fit may succeed, in the
// host's memory, and the time would then not be the GPU's.
bool GpuLabStore::has_room_for(std::uint64_t bytes) const {
  return bytes + spare_bytes <= device_.memory_use().free_bytes;
}

void GpuLabStore::expect(const std::vector<WantedArray>& arrays) {
  const auto is_kept = [&](const WantedArray& array) {
    const auto kept = inputs_.find(array.name);
    return kept != inputs_.end() && kept->second.first == array.key;
  };
  std::uint64_t total = 0;
  std::uint64_t missing = 0;
  for (const WantedArray& array : arrays) {
    total += array.bytes;
    if (!is_kept(array)) missing += array.bytes;
  }
  if (has_room_for(missing)) return;
  inputs_.clear();
  if (has_room_for(total)) return;
  const auto in_whole_mebibytes = [](std::uint64_t bytes) {
    return format_bytes(static_cast<std::int64_t>(bytes >> 20 << 20));
  };
  throw OutOfMemory("this run needs {} of the GPU's memory, and only {} is free",
                    in_whole_mebibytes(total + spare_bytes + (1 << 20) - 1),
                    in_whole_mebibytes(device_.memory_use().free_bytes));
}

void GpuLabStore::give_way_to(std::uint64_t bytes) {
  if (has_room_for(bytes)) return;
  outputs_.clear();
  inputs_.clear();
}

DeviceAddress GpuLabStore::place(const PlannedArray& array, const std::string& key) {
  const std::string& name = array.parameter.name;
  if (const auto kept = inputs_.find(name); kept != inputs_.end()) {
    if (kept->second.first == key) return kept->second.second.get();
    inputs_.erase(kept);
  }
  OwnedMemory memory = allocate_on(device_, array.bytes());
  const DeviceAddress address = memory.get();
  keep_alive_();
  if (!array.contents) device_.fill(address, std::byte{0xff}, array.bytes());
  write_contents(device_, array, address, {});
  if (key.empty()) {
    outputs_.push_back(std::move(memory));
  } else {
    inputs_.try_emplace(name, key, std::move(memory));
  }
  return address;
}

std::span<std::byte> GpuLabStore::pinned(const std::string& name, std::uint64_t bytes) {
  if (const auto kept = pinned_.find(name); kept == pinned_.end() || kept->second.first < bytes) {
    pinned_.erase(name);
    keep_alive_();
    try {
      pinned_.try_emplace(name, bytes, allocate_on(device_, bytes, MemoryKind::pinned));
    } catch (const OutOfMemory&) {
      throw OutOfMemory("this run needs {} of pinned memory, which the system refused",
                        format_bytes(static_cast<std::int64_t>(bytes)));
    }
  }
  return {std::bit_cast<std::byte*>(pinned_.at(name).second.get()), bytes};
}

void GpuLabStore::free_arrays() {
  outputs_.clear();
  inputs_.clear();
  pinned_.clear();
}

}  // namespace warpscope
