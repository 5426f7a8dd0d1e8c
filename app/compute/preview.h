// The work behind one change of the scene: the picture, then its statistics, then its timing.
#pragma once

#include <memory>
#include <string>

#include "compute/backend.h"
#include "compute/compute_thread.h"
#include "core/frame_statistics.h"

namespace warpscope {

struct PreviewRequest {
  std::shared_ptr<Backend> backend;
  Scene scene;
  LaunchPlan plan;
};

struct Result {
  PreviewRequest request;
  Rendering rendering;
  bool is_draft = false;  // a coarse frame, smaller than the picture
};

// Called on the drawing thread.
class PreviewListener {
 public:
  virtual ~PreviewListener() = default;
  virtual void on_result(const Result& result) = 0;
  virtual void on_statistics(const Result& result, const FrameStatistics& statistics) = 0;
  virtual void on_sample(const Result& result, const Sample& sample) = 0;
  // `device_is_lost` is false when a smaller request could still work.
  virtual void on_failure(const PreviewRequest& request, const std::string& message,
                          bool device_is_lost) = 0;
};

// Used by the compute thread alone.
class Previewer {
 public:
  explicit Previewer(PreviewListener& listener) : listener_(listener) {}

  void run(const PreviewRequest& request, ComputeThread::Link& link);

 private:
  Result render(const PreviewRequest& request, ComputeThread::Link& link);
  bool show_drafts(const PreviewRequest& request, ComputeThread::Link& link);
  void count(const Result& result, ComputeThread::Link& link);
  void sample(const Result& result, ComputeThread::Link& link);

  PreviewListener& listener_;
  Result last_;
  bool last_is_timed_ = false;
};

}  // namespace warpscope
