// How the simulator tells what happens in a launch. It knows nothing of what observers do with it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "sim/access_shape.h"
#include "sim/address_space.h"

namespace warpscope {

// An index into LoadedModule::instructions().
using InstructionId = std::uint32_t;

// Some lanes of one warp, at one instruction.
struct WarpAt {
  int warp = 0;  // in its block
  LaneMask lanes = 0;
  InstructionId instruction = 0;
  // The calls that led here, outermost first. Valid only during the event.
  std::span<const InstructionId> calls;
};

enum class AccessKind : std::uint8_t { read, write, atomic };
// Plain accesses are `weak`. An atomic with no stated order is `relaxed`.
enum class MemoryOrder : std::uint8_t { weak, is_volatile, relaxed, acquire, release, acq_rel };
enum class MemoryScope : std::uint8_t { block, gpu, system };

// Valid accesses to one allocation. An instruction whose lanes use several makes one for each.
struct MemoryAccess {
  WarpAt at;
  const Allocation* allocation = nullptr;
  const Lanes<std::uint32_t>* offsets = nullptr;  // into the allocation; other lanes' are arbitrary
  std::uint32_t bytes = 0;                        // for each lane; the offsets are aligned to it
  AccessKind kind = AccessKind::read;
  MemoryOrder order = MemoryOrder::weak;
  MemoryScope scope = MemoryScope::gpu;
  bool continues_request = false;  // for each allocation but the first of one instruction
  bool is_texture = false;         // through a texture or surface object
  // For global and shared memory: the allocation's bytes, as they are before the access.
  const std::byte* memory = nullptr;
  // For a plain write: the bytes that it will store, lane after lane.
  const std::byte* values = nullptr;
  const AccessShape* shape = nullptr;  // of the offsets
  bool may_be_split = false;           // if not, no other access belongs to the same request

  [[nodiscard]] std::uint32_t first_offset() const { return (*offsets)[shape->first_lane]; }
};

enum class FaultKind : std::uint8_t {
  // The faulting threads exit, the others go on, and the launch fails.
  bad_address,
  misaligned,
  write_to_constant,
  bad_free,
  bad_call,  // through a pointer that is no function
  bad_texture,
  stack_overflow,
  trap,
  failed_assertion,
  // The launch ends at once.
  deadlock,           // every thread waits, or spins on memory that nobody will change
  instruction_limit,  // the launch used up its budget
  // The launch goes on.
  lane_not_in_mask,  // a lane calls a _sync function with a mask that leaves it out
  missing_lanes,     // a mask names `other_lanes`, which went elsewhere
  skipped_barrier,   // `at.lanes` wait at a block's barrier that other threads went past
};

struct Fault {
  FaultKind kind = FaultKind::bad_address;
  WarpAt at;
  LaneMask other_lanes = 0;
  // For a bad access, the lanes' generic addresses and what they were probably computed from.
  const Lanes<DeviceAddress>* addresses = nullptr;
  const Allocation* nearest = nullptr;  // the same for all the lanes; null if nothing is near
  StateSpace space = StateSpace::generic;
  AccessKind access = AccessKind::read;
  std::uint32_t bytes = 0;
};

// The function that a warp is in. Only code that was compiled with -G keeps all of its registers.
class WarpFrame {
 public:
  virtual ~WarpFrame() = default;
  [[nodiscard]] virtual std::optional<std::uint64_t> register_value(const std::string& name,
                                                                    int lane) const = 0;
  // The bytes of one of the function's local variables. Empty if it has none of this name.
  [[nodiscard]] virtual std::span<const std::byte> local_bytes(const std::string& name,
                                                               int lane) const = 0;
};

// Follows one block at a time, on one thread at a time. Events come before their effects.
class BlockObserver {
 public:
  virtual ~BlockObserver() = default;

  // The number counts through the grid with x changing fastest.
  virtual void begin_block(std::uint64_t /*number*/) {}
  // May come just before end_block: the block with the next number will begin here at once.
  virtual void expect_next_block() {}
  virtual void end_block() {}
  // Asked after begin_block. If it is true, only end_block and on_fault come for this block.
  [[nodiscard]] virtual bool ignores_block() const { return false; }
  // The lanes run `count` instructions in a row, from `first.instruction` on.
  virtual void on_instructions(const WarpAt& /*first*/, std::uint32_t /*count*/) {}
  // The lanes are about to run one instruction, or to skip it because of its guard.
  virtual void on_step(const WarpAt& /*at*/, const WarpFrame& /*frame*/) {}
  // `at.lanes` reached a conditional branch, and `taken` take it.
  virtual void on_branch(const WarpAt& /*at*/, LaneMask /*taken*/) {}
  // Global, constant, shared and local memory. Parameters are not reported.
  virtual void on_access(const MemoryAccess& /*access*/) {}
  // Asked about an access before it is reported. True means that, of the block's accesses that
  // differ from it only in their warp, values and place in the array, a count is enough.
  [[nodiscard]] virtual bool needs_only_count(const MemoryAccess& /*access*/) { return false; }
  // If all observers say so, this may take the place of those events, at any time before end_block.
  // The example has their first offset modulo `counted_alignment`, and no values.
  virtual void on_counted_accesses(const MemoryAccess& /*example*/, std::uint64_t /*count*/) {}
  // A block's barrier opens. A named barrier may hold only some of the block's threads.
  virtual void on_barrier(std::span<const WarpAt> /*arrivals*/, bool /*is_whole_block*/) {}
  // The lanes met at __syncwarp, which orders memory, or at a shuffle or vote, which does not.
  virtual void on_warp_sync(const WarpAt& /*at*/, bool /*orders_memory*/) {}
  virtual void on_fence(const WarpAt& /*at*/, MemoryScope /*scope*/) {}
  virtual void on_fault(const Fault& /*fault*/) {}
};

// The events that an Observer wants, so that the executor does not pay for the others.
struct ObservedEvents {
  bool instructions = false;
  bool branches = false;
  bool accesses = false;
  bool synchronisation = false;  // barriers, warp syncs and fences
  bool steps = false;            // these make a launch several times slower
};

// Follows one launch. Blocks are handed out in the order of their numbers, and several run at once.
class Observer {
 public:
  virtual ~Observer() = default;

  [[nodiscard]] virtual ObservedEvents events() const = 0;
  // The executor uses each one for many blocks, and destroys it before the launch returns. Calls of
  // this and of the destructors never overlap, so they can merge results without a lock.
  virtual std::unique_ptr<BlockObserver> observe_blocks() = 0;
};

}  // namespace warpscope
