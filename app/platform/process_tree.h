// The memory that processes use, and the processes that a process has started.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "base/message.h"

namespace warpscope {

int own_process_id();
std::int64_t own_resident_bytes();

// These serve nvcc, which runs only on Linux. Elsewhere they find no process.
std::int64_t max_resident_bytes_of_own_descendants();
void kill_own_descendants();

struct ProcessEnding {
  std::optional<int> exit_code;  // empty if it crashed or a signal ended it
  Message description;
};

// A child that has just started, and the processes that it starts. macOS does not list those. On
// Windows, they all end when this object does.
class ProcessTree {
 public:
  explicit ProcessTree(int child_id);
  ~ProcessTree();

  [[nodiscard]] std::int64_t resident_bytes() const;
  // The child may be killed too.
  void kill_descendants() const;
  // Leaves the child to be collected by whoever started it.
  [[nodiscard]] ProcessEnding wait_for_child() const;

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

}  // namespace warpscope
