#pragma once

#include <string_view>

namespace warpscope::testing {

// Gives the bytes to every reader. Each must refuse them with one of our errors, or read something
// that it reads the same after writing it. Anything else escapes as an exception.
// Returns whether they were a scene or a deck.
bool try_readers(std::string_view bytes);

}  // namespace warpscope::testing
