#include "compute/preview.h"

#include "compute/insight.h"
#include "compute/measure.h"
#include "core/schedule_model.h"
#include "core/stopwatch.h"

namespace warpscope {
namespace {

constexpr double smooth_frame_ms = 40;

// Quick work finishes, so that dragging shows frames. Slow work gives way to a newer preview.
StopCheck stop_when_stale(const ComputeThread::Link& link, double grace_ms) {
  return [&link, grace_ms, running = Stopwatch()] {
    return link.is_closing() || (running.elapsed_ms() >= grace_ms && link.has_newer_preview());
  };
}

// The CPU's frame depends on the launch only through the pixels that it covers.
bool gives_same_frame(const PreviewRequest& first, const PreviewRequest& second) {
  if (first.backend != second.backend || first.scene.look.smooth != second.scene.look.smooth) {
    return false;
  }
  if (first.backend->gpu() != nullptr) {
    return first.plan == second.plan &&
           first.scene.target.host_copy == second.scene.target.host_copy;
  }
  return first.plan.picture == second.plan.picture && first.plan.covered() == second.plan.covered();
}

LaunchPlan coarser(const LaunchPlan& plan, int factor) {
  LaunchPlan draft = plan;
  draft.variant = {&find_kernel("simple"), plan.picture.precision};
  const Int2 covered = plan.covered();
  draft.picture.size = divide_up(plan.picture.size, {factor, factor});
  draft.block = {1, 1};
  draft.grid = divide_up(covered, {factor, factor});
  return draft;
}

}  // namespace

bool needs_timeline(const Look& look) {
  return look.view == View::timeline || look.overlay == Overlay::sm;
}

void Previewer::run(const PreviewRequest& request, ComputeThread::Link& link) {
  const auto fail = [&](std::string message, bool device_is_lost) {
    last_ = {};
    link.deliver([this, request, message = std::move(message), device_is_lost] {
      listener_.on_failure(request, message, device_is_lost);
    });
  };
  try {
    Result result = render(request, link);
    result.overlay_map = count_overlay(request.scene.look.overlay, *result.rendering.frame,
                                       request.plan, stop_when_stale(link, 10 * smooth_frame_ms));
    link.deliver([this, result] { listener_.on_result(result); });
    // Showing the frame and timing the kernel would slow each other down.
    link.await_drawing();
    count(result, link);
    if (request.needs_model) model(result, link);
    if (needs_timeline(request.scene.look)) trace(result, link);
    sample(result, link);
  } catch (const InputError& error) {
    fail(error.what(), false);
  } catch (const OutOfMemory& error) {
    fail(error.what(), false);
  } catch (const std::bad_alloc&) {
    fail("there is not enough memory for this image; choose a smaller size", false);
  } catch (const std::runtime_error& error) {
    fail(error.what(), true);
  }
}

Result Previewer::render(const PreviewRequest& request, ComputeThread::Link& link) {
  if (last_.rendering.frame && gives_same_frame(request, last_.request)) {
    return {request, last_.rendering};
  }
  last_ = {};
  last_is_timed_ = false;
  const bool has_draft = request.backend->gpu() == nullptr && show_drafts(request, link);
  const StopCheck should_stop = stop_when_stale(link, has_draft ? 0 : 10 * smooth_frame_ms);
  last_ = {request, request.backend->render(request.plan, request.scene.look.smooth, should_stop)};
  return last_;
}

// From coarse to fine, for as long as the next frame would keep the user waiting.
bool Previewer::show_drafts(const PreviewRequest& request, ComputeThread::Link& link) {
  bool has_shown = false;
  int factor = 16;
  while (factor > 1 && request.plan.picture.size.x >= 16 * factor) {
    const Result draft{
        request,
        request.backend->render(coarser(request.plan, factor), request.scene.look.smooth,
                                stop_when_stale(link, has_shown ? 0 : 200)),
        true};
    const auto expected_ms = [&](int finer) {
      return draft.rendering.kernel.milliseconds * factor * factor / (finer * finer);
    };
    int finer = factor / 2;
    if (expected_ms(finer) > smooth_frame_ms) {
      link.deliver([this, draft] { listener_.on_result(draft); });
      has_shown = true;
    }
    while (finer > 1 && expected_ms(finer / 2) <= smooth_frame_ms) finer /= 2;
    factor = finer;
  }
  return has_shown;
}

void Previewer::count(const Result& result, ComputeThread::Link& link) {
  const FrameStatistics statistics = count_frame(*result.rendering.frame, result.request.plan,
                                                 stop_when_stale(link, smooth_frame_ms));
  link.deliver([this, result, statistics] { listener_.on_statistics(result, statistics); });
}

void Previewer::trace(const Result& result, ComputeThread::Link& link) {
  const PreviewRequest& request = result.request;
  std::shared_ptr<const Timeline> timeline;
  std::string obstacle;
  try {
    timeline = make_timeline(request, *result.rendering.frame, request.plan,
                             stop_when_stale(link, smooth_frame_ms));
  } catch (const InputError& error) {
    obstacle = error.what();
  }
  link.deliver(
      [this, result, timeline, obstacle] { listener_.on_timeline(result, timeline, obstacle); });
}

void Previewer::model(const Result& result, ComputeThread::Link& link) {
  const double milliseconds =
      model_time_ms(*result.rendering.frame, result.request.plan, *result.request.target,
                    stop_when_stale(link, smooth_frame_ms));
  link.deliver([this, result, milliseconds] { listener_.on_modelled(result, milliseconds); });
}

void Previewer::sample(const Result& result, ComputeThread::Link& link) {
  if (last_is_timed_) return;
  // A quick kernel gets one sample even in mid-drag, which keeps the plot rolling.
  const bool is_quick = result.rendering.kernel.milliseconds < 2;
  const StopCheck should_stop = stop_when_stale(link, 0);
  if (!is_quick) throw_if_stopped(should_stop);
  const SamplingRule rule{.least_samples = 40, .most_samples = 60, .budget_ms = 700};
  measure(*result.request.backend, result.request.plan, rule, should_stop,
          [&](const Sample& taken) {
            link.deliver([this, result, taken] { listener_.on_sample(result, taken); });
          });
  last_is_timed_ = true;
}

}  // namespace warpscope
