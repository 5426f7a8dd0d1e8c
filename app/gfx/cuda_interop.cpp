#include "gfx/interop.h"
// glad, which that brings, must come before any other GL header.
#include <cuda_gl_interop.h>

#include <array>
#include <list>

#include "cuda/handles.h"
#include "gfx/surface_copy.h"

namespace warpscope {
namespace {

cuda::GraphicsResource register_texture(const gl::Texture& texture) {
  cudaGraphicsResource_t resource = nullptr;
  cuda::check(cudaGraphicsGLRegisterImage(&resource, texture.name(), GL_TEXTURE_2D,
                                          cudaGraphicsRegisterFlagsSurfaceLoadStore |
                                              cudaGraphicsRegisterFlagsWriteDiscard),
              "registering the texture");
  return cuda::GraphicsResource(resource);
}

class CudaTextures final : public SharedTextures {
 public:
  // The device must be current.
  CudaTextures(int device, const gl::Texture& counts, const gl::Texture& escape_norms)
      : device_(device),
        counts_(register_texture(counts)),
        escape_norms_(register_texture(escape_norms)) {}

  void map() override {
    cuda::use_device(device_);
    std::array both{counts_.get(), escape_norms_.get()};
    cuda::check(cudaGraphicsMapResources(both.size(), both.data(), stream_.get()),
                "mapping the texture");
  }

  void copy_from(const Frame& frame) override {
    copy_plane(counts_, frame.planes().counts, frame.size());
    if (frame.planes().escape_norms != nullptr) {
      copy_plane(escape_norms_, frame.planes().escape_norms, frame.size());
    }
  }

  void unmap() override {
    std::array both{counts_.get(), escape_norms_.get()};
    cuda::check(cudaGraphicsUnmapResources(both.size(), both.data(), stream_.get()),
                "unmapping the texture");
    // The frame's memory may be used again as soon as we return.
    cuda::check(cudaStreamSynchronize(stream_.get()), "copying into the texture");
    surfaces_.clear();
  }

 private:
  void copy_plane(const cuda::GraphicsResource& texture, const void* plane, Int2 size) {
    // The array can be another one after each map.
    cudaArray_t array = nullptr;
    cuda::check(cudaGraphicsSubResourceGetMappedArray(&array, texture.get(), 0, 0),
                "finding the mapped texture");
    copy_to_surface(surfaces_.emplace_back(array).get(), plane, size, stream_.get());
  }

  int device_;
  cuda::GraphicsResource counts_;
  cuda::GraphicsResource escape_norms_;
  std::list<cuda::Surface> surfaces_;
  cuda::Stream stream_ = cuda::make_stream();
};

class CudaInterop final : public Interop {
 public:
  std::optional<int> device_of_context() override {
    unsigned count = 0;
    int device = 0;
    const cudaError_t status = cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll);
    // Failing only means that another maker's GPU, or none, draws the window.
    static_cast<void>(cudaGetLastError());
    return status == cudaSuccess && count > 0 ? std::optional(device) : std::nullopt;
  }

  std::unique_ptr<SharedTextures> share(int device, const gl::Texture& counts,
                                        const gl::Texture& escape_norms) override {
    cuda::use_device(device);
    return std::make_unique<CudaTextures>(device, counts, escape_norms);
  }
};

}  // namespace

std::unique_ptr<Interop> make_interop() { return std::make_unique<CudaInterop>(); }

}  // namespace warpscope
