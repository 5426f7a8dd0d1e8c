#pragma once

#include "exec/cuda/context.h"
#include "exec/devices/device.h"
#include "julia/frame.h"

namespace warpscope {

// Extra counts after the image, which show whether a kernel wrote past its end.
constexpr std::size_t spare_counts = std::size_t{1} << 16;

// The memory of one frame. It keeps its context, since a frame may outlive its backend.
class DevicePlanes {
 public:
  DevicePlanes(std::shared_ptr<const cuda::PrimaryContext> context, Int2 size);
  DevicePlanes(const DevicePlanes&) = delete;
  DevicePlanes& operator=(const DevicePlanes&) = delete;
  ~DevicePlanes() { context_->make_current_unchecked(); }

  void add_escape_norms();

  [[nodiscard]] const cuda::PrimaryContext& context() const { return *context_; }
  [[nodiscard]] Int2 size() const { return size_; }
  // Of each plane, with the spare ones.
  [[nodiscard]] std::size_t values() const { return size_.area() + spare_counts; }
  [[nodiscard]] std::size_t plane_bytes() const { return values() * sizeof(std::uint32_t); }
  [[nodiscard]] DeviceAddress counts() const { return counts_.get(); }
  [[nodiscard]] DeviceAddress escape_norms() const { return escape_norms_.value().get(); }

 private:
  [[nodiscard]] cuda::DriverHandle<CUdeviceptr> allocate_plane() const;

  std::shared_ptr<const cuda::PrimaryContext> context_;
  Int2 size_;
  cuda::DriverHandle<CUdeviceptr> counts_ = allocate_plane();
  std::optional<cuda::DriverHandle<CUdeviceptr>> escape_norms_;
};

// Frames in device memory. cuMemFree waits for running kernels, so the drawing thread must never
// be the one to free a frame: the pool keeps each until the compute thread finds it unused.
class DeviceFramePool {
 public:
  explicit DeviceFramePool(int device) : context_(std::make_shared<cuda::PrimaryContext>(device)) {}

  std::shared_ptr<DevicePlanes> acquire(Int2 size, bool smooth);

 private:
  std::shared_ptr<const cuda::PrimaryContext> context_;
  std::vector<std::shared_ptr<DevicePlanes>> planes_;
};

class DeviceFrame final : public Frame {
 public:
  DeviceFrame(std::shared_ptr<DevicePlanes> planes, bool smooth);

 protected:
  void copy_rows(void* to, const void* from, std::size_t row_bytes, std::size_t from_pitch_bytes,
                 std::size_t rows) const override;

 private:
  std::shared_ptr<DevicePlanes> owned_;
};

}  // namespace warpscope
