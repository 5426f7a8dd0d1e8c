// The steps by which CUDA writes into a GL texture. Any of them may throw an Error.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/frame.h"
#include "gfx/gl_objects.h"

namespace warpscope {

// Textures that are registered with one CUDA device, for as long as this lives.
class SharedTextures {
 public:
  virtual ~SharedTextures() = default;
  virtual void map() = 0;
  virtual void copy_from(const Frame& frame) = 0;
  virtual void unmap() = 0;
};

class Interop {
 public:
  virtual ~Interop() = default;
  // The CUDA device that drives the current GL context, if there is one.
  virtual std::optional<int> device_of_context() = 0;
  virtual std::unique_ptr<SharedTextures> share(int device, const gl::Texture& counts,
                                                const gl::Texture& escape_norms) = 0;
};

std::unique_ptr<Interop> make_interop();

}  // namespace warpscope
