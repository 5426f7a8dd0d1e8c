// A real GPU as its owner may have it, with most of its memory in use.
#include <gtest/gtest.h>

#include <iostream>

#include "base/parse.h"
#include "bench/lab_bench.h"
#include "document/recording_file.h"
#include "exec/devices/cuda_device.h"
#include "exec/devices/owned.h"
#include "support/editing.h"
#include "support/fake_engine.h"
#include "support/gpu.h"
#include "support/helpers.h"

namespace warpscope::testing {
namespace {

class GpuSmallMemory : public GpuTest {
 protected:
  std::shared_ptr<const LabResult> result_of(const LabPlan& plan) {
    return lab_result(plan, {backend, backend->gpu(), &shipped_recording()});
  }

  // The worker starts first, because a large GPU's context takes far more than a small one's. It
  // gets no lab yet, so that it measures the ceilings in the memory that is left.
  void leave_free(std::uint64_t bytes) {
    backend->compile(plan_of({}).variant, backend->gpu()->capability, false, {});
    device_ = make_cuda_device(0);
    const std::uint64_t free_bytes = device_->memory_use().free_bytes;
    if (free_bytes > bytes) held_.emplace(allocate_on(*device_, free_bytes - bytes));
    ASSERT_LE(device_->memory_use().free_bytes, bytes);
  }

 private:
  std::unique_ptr<Device> device_;
  std::optional<OwnedMemory> held_;
};

// Mended if its bug can be, and otherwise empty if it is wrong on purpose.
std::optional<LabPlan> correct_plan(const LabRef& lab, std::size_t variant) {
  LabSettings settings{lab, variant};
  if (uses_slider(lab->variants[variant], "mended")) set_slider(settings, "mended", 1);
  LabPlan plan(settings);
  if (shipped_lab_recording().result_of(plan)->outcome.has_a_bug) return std::nullopt;
  return plan;
}

TEST_F(GpuSmallMemory, EveryLabIsMeasuredInOneGibibyte) {
  leave_free(1 << 30);
  for (const LabRef& lab : built_in_labs()) {
    for (std::size_t variant = 0; variant < lab->variants.size(); ++variant) {
      const std::optional<LabPlan> plan = correct_plan(lab, variant);
      if (!plan) continue;
      const auto result = result_of(*plan);
      const std::string name = fmt::format("{} {}", lab->id, plan->summary());
      EXPECT_EQ(result->source, Source::measured) << name << ": " << result->notice.english();
      EXPECT_TRUE(result->is_right() && result->timing) << name << result->verdict().english();
      const auto recorded = shipped_lab_recording().result_of(*plan);
      if (!result->timing || !recorded->timing) continue;
      std::cout << fmt::format("{}: {:.4g} ms, recorded {:.4g} ms; copy {:.0f} GB/s\n", name,
                               result->timing->median_ms, recorded->timing->median_ms,
                               result->ceilings.copy_bytes_per_second / 1e9);
    }
  }
}

TEST_F(GpuSmallMemory, ALargeLabGivesItsRecordingAndASmallOneIsStillMeasured) {
  leave_free(500 << 20);
  LabSettings settings{find_lab("vector-add"), 1};
  const auto large = result_of(LabPlan(settings));
  EXPECT_TRUE(large->is_a_fallback());
  EXPECT_CONTAINS(large->notice.english(), "this run needs 784 MiB");
  set_slider(settings, "count", 1000000);
  EXPECT_EQ(result_of(LabPlan(settings))->source, Source::measured);
}

using GpuUnguarded = GpuTest;

TEST_F(GpuUnguarded, TheEditorSaysWhy) {
  UiDriver ui(editor_scene(5), UiDriver::real_gpus);
  run_in_editor(ui, replaced(kernel_named("mine"), "store_orbit(",
                             "if (i + j == 0 && malloc(4) == nullptr) return; store_orbit("));
  EXPECT_EQ(ui.text_after("Unguarded/"),
            "The kernel ran with no check of its addresses, because it calls malloc.");
}

}  // namespace
}  // namespace warpscope::testing
