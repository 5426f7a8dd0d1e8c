#include "gfx/interop.h"
// That header includes glad, which must come before any other GL header.
#include <cudaGL.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/assets.h"
#include "exec/cuda/context.h"

namespace warpscope {

// cmake/fat_binary.cmake defines it.
std::span<const Asset> interop_fat_binaries();

namespace {

// The kernel of surface_copy.cu on one GPU. It outlives textures, which change with each resize.
class SurfaceCopier {
 public:
  explicit SurfaceCopier(int device) : context_(device) {}
  SurfaceCopier(const SurfaceCopier&) = delete;
  SurfaceCopier& operator=(const SurfaceCopier&) = delete;
  ~SurfaceCopier() { context_.make_current_unchecked(); }

  [[nodiscard]] const cuda::PrimaryContext& context() const { return context_; }
  [[nodiscard]] CUstream stream() const { return stream_.get(); }

  void queue(CUsurfObject surface, const Frame& frame) const {
    constexpr Int2 block{32, 8};
    Int2 size = frame.size();
    FramePlanes planes = frame.planes();
    const Int2 grid = divide_up(size, block);
    std::array<void*, 5> arguments{&surface, static_cast<void*>(&planes.counts),
                                   static_cast<void*>(&planes.escape_norms), &size.x, &size.y};
    DRIVER_CHECK(driver_, cuLaunchKernel, kernel_, grid.x, grid.y, 1, block.x, block.y, 1, 0,
                 stream(), arguments.data(), nullptr);
  }

 private:
  static const void* machine_code() {
    const std::span<const Asset> files = interop_fat_binaries();
    return std::ranges::find(files, "surface_copy.fatbin", &Asset::name)->bytes.data();
  }

  cuda::PrimaryContext context_;
  const cuda::Driver& driver_ = context_.driver();
  cuda::DriverHandle<CUmodule> module_ = context_.load(machine_code());
  CUfunction kernel_ = context_.function_of(module_.get(), "write_surface");
  cuda::DriverHandle<CUstream> stream_ = context_.make_stream(CU_STREAM_NON_BLOCKING);
};

cuda::DriverHandle<CUgraphicsResource> register_texture(const cuda::Driver& driver,
                                                        const gl::Texture& texture) {
  CUgraphicsResource resource = nullptr;
  DRIVER_CHECK(driver, cuGraphicsGLRegisterImage, &resource, texture.name(), GL_TEXTURE_2D,
               CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST | CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD);
  return DRIVER_OWN(driver, resource, cuGraphicsUnregisterResource);
}

class CudaTexture final : public SharedTexture {
 public:
  CudaTexture(std::shared_ptr<const SurfaceCopier> copier, const gl::Texture& texture)
      : copier_(std::move(copier)), resource_(register_texture(driver_, texture)) {}
  CudaTexture(const CudaTexture&) = delete;
  CudaTexture& operator=(const CudaTexture&) = delete;
  ~CudaTexture() override { copier_->context().make_current_unchecked(); }

  void map() override {
    CUgraphicsResource resource = resource_.get();
    DRIVER_CHECK(copier_->context().driver(), cuGraphicsMapResources, 1, &resource,
                 copier_->stream());
  }

  void copy_from(const Frame& frame) override {
    // The array can change after each map.
    CUDA_RESOURCE_DESC array{.resType = CU_RESOURCE_TYPE_ARRAY};
    DRIVER_CHECK(driver_, cuGraphicsSubResourceGetMappedArray, &array.res.array.hArray,
                 resource_.get(), 0, 0);
    CUsurfObject surface = 0;
    DRIVER_CHECK(driver_, cuSurfObjectCreate, &surface, &array);
    surface_.emplace(DRIVER_OWN(driver_, surface, cuSurfObjectDestroy));
    copier_->queue(surface, frame);
  }

  void unmap() override {
    CUgraphicsResource resource = resource_.get();
    DRIVER_CHECK(driver_, cuGraphicsUnmapResources, 1, &resource, copier_->stream());
    // The frame's memory may be used again as soon as we return.
    DRIVER_CHECK(driver_, cuStreamSynchronize, copier_->stream());
    surface_.reset();
  }

 private:
  std::shared_ptr<const SurfaceCopier> copier_;
  const cuda::Driver& driver_ = copier_->context().driver();
  cuda::DriverHandle<CUgraphicsResource> resource_;
  std::optional<cuda::DriverHandle<CUsurfObject>> surface_;
};

class CudaInterop final : public Interop {
 public:
  std::optional<int> device_of_context() override {
    try {
      const cuda::Driver driver;
      unsigned count = 0;
      CUdevice device = 0;
      DRIVER_CHECK(driver, cuGLGetDevices, &count, &device, 1, CU_GL_DEVICE_LIST_ALL);
      return count > 0 ? std::optional(device) : std::nullopt;
    } catch (const Error&) {
      return std::nullopt;  // another maker's GPU, or none, draws the window
    }
  }

  std::unique_ptr<SharedTexture> share(int device, const gl::Texture& texture) override {
    std::shared_ptr<const SurfaceCopier>& copier = copiers_[device];
    if (!copier) copier = std::make_shared<SurfaceCopier>(device);
    return std::make_unique<CudaTexture>(copier, texture);
  }

 private:
  std::map<int, std::shared_ptr<const SurfaceCopier>> copiers_;
};

}  // namespace

std::unique_ptr<Interop> make_interop() { return std::make_unique<CudaInterop>(); }

}  // namespace warpscope
