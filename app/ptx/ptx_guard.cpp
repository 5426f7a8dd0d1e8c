#include "ptx/ptx_guard.h"

#include <fmt/format.h>

#include <array>

#include "base/error.h"
#include "base/parse.h"
#include "ptx/guard/rewriter.h"
#include "ptx/linker.h"

namespace warpscope {
namespace {

using Space = MemoryFault::Space;
using Reason = MemoryFault::Reason;

std::string index_text(MemoryFault::Index index) {
  return index.z == 0 ? fmt::format("({}, {})", index.x, index.y)
                      : fmt::format("({}, {}, {})", index.x, index.y, index.z);
}

Message describe_address(const MemoryFault& fault) {
  if (fault.reason == Reason::misaligned)
    return tr("at an address that is not a multiple of {}", fault.bytes);
  if (fault.space == Space::shared) return tr("outside every shared array");
  if (fault.space == Space::local) return tr("outside the thread's local arrays");
  if (fault.space == Space::constant) return tr("outside every constant array");
  // No buffer lies this low, but an index from a null pointer does.
  constexpr std::uint64_t near_null = std::uint64_t{1} << 30;
  return fault.address < near_null ? tr("through a null pointer") : tr("outside every buffer");
}

}  // namespace

Message MemoryFault::message() const {
  MessageId verb = action == Action::read ? tr("reads") : tr("writes");
  if (action == Action::update) verb = tr("atomically updates");
  return tr("illegal memory access: {} {} {} {}, in block {}, thread {}",
            line == 0 ? tr("the kernel") : tr("line {}", line), verb,
            tr_n("{} byte", "{} bytes", bytes), describe_address(*this), index_text(block),
            index_text(thread));
}

PtxModule guard_kernel(const Module& module, const std::string& kernel) {
  if (module.ptx().find_function(kernel) == nullptr) throw CannotGuard("its PTX is missing");
  try {
    // Another kernel's shared memory or its call of malloc must not affect this kernel.
    return with_address_tests(module.with_ptx(reachable_from(module.ptx(), std::span(&kernel, 1))));
  } catch (const InputError& error) {
    throw CannotGuard(error.message());
  }
}

std::string without_line_information(std::string_view ptx) {
  std::string kept;
  // The files' and the functions' names come last.
  for (const std::string_view line : split(ptx.substr(0, ptx.find("\n\t.file\t")), '\n')) {
    if (!line.starts_with("\t.loc\t")) kept.append(line).append("\n");
  }
  return ptx.empty() ? "" : kept;
}

}  // namespace warpscope
