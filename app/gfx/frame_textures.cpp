#include "gfx/frame_textures.h"

#include "core/error.h"
#include "core/stopwatch.h"

namespace warpscope {

namespace {

constexpr std::string_view chosen_by_user = "the host copy was chosen";

}  // namespace

std::string describe_path(const Transfer& transfer, const std::string& device,
                          const std::string& why_not_cuda) {
  if (!why_not_cuda.empty()) return fmt::format("{} computes, because {}.", device, why_not_cuda);
  if (transfer.path == DisplayPath::cpu) return fmt::format("{} is computing.", device);
  if (transfer.path == DisplayPath::interop) {
    return fmt::format("{} writes straight into the texture: interop works here.", device);
  }
  return fmt::format(
      "{} computes, and frames pass through the host, because {}.{}", device,
      transfer.why_not_interop,
      transfer.why_not_interop == chosen_by_user
          ? ""
          : " On a laptop with two GPUs, try starting with __NV_PRIME_RENDER_OFFLOAD=1 "
            "__GLX_VENDOR_LIBRARY_NAME=nvidia.");
}

Transfer FrameTextures::show(const Frame& frame, bool prefer_host_copy) {
  prepare(frame, frame.size());
  const std::optional<int> device = frame.planes().cuda_device;
  if (device && !prefer_host_copy && !interop_failures_.contains(*device)) {
    try {
      if (!shared_ || shared_device_ != *device) {
        shared_.reset();
        shared_ = interop_->share(*device, counts_, escape_norms_);
        shared_device_ = *device;
      }
      const Stopwatch watch;
      copy_on_device(frame);
      return {DisplayPath::interop, {}, watch.elapsed_ms()};
    } catch (const Error& error) {
      shared_.reset();
      interop_failures_[*device] = error.what();
    }
  }

  const Stopwatch watch;
  if (device) {
    for (const Region& band : frame.bands()) copy_through_host(frame, band, band.origin);
  } else {
    counts_.upload({{}, frame.size()}, frame.planes().counts);
    if (has_escape_norms_) escape_norms_.upload({{}, frame.size()}, frame.planes().escape_norms);
  }
  glFinish();
  if (!device) return {DisplayPath::cpu, {}, watch.elapsed_ms()};
  return {DisplayPath::host_copy,
          prefer_host_copy ? std::string(chosen_by_user) : interop_failures_[*device],
          watch.elapsed_ms()};
}

void FrameTextures::show_region(const Frame& frame, Region region) {
  prepare(frame, region.size);
  copy_through_host(frame, region, {});
}

void FrameTextures::prepare(const Frame& frame, Int2 size) {
  if (counts_.size() != size) {
    gl::Texture counts(size, gl::r32ui);
    gl::Texture escape_norms(size, gl::r32f);
    shared_.reset();
    counts_ = std::move(counts);
    escape_norms_ = std::move(escape_norms);
  }
  has_escape_norms_ = frame.planes().escape_norms != nullptr;
  ++revision_;
}

void FrameTextures::copy_on_device(const Frame& frame) {
  shared_->map();
  try {
    shared_->copy_from(frame);
  } catch (const Error&) {
    // GL may not touch a texture that is still mapped.
    shared_->unmap();
    throw;
  }
  shared_->unmap();
}

void FrameTextures::copy_through_host(const Frame& frame, Region from, Int2 to) {
  counts_.upload({to, from.size}, frame.read_counts(from).data());
  if (has_escape_norms_) {
    escape_norms_.upload({to, from.size}, frame.read_escape_norms(from).data());
  }
}

}  // namespace warpscope
