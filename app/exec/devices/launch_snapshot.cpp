#include "exec/devices/launch_snapshot.h"

#include <algorithm>
#include <cstring>
#include <fstream>

#include "exec/binary_records.h"
#include "platform/output_file.h"
#include "ptx/printer.h"

namespace warpscope {
namespace {

// Strings and arrays go straight between the file and their memory, since they may be huge.
template <class Bytes>
void write_sized(std::ostream& file, const Bytes& bytes) {
  const std::uint64_t size = bytes.size();
  file.write(reinterpret_cast<const char*>(&size), sizeof size);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

template <class Bytes>
Bytes read_sized(std::istream& file) {
  std::uint64_t size = 0;
  file.read(reinterpret_cast<char*>(&size), sizeof size);
  Bytes bytes;
  bytes.resize(std::min(size, LaunchSnapshot::max_bytes));
  file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

}  // namespace

const SnapshotArray* LaunchSnapshot::array_at(DeviceAddress address) const {
  const auto after = std::ranges::upper_bound(arrays, address, {}, &SnapshotArray::address);
  if (after == arrays.begin()) return nullptr;
  const SnapshotArray& array = *std::prev(after);
  return address - array.address <= array.bytes.size() ? &array : nullptr;
}

std::vector<const Allocation*> reachable_allocations(const AddressSpace& memory,
                                                     std::span<const DeviceAddress> roots) {
  std::map<DeviceAddress, const Allocation*> unreached;
  for (const Allocation* const allocation : memory.live()) {
    if (allocation->kind != MemoryKind::host) unreached[allocation->address] = allocation;
  }
  std::vector<const Allocation*> reached;
  // Managed memory has the host's addresses, which may lie below the simulator's own.
  const DeviceAddress lowest = unreached.empty() ? 0 : unreached.begin()->first;
  const auto follow = [&](DeviceAddress word) {
    if (word < lowest) return;
    const auto after = unreached.upper_bound(word);
    if (after == unreached.begin()) return;
    const auto [address, allocation] = *std::prev(after);
    if (word - address > allocation->bytes) return;
    reached.push_back(allocation);
    unreached.erase(address);
  };
  for (const DeviceAddress root : roots) {
    follow(root);
    // A pointer may start a little outside its array.
    if (const Allocation* const near = memory.nearest(root)) follow(near->address);
  }
  // The list grows while it is read.
  std::size_t done = 0;
  while (done < reached.size()) {
    const Allocation& array = *reached[done++];
    DeviceAddress word = 0;
    for (std::uint64_t at = 0; at + sizeof word <= array.bytes && !unreached.empty();
         at += sizeof word) {
      std::memcpy(&word, array.data + at, sizeof word);
      if (word >> 47 == 0) follow(word);
    }
  }
  std::ranges::sort(reached, {}, &Allocation::address);
  return reached;
}

void write_snapshot(const std::filesystem::path& file, const LaunchSnapshot& snapshot) {
  BinaryWriter header;
  header.write(snapshot.launch);
  header.write(snapshot.textures);
  header.write(snapshot.reachable_bytes);
  header.write(std::uint64_t{snapshot.arrays.size()});
  for (const SnapshotArray& array : snapshot.arrays) {
    std::apply([&](const auto&... members) { (header.write(members), ...); },
               std::tie(array.address, array.kind, array.symbol, array.host_name, array.pitch,
                        array.written_prefix));
  }
  std::ofstream stream(file, std::ios::binary);
  write_sized(stream, header.bytes);
  // A function's address depends on all others in its module, so none is left out.
  write_sized(stream, print_ptx(snapshot.module->ptx()));
  for (const SnapshotArray& array : snapshot.arrays) write_sized(stream, array.bytes);
  if (!stream.flush())
    throw Error("cannot write to '{}'; check that its disk is not full", path_text(file));
}

LaunchSnapshot read_snapshot(const std::filesystem::path& file, const ModuleOfPtx& module_of) {
  std::ifstream stream(file, std::ios::binary);
  const auto header_bytes = read_sized<std::string>(stream);
  BinaryReader header(header_bytes);
  LaunchSnapshot snapshot{module_of(read_sized<std::string>(stream)), header.next<Launch>(),
                          header.next<decltype(snapshot.textures)>(), header.next<std::uint64_t>()};
  for (auto count = header.next<std::uint64_t>(); count > 0; --count) {
    snapshot.arrays.push_back({header.next<DeviceAddress>(), header.next<MemoryKind>(),
                               header.next<std::string>(), header.next<std::string>(),
                               header.next<std::uint64_t>(), header.next<std::uint64_t>(),
                               read_sized<std::vector<std::byte>>(stream)});
  }
  if (!stream)
    throw Error("the launch's memory was not saved completely; check that the disk is not full");
  return snapshot;
}

}  // namespace warpscope
