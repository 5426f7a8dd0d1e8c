// What Warpscope promises of a real GPU's speed and memory.
#include <gtest/gtest.h>

#include <iostream>

#include "base/stopwatch.h"
#include "bench/measure.h"
#include "exec/devices/cuda_device.h"
#include "gfx/frame_texture.h"
#include "gfx/headless_context.h"
#include "scene/presets.h"
#include "support/gpu.h"
#include "support/helpers.h"

namespace warpscope::testing {
namespace {

class GpuSpeed : public GpuTest {
 protected:
  double best_time(Scene scene, const std::string& kernel) {
    scene.launch.kernel = kernel;
    double best = 1e9;
    for (const Int2 block :
         {Int2{8, 8}, Int2{8, 16}, Int2{8, 32}, Int2{4, 32}, Int2{16, 16}, Int2{32, 8}}) {
      for (const int unroll : {8, 16, 32}) {
        scene.launch.block = block;
        scene.launch.unroll = unroll;
        best = std::min(best, measure(*backend, plan_of(scene), {.max_samples = 21}).median_ms);
      }
    }
    return best;
  }
};

TEST_F(GpuSpeed, UnrolledBeatsSimpleOnEachBenchmarkScene) {
  for (const char* name : {"classic", "rabbit", "spirals"}) {
    const Scene scene = find_preset(name).applied_to({});
    const double simple = best_time(scene, "simple");
    const double unrolled = best_time(scene, "unrolled");
    std::cout << fmt::format("{}: simple {:.3f} ms, unrolled {:.3f} ms\n", name, simple, unrolled);
    EXPECT_GE(simple / unrolled, 1.7) << name;
  }
}

TEST_F(GpuSpeed, TheLadderGainsFortyTimes) {
  for (const char* name : {"classic", "rabbit", "spirals"}) {
    Scene scene = find_preset(name).applied_to({});
    const double fastest = best_time(scene, "fastest");
    scene.launch.kernel = "block-per-pixel";
    EXPECT_GE(measure(*backend, plan_of(scene)).median_ms / fastest, 40) << name;
  }
}

TEST_F(GpuSpeed, A4KFrameReachesTheTextureSoonAfterItsKernel) {
  const HeadlessContext context;
  FrameTexture texture(make_interop());
  const LaunchPlan plan = plan_of(find_preset("classic").applied_to({}));
  const gl::RenderTarget target({64, 64});
  const auto overhead_ms = [&](bool host_copy) {
    std::vector<Sample> overheads;
    for (int frame = 0; frame < 41; ++frame) {
      // As in the window, GL had the GPU last, so the launch must first win it back.
      target.bind();
      glClear(GL_COLOR_BUFFER_BIT);
      glFinish();
      const Stopwatch watch;
      const Rendering rendering = backend->render(plan, true, {});
      // This returns once the last texel is written.
      texture.show(*rendering.frame, host_copy);
      overheads.push_back({watch.elapsed_ms() - rendering.kernel.milliseconds});
    }
    return summarise(overheads, {}).median_ms;
  };
  const double interop = overhead_ms(false);
  std::cout << fmt::format("beyond the kernel: interop {:.3f} ms, host copy {:.1f} ms\n", interop,
                           overhead_ms(true));
  EXPECT_LE(interop, 0.6);
}

TEST_F(GpuSpeed, AThousandResizesLeakNothing) {
  const HeadlessContext context;
  FrameTexture texture(make_interop());
  const auto resize = [&](int times) {
    // Each round ends at the same size, so that the same memory is in use.
    for (int left = times - 1; left >= 0; --left) {
      const Scene scene{{.size = {1 + left * 37 % 1900, 1 + left * 53 % 1000}, .iterations = 20}};
      const Transfer transfer =
          texture.show(*backend->render(plan_of(scene), true, {}).frame, false);
      ASSERT_EQ(transfer.path, DisplayPath::interop);
    }
    glFinish();
  };
  const std::unique_ptr<Device> device = make_cuda_device(0);
  const auto free_gpu_bytes = [&] {
    return static_cast<std::int64_t>(device->memory_use().free_bytes);
  };
  resize(200);
  const std::int64_t gpu_before = free_gpu_bytes();
  const std::int64_t host_before = resident_bytes().value_or(0);
  resize(1000);
  const std::int64_t gpu_growth = gpu_before - free_gpu_bytes();
  const std::int64_t host_growth = resident_bytes().value_or(0) - host_before;
  std::cout << fmt::format("growth: GPU {} bytes, host {} bytes\n", gpu_growth, host_growth);
  // Leaking even the smallest plane of each frame would cost gigabytes.
  EXPECT_LE(gpu_growth, 8 << 20);
  EXPECT_LE(host_growth, 8 << 20);
}

}  // namespace
}  // namespace warpscope::testing
