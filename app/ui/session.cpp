#include "ui/session.h"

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
      textures_(options.interop()),
      machine_(CpuMethod::vectors, preferring_the_display_gpu(options.cuda, textures_.interop()),
               options.wake),
      thread_(options.wake) {
  follow_scene();
}

void Session::collect() {
  keep_scene_valid();
  thread_.collect();
  if (!awaits_drawing_time_) thread_.acknowledge();
  follow_scene();
}

void Session::follow_scene() {
  keep_scene_valid();
  selection_ = machine_.select(scene.target, Machine::Wait::no);
  target_gpu_ = &machine_.target_gpu(scene.target, Machine::Wait::no);
  const Wanted wanted{scene.picture,
                      scene.launch,
                      scene.look.smooth,
                      scene.target.host_copy,
                      selection_.backend.get(),
                      target_gpu_};
  if (wanted == wanted_) return;
  wanted_ = wanted;
  request_preview();
}

void Session::keep_scene_valid() {
  try {
    validate(scene);
    valid_scene_ = scene;
  } catch (const InputError& error) {
    scene = valid_scene_;
    notices.post(error.what(), Notice::Kind::warning);
  }
}

void Session::request_preview() {
  requested_at_ = {};
  problem_.clear();
  try {
    const PreviewRequest request{selection_.backend, scene, plan_launch(scene, *target_gpu_)};
    thread_.preview([this, request](ComputeThread::Link& link) { previewer_.run(request, link); });
  } catch (const InputError& error) {
    problem_ = error.what();
    // A first launch that is impossible has no earlier picture to keep, so one is made.
    if (!result_) {
      Scene plain = scene;
      plain.launch = {};
      const PreviewRequest request{selection_.backend, plain, draft_launch(plain, *target_gpu_)};
      thread_.preview([this, request](auto& link) { previewer_.run(request, link); });
    }
  }
}

bool Session::is_wanted(const PreviewRequest& request) const {
  return request.backend.get() == wanted_.backend && request.scene.picture == scene.picture &&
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
      transfer_ = textures_.show(*result.rendering.frame, scene.target.host_copy);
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

void Session::on_sample(const Result& result, const Sample& sample) {
  const PreviewRequest& request = result.request;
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
  return path == DisplayPath::interop ? textures_.interop_failure(*selection_.cuda_device) : "";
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
  if (counted == nullptr || result_->is_draft) return std::nullopt;
  return counted->steps - result_->rendering.skipped_steps;
}

void Session::note_drawing_time(double milliseconds) {
  if (auto& cost = costs_[static_cast<std::size_t>(transfer_.path)])
    cost->drawing_ms = milliseconds;
  awaits_drawing_time_ = false;
  thread_.acknowledge();
}

}  // namespace warpscope
