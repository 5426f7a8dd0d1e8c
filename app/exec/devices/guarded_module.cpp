#include "exec/devices/guarded_module.h"

#include <limits>
#include <utility>

#include "base/stopwatch.h"

namespace warpscope {
namespace {

OwnedModule load_guarded(Device& device, PtxModule guarded) {
  try {
    return load_on(device, std::make_shared<Module>(std::move(guarded)));
  } catch (const InputError& error) {
    throw CannotGuard(error.message());
  }
}

}  // namespace

GuardedModule::GuardedModule(Device& device, const Module& module, const std::string& kernel)
    : device_(&device), module_(load_guarded(device, guard_kernel(module, kernel))) {}

void GuardedModule::run(const Launch& launch, std::vector<GuardedBuffer> buffers,
                        const StopCheck& should_stop) const {
  constexpr double check_interval_ms = 300;
  const auto address_of = [&](std::string_view name) {
    return device_->variable(id(), std::string(name)).value().address;
  };
  // The tests need more registers, and may not fit where the kernel does.
  const auto max_threads = device_->resources(id(), launch.kernel).attributes.max_threads_per_block;
  if (max_threads && std::cmp_greater(launch.block.count(), *max_threads))
    throw CannotGuard("the check leaves room for only {} threads per block", *max_threads);
  // Shared and local arrays can still be checked.
  const bool has_too_many = buffers.size() > max_guarded_buffers;
  if (has_too_many) buffers = {{0, std::numeric_limits<std::uint64_t>::max()}};
  buffers.emplace_back();
  device_->write(address_of(guard_buffers_name), std::as_bytes(std::span(buffers)));
  const DeviceAddress fault_address = address_of(guard_fault_name);
  device_->fill(fault_address, std::byte{0}, sizeof(MemoryFault));

  const auto read_fault = [&] { return read_values<MemoryFault>(*device_, fault_address, 1)[0]; };
  Stopwatch since_check;
  // The other threads may be waiting for the one that has exited.
  const auto watch = [&] {
    if (since_check.elapsed_ms() > check_interval_ms) {
      since_check = {};
      if (const MemoryFault fault = read_fault(); fault.reason != MemoryFault::Reason::none)
        throw Error(fault.message());
    }
    return should_stop && should_stop();
  };
  device_->time(id(), launch, {false, watch});
  if (const MemoryFault fault = read_fault(); fault.reason != MemoryFault::Reason::none)
    throw InputError(fault.message());
  if (has_too_many) throw CannotGuard("it has more than {} arrays", max_guarded_buffers);
}

}  // namespace warpscope
