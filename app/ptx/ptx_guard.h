// Rewrites a kernel's PTX so that it tests each address before using it. docs/own-kernels.md says
// why, and what is not caught.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.h"
#include "ptx/module.h"

namespace warpscope {

// The name of the user's file in the compiler's messages.
constexpr std::string_view user_file_name = "kernel.cu";

// The device variable that lists the GuardedBuffers. A buffer of 0 bytes ends the list.
constexpr std::string_view guard_buffers_name = "warpscope_buffers";
constexpr std::size_t max_guarded_buffers = 31;

struct GuardedBuffer {
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;
};

// The device variable that holds the first MemoryFault. The host clears it.
constexpr std::string_view guard_fault_name = "warpscope_offence";

struct MemoryFault {
  enum class Space : std::uint32_t { generic, global, shared, local, constant };
  enum class Action : std::uint32_t { read, write, update };
  enum class Reason : std::uint32_t { none, outside, misaligned };
  struct Index {
    std::uint32_t x = 0, y = 0, z = 0;
  };

  std::uint64_t address = 0;
  std::uint32_t is_claimed = 0;
  Reason reason = Reason::none;  // written last
  Space space = Space::generic;
  Action action = Action::read;
  std::uint32_t bytes = 0;
  std::uint32_t line = 0;  // in the user's file; 0 if unknown
  Index block;
  Index thread;

  // Such as "illegal memory access: line 12 writes 4 bytes outside every buffer, in block (3, 0),
  // thread (5, 1)".
  [[nodiscard]] Message message() const;
};

// A kernel's addresses cannot be tested. The message says why, such as "it calls malloc".
class CannotGuard : public InputError {
 public:
  using InputError::InputError;

  // What the user is told if the kernel runs anyway.
  [[nodiscard]] Message notice() const {
    return tr("The kernel ran with no check of its addresses, because {}.", message());
  }
};

// Returns PTX with only `kernel` and what it uses. At a bad access, a thread records it and exits.
// printf does nothing. Throws CannotGuard if a valid access might fail the test, as after malloc.
PtxModule guard_kernel(const Module& module, const std::string& kernel);

// Only the guard needs the .loc and .file lines, and they would clutter a listing.
std::string without_line_information(std::string_view ptx);

}  // namespace warpscope
