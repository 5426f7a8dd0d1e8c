#include "ui/models/exporter.h"

#include <variant>

#include "exec/job.h"
#include "platform/interrupt.h"
#include "platform/output_file.h"
#include "platform/paths.h"

namespace warpscope {

Exporter::~Exporter() {
  cancel();
  while (running_.valid() && !has_ended()) run_gl_tasks();
}

void Exporter::add(ExportRequest request, Naming naming) {
  constexpr std::size_t max_waiting = 20;
  if (waiting_.size() == max_waiting) {
    notices_.warn(tr("too many exports are waiting; try again shortly"));
    return;
  }
  waiting_.emplace_back(std::move(request), naming);
}

void Exporter::cancel() {
  waiting_.clear();
  is_cancelled_ = true;
}

std::optional<double> Exporter::progress() const {
  return running_.valid() || !waiting_.empty() ? std::optional(progress_.load()) : std::nullopt;
}

Message Exporter::run(ExportRequest request, Naming naming) {
  // Ctrl+C in the terminal ends the program only after the unfinished files are removed.
  const DeferredInterrupt interrupt;
  const StopCheck is_cancelled = [&] { return is_cancelled_ || interrupt.has_happened(); };
  const Runner compute = [&](const Work& work) {
    Job<std::monostate>(thread_, [&](const StopCheck& should_stop) {
      work(should_stop);
      return std::monostate();
    }).wait(is_cancelled);
  };
  const Runner on_gl_thread = [&](const Work& work) {
    throw_if_stopped(is_cancelled);
    std::unique_lock lock(mutex_);
    gl_task_ = std::packaged_task<void()>([&] { work({}); });
    std::future<void> painted = gl_task_.get_future();
    lock.unlock();
    has_gl_task_.notify_one();
    painted.get();
    throw_if_stopped(is_cancelled);
  };
  if (naming == Naming::never_overwrite) request.path = unused_path(request.path);
  const std::filesystem::path path = request.path;
  const Message remark =
      export_slides(std::move(request), {compute, on_gl_thread, *painter_, [&](double share) {
                                           progress_ = share;
                                           throw_if_stopped(is_cancelled);
                                         }});
  if (path.empty()) return tr("Copied the slide");
  const Message saved = tr("Saved {}", path_text(normal_path(absolute_path(path))));
  return remark.empty() ? saved : arranged("{}\n{}", saved, as_sentence(remark));
}

void Exporter::run_gl_tasks() {
  for (const Stopwatch busy; busy.elapsed_ms() < 12;) {
    std::unique_lock lock(mutex_);
    if (!has_gl_task_.wait_for(lock, std::chrono::milliseconds(2),
                               [&] { return gl_task_.valid(); }))
      return;
    std::packaged_task<void()> paint = std::exchange(gl_task_, {});
    lock.unlock();
    paint();
  }
}

void Exporter::update() {
  has_just_failed_ = false;
  if (running_.valid()) {
    run_gl_tasks();
    if (!has_ended()) return;
    try {
      notices_.post(running_.get());
    } catch (const Cancelled&) {
      notices_.post(tr("The export was cancelled"));
    } catch (const std::bad_alloc&) {
      has_just_failed_ = true;
      notices_.warn(tr("there is not enough memory; export a smaller size"));
    } catch (const std::exception& error) {
      has_just_failed_ = true;
      notices_.warn(message_of(error));
    }
    painter_.reset();
    progress_ = 0;
  }
  if (waiting_.empty()) return;
  painter_.emplace();
  is_cancelled_ = false;
  running_ = std::async(std::launch::async, &Exporter::run, this, std::move(waiting_.front().first),
                        waiting_.front().second);
  waiting_.pop_front();
}

}  // namespace warpscope
