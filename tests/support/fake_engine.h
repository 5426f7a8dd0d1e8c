// A worker with a fake GPU. It really compiles a user's kernel, and then does what its name says:
// `crashes`, `hangs`, `babbles`, `is_off_by_one`, or else gives the right counts.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>
#include "support/changed_variable.h"

namespace warpscope::testing {

int run_fake_engine();

// Workers that start while this object exists use the fake GPU.
class FakeEngines {
 public:
  static constexpr const char* variable = "WARPSCOPE_FAKE_ENGINE";

 private:
  ChangedVariable changed_{variable, "1"};
};

// The source of the `simple` kernel under another name.
std::string kernel_named(const std::string& name);

// Empty if there is a compiler.
std::string no_compiler_reason();

// The living descendants of this process, the oldest first.
std::vector<int> descendants();

#define SKIP_WITHOUT_COMPILER() \
  if (const std::string why = no_compiler_reason(); !why.empty()) GTEST_SKIP() << why

}  // namespace warpscope::testing
