#include "gfx/frame_texture.h"

#include <bit>

#include "base/error.h"
#include "base/stopwatch.h"
#include "gfx/interop_advice.h"
#include "gfx/texel.h"
#include "julia/picture.h"

namespace warpscope {
namespace {

static_assert(max_iterations < count_mask);

constexpr MessageId chosen_by_user = tr("the host copy was chosen");

}  // namespace

Message describe_path(const Transfer& transfer, const Message& device,
                      const Message& no_cuda_reason) {
  if (!no_cuda_reason.empty())
    return tr("The work runs on {}, because {}.", device, no_cuda_reason);
  if (transfer.path == DisplayPath::worker)
    return tr("{} runs your kernel in a worker process, so frames are copied through the host.",
              device);
  if (transfer.path == DisplayPath::cpu) return tr("The work runs on {}.", device);
  if (transfer.path == DisplayPath::interop)
    return tr("{} writes directly into the texture, using CUDA–OpenGL interop.", device);
  if (transfer.interop_error == chosen_by_user)
    return tr("The work runs on {}, and frames are copied through the host, because {}.", device,
              chosen_by_user);
  return tr("The work runs on {}, and frames are copied through the host, because {}. {}", device,
            transfer.interop_error, interop_advice(operating_system()));
}

std::vector<std::uint32_t> read_texels(const Frame& frame, Region region) {
  std::vector<std::uint32_t> texels = frame.read_counts(region);
  const std::vector<float> norms = frame.read_escape_norms(region);
  for (std::size_t index = 0; index < texels.size(); ++index) {
    texels[index] =
        pack_texel(texels[index], norms.empty() ? 0 : std::bit_cast<std::uint32_t>(norms[index]));
  }
  return texels;
}

Transfer FrameTexture::show(const Frame& frame, bool prefer_host_copy) {
  prepare(frame.size());
  const std::optional<int> device = frame.planes().cuda_device;
  if (device && !prefer_host_copy && !interop_failures_.contains(*device)) {
    try {
      if (!shared_ || shared_device_ != *device) {
        shared_.reset();
        shared_ = interop_->share(*device, texels_);
        shared_device_ = *device;
      }
      const Stopwatch watch;
      copy_on_device(frame);
      return {DisplayPath::interop, {}, watch.elapsed_ms()};
    } catch (const Error& error) {
      shared_.reset();
      interop_failures_[*device] = error.message();
    }
  }

  const Stopwatch watch;
  for (const Region& band : frame.bands()) texels_.upload(band, read_texels(frame, band).data());
  glFinish();
  if (!device) return {DisplayPath::cpu, {}, watch.elapsed_ms()};
  return {DisplayPath::host_copy, prefer_host_copy ? chosen_by_user : interop_failures_[*device],
          watch.elapsed_ms()};
}

void FrameTexture::show_region(const Frame& frame, Region region) {
  prepare(region.size);
  texels_.upload({{}, region.size}, read_texels(frame, region).data());
}

void FrameTexture::show_band(const Frame& frame, Region band) {
  prepare(frame.size());
  texels_.upload(band, read_texels(frame, band).data());
}

void FrameTexture::prepare(Int2 size) {
  if (texels_.size() != size) {
    gl::Texture resized(size, gl::r32ui);
    shared_.reset();
    texels_ = std::move(resized);
  }
  ++revision_;
}

void FrameTexture::copy_on_device(const Frame& frame) {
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

}  // namespace warpscope
