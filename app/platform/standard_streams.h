// This process's standard streams, and what else a worker needs from the system that it runs on.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "platform/pipes.h"

namespace warpscope {

// Takes over standard input and output. Whatever else is printed from then on goes to standard
// error, so that it cannot mix with the messages.
std::unique_ptr<Pipes> take_standard_streams();

// Returns false if the system refuses.
bool redirect_standard_output(std::FILE* target);

// Collects what this process prints to standard output from now on, as a kernel's printf does.
class CapturedOutput {
 public:
  CapturedOutput();

  // Returns the first 4000 bytes that were printed since the last call.
  std::string take();

 private:
  bool is_capturing_ = false;
};

bool are_errors_on_terminal();

std::string host_name();

}  // namespace warpscope
