#include "ui/session.h"

#include "core/model_accuracy.h"
#include "core/output_file.h"
#include "core/schedule_model.h"

namespace warpscope {
namespace {

CudaAccess preferring_the_display_gpu(CudaAccess access, Interop& interop) {
  access.prefer = [&interop] { return interop.device_of_context(); };
  return access;
}

// The CPU's vector kernel has no blocks to set: only the pixels that it covers change its time.
Scene as_timed(const Scene& scene, const LaunchPlan& plan, const Backend& backend) {
  if (backend.gpu() != nullptr || plan.covered() != plan.picture.size) return scene;
  return {scene.picture};
}

}  // namespace

Session::Session(Scene first_scene, const SessionOptions& options)
    : scene(std::move(first_scene)),
      texture_(options.interop()),
      machine_(CpuMethod::vectors, preferring_the_display_gpu(options.cuda, texture_.interop()),
               options.wake),
      thread_(options.wake) {
  follow_scene();
  if (bench_setup().source != TimeSource::measured && !recording().stale_kernels.empty()) {
    notices.post(recording().describe_staleness(), Notice::Kind::warning);
  }
}

void Session::collect() {
  keep_scene_valid();
  thread_.collect();
  if (!awaits_drawing_time_) thread_.acknowledge();
  follow_scene();
}

void Session::follow_scene() {
  keep_scene_valid();
  const bool was_starting = selection_.pending;
  selection_ = machine_.select(scene.target, Machine::Wait::no);
  // The times of the CPU that stood in would flatten the GPU's in the plot.
  if (was_starting && selection_.cuda_device) timing_log_ = {};
  const bool is_of_recording =
      scene.target.source == TimeSource::recorded && scene.target.gpu.empty();
  target_gpu_ = is_of_recording ? &machine_.recording(scene.target).gpu
                                : &machine_.target_gpu(scene.target, Machine::Wait::no);
  const Wanted wanted{
      scene.picture,
      scene.launch,
      scene.look.smooth,
      scene.target.host_copy,
      scene.look.overlay,
      needs_timeline(scene.look),
      {selection_.backend, target_gpu_, &machine_.recording(scene.target), choose_source()}};
  if (wanted == wanted_) return;
  wanted_ = wanted;
  request_preview();
}

void Session::keep_scene_valid() {
  try {
    validate(scene);
    machine_.recording(scene.target);
    valid_scene_ = scene;
  } catch (const InputError& error) {
    scene = valid_scene_;
    notices.post(error.what(), Notice::Kind::warning);
  }
}

TimeSource Session::choose_source() const {
  if (scene.target.source != TimeSource::automatic) return scene.target.source;
  return target_gpu_->source == Source::measured ? TimeSource::measured : TimeSource::automatic;
}

void Session::show_gpu_times() {
  scene.target.source = TimeSource::automatic;
  if (target_gpu_->source != Source::measured) return;
  if (scene.target.backend == BackendChoice::cpu) {
    scene.target.backend = BackendChoice::automatic;
  } else if (!selection_.cuda_device) {
    scene.target.source = TimeSource::modelled;  // the local GPU is there, but has failed
  }
}

void Session::open_recording(const std::filesystem::path& path) {
  try {
    const Recording& opened = machine_.open_recording(path_text(path));
    scene.target.recording = path_text(path);
    scene.target.source = TimeSource::automatic;
    scene = opened.nearest_scene(scene);
    if (!opened.stale_kernels.empty()) throw InputError("{}", opened.describe_staleness());
    notices.post(fmt::format("Opened {} times recorded on {} on {}", opened.times.size(),
                             opened.gpu.name, opened.date));
  } catch (const InputError& error) {
    notices.post(error.what(), Notice::Kind::warning);
  }
}

void Session::request_preview() {
  requested_at_ = {};
  problem_.clear();
  timing_obstacle_.clear();
  estimate_.reset();
  PreviewRequest request{wanted_.setup, scene};
  try {
    request.plan = plan_launch(scene, *target_gpu_);
    request.needs_model = start_estimate(request.plan);
  } catch (const InputError& error) {
    problem_ = error.what();
    if (result_) return;
    // A first launch that is impossible has no earlier picture to keep, so one is made.
    request.scene.launch = {};
    request.plan = draft_launch(request.scene, *target_gpu_);
  }
  thread_.preview([this, request](ComputeThread::Link& link) { previewer_.run(request, link); });
}

bool Session::start_estimate(const LaunchPlan& plan) {
  const TimeSource source = wanted_.setup.source;
  if (source == TimeSource::measured) return false;
  const Timing* recorded = recording().time_of(plan, *target_gpu_);
  if (recorded != nullptr && source != TimeSource::modelled) {
    estimate_ = *recorded;
    estimate_log_.add(scene, *recorded);
    return false;
  }
  timing_obstacle_ =
      source == TimeSource::recorded ? "this launch was not recorded" : obstacle_to_model(plan);
  return timing_obstacle_.empty();
}

void Session::on_modelled(const Result& result, double milliseconds) {
  if (!is_wanted(result.request) || wanted_.setup != result.request) return;
  estimate_ = modelled_timing(milliseconds, target_gpu_->name);
  estimate_log_.add(scene, *estimate_);
}

std::optional<Timing> Session::timing() const {
  return wanted_.setup.source == TimeSource::measured ? measured_timing() : estimate_;
}

bool Session::is_wanted(const PreviewRequest& request) const {
  return request.backend == wanted_.setup.backend && request.scene.picture == scene.picture &&
         request.scene.launch == scene.launch;
}

bool Session::is_picture_current() const {
  return result_ && !result_->is_draft && is_wanted(result_->request);
}

bool Session::is_settled() const { return !selection_.pending && thread_.is_idle(); }

void Session::on_result(const Result& result) {
  const bool is_on_show = result_ && result_->rendering.frame == result.rendering.frame;
  if (!is_on_show) {
    try {
      transfer_ = texture_.show(*result.rendering.frame, scene.target.host_copy);
    } catch (const Error& error) {
      if (is_wanted(result.request)) problem_ = error.what();
      return;
    }
    if (!result.is_draft) {
      costs_[static_cast<std::size_t>(transfer_.path)] = {result.rendering.kernel.milliseconds,
                                                          transfer_.milliseconds, 0,
                                                          result.request.plan.picture};
      awaits_drawing_time_ = true;
    }
  }
  result_ = result;
}

void Session::on_statistics(const Result& result, const FrameStatistics& statistics) {
  statistics_ = {result.request.plan, statistics};
}

void Session::on_timeline(const Result& /*result*/, const std::shared_ptr<const Timeline>& timeline,
                          const std::string& obstacle) {
  timeline_ = timeline;
  timeline_obstacle_ = obstacle;
}

const Timeline* Session::timeline() const {
  return result_ && timeline_ && timeline_->plan() == result_->request.plan ? timeline_.get()
                                                                            : nullptr;
}

void Session::on_sample(const Result& result, const Sample& sample) {
  const PreviewRequest& request = result.request;
  if (request.backend != selection_.backend) return;
  timing_log_.add(as_timed(request.scene, request.plan, *request.backend),
                  request.backend->device_name(), sample);
}

void Session::on_failure(const PreviewRequest& request, const std::string& message,
                         bool device_is_lost) {
  if (device_is_lost && request.backend == selection_.backend && selection_.cuda_device) {
    machine_.give_up_on(*selection_.cuda_device, message + "; restart Warpscope to try it again");
    notices.post("The GPU failed, so the CPU takes over: " + message, Notice::Kind::warning);
  } else if (is_wanted(request)) {
    problem_ = message;
  }
}

const FrameStatistics* Session::statistics() const {
  if (!result_ || !statistics_ || statistics_->first != result_->request.plan) return nullptr;
  return &statistics_->second;
}

std::vector<std::uint32_t> Session::read_counts(Region region) const {
  if (!result_ || result_->is_draft) return {};
  try {
    return result_->rendering.frame->read_counts(region);
  } catch (const Error&) {
    // The next preview meets the same failure, and reports it.
    return {};
  }
}

std::string Session::obstacle_to(DisplayPath path) {
  if (path == DisplayPath::cpu) return {};
  const CudaSurvey* found = survey();
  if (found == nullptr) return "CUDA is starting";
  if (found->devices.empty()) return found->problem;
  if (scene.target.backend == BackendChoice::cpu) return {};
  if (!selection_.cuda_device) return selection_.why_not_cuda;
  return path == DisplayPath::interop ? texture_.interop_failure(*selection_.cuda_device) : "";
}

void Session::choose_path(DisplayPath path) {
  scene.target.backend = path == DisplayPath::cpu ? BackendChoice::cpu : BackendChoice::automatic;
  scene.target.host_copy = path == DisplayPath::host_copy;
}

std::optional<Timing> Session::measured_timing() const {
  if (!problem_.empty() || !result_ || !is_wanted(result_->request)) return std::nullopt;
  const Backend& backend = *selection_.backend;
  return timing_log_.timing_of(as_timed(scene, result_->request.plan, backend),
                               backend.device_name());
}

std::optional<std::int64_t> Session::steps_taken() const {
  const FrameStatistics* counted = statistics();
  if (counted == nullptr || !is_picture_current()) return std::nullopt;
  if (wanted_.setup.source != TimeSource::measured) {
    return result_->request.plan.variant.kernel->skips_steps ? std::nullopt
                                                             : std::optional(counted->steps);
  }
  return result_->rendering.steps_taken(counted->steps);
}

void Session::note_drawing_time(double milliseconds) {
  if (auto& cost = costs_[static_cast<std::size_t>(transfer_.path)])
    cost->drawing_ms = milliseconds;
  awaits_drawing_time_ = false;
  thread_.acknowledge();
}

}  // namespace warpscope
