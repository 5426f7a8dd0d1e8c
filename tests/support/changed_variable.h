#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "platform/environment.h"
#include "support/system.h"

namespace warpscope::testing {

// Sets a variable for the processes that a test starts.
class ChangedVariable {
 public:
  ChangedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* const earlier = std::getenv(name)) earlier_ = earlier;
    set_environment_path(name, value);
  }
  ChangedVariable(const ChangedVariable&) = delete;
  ChangedVariable& operator=(const ChangedVariable&) = delete;
  ~ChangedVariable() { earlier_ ? set_environment_path(name_, *earlier_) : remove_variable(name_); }

 private:
  const char* name_;
  std::optional<std::string> earlier_;
};

}  // namespace warpscope::testing
