#include "backends/cuda/device_frames.h"

#include <algorithm>
#include <bit>

namespace warpscope {

DevicePlanes::DevicePlanes(std::shared_ptr<const cuda::PrimaryContext> context, Int2 size)
    : context_(std::move(context)), size_(size) {}

void DevicePlanes::add_escape_norms() {
  if (!escape_norms_) escape_norms_.emplace(allocate_plane());
}

cuda::DriverHandle<CUdeviceptr> DevicePlanes::allocate_plane() const {
  try {
    return context_->allocate(plane_bytes());
  } catch (const OutOfMemory& error) {
    throw OutOfMemory("{}; choose a smaller image, or close other programs on the GPU",
                      error.message());
  }
}

std::shared_ptr<DevicePlanes> DeviceFramePool::acquire(Int2 size, bool smooth) {
  const auto is_idle = [](const auto& planes) { return planes.use_count() == 1; };
  std::erase_if(planes_,
                [&](const auto& planes) { return is_idle(planes) && planes->size() != size; });
  auto found = std::ranges::find_if(planes_, is_idle);
  if (found == planes_.end())
    found = planes_.insert(found, std::make_shared<DevicePlanes>(context_, size));
  if (smooth) (*found)->add_escape_norms();
  return *found;
}

DeviceFrame::DeviceFrame(std::shared_ptr<DevicePlanes> planes, bool smooth)
    : Frame(planes->size(), {std::bit_cast<const std::uint32_t*>(planes->counts()),
                             smooth ? std::bit_cast<const float*>(planes->escape_norms()) : nullptr,
                             planes->context().ordinal()}),
      owned_(std::move(planes)) {}

void DeviceFrame::copy_rows(void* to, const void* from, std::size_t row_bytes,
                            std::size_t from_pitch_bytes, std::size_t rows) const {
  const CUDA_MEMCPY2D copy{.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                           .srcDevice = std::bit_cast<CUdeviceptr>(from),
                           .srcPitch = from_pitch_bytes,
                           .dstMemoryType = CU_MEMORYTYPE_HOST,
                           .dstHost = to,
                           .dstPitch = row_bytes,
                           .WidthInBytes = row_bytes,
                           .Height = rows};
  const cuda::Driver& driver = owned_->context().driver();
  DRIVER_CHECK(driver, cuMemcpy2DAsync, &copy, CU_STREAM_PER_THREAD);
  DRIVER_CHECK(driver, cuStreamSynchronize, CU_STREAM_PER_THREAD);
}

}  // namespace warpscope
