#pragma once

#include <memory>

namespace warpscope {

// An OpenGL context with no window, current on this thread for as long as it lives.
class HeadlessContext {
 public:
  // Throws an Error that says what to install.
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  class Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace warpscope
