#include "exec/runtime/work_queue.h"

#include <algorithm>
#include <utility>

namespace warpscope {
namespace {

// Recording an event takes the host less time than a launch or a copy does.
constexpr double marker_submit_ms = 0.001;

StreamClock merged_clock(const WorkEnds& ends) {
  StreamClock clock;
  for (const auto& end : ends) {
    if (!end->milliseconds) clock.merge(end->clock);
  }
  return clock;
}

bool wait_for_each_other(StreamIdentity a, StreamIdentity b) {
  if (a.id == b.id) return true;
  if (a.kind == StreamKind::non_blocking || b.kind == StreamKind::non_blocking) return false;
  return a.kind == StreamKind::legacy || b.kind == StreamKind::legacy;
}

}  // namespace

std::shared_ptr<WorkEnd> WorkQueue::submit(StreamIdentity stream, StreamWork work,
                                           WorkEnds also_after) {
  while (queued_count_ >= max_queued_work || staged_bytes_ + work.staged_bytes > max_staged_bytes) {
    const QueuedWork* const next = oldest();
    if (next == nullptr) break;
    run_first_of(next->stream.id);
  }
  WorkEnds after = std::move(also_after);
  std::ranges::move(ends_before(stream), std::back_inserter(after));
  auto end = std::make_shared<WorkEnd>(WorkEnd{merged_clock(after)});
  // Without this, a clock would grow with every stream that the program has ever used.
  std::erase_if(end->clock.last,
                [&](const auto& entry) { return !streams_.contains(entry.first); });
  const WorkNumber number = next_number_++;
  end->clock.last[stream.id] = number;

  if (has_checks_) watch_.on_queued(work.shared_memory);
  ++queued_count_;
  staged_bytes_ += work.staged_bytes;
  const double submitted_ms =
      host_ms_ + (work.kind == WorkKind::marker ? marker_submit_ms : submit_ms_);
  host_ms_ = submitted_ms + work.staging_ms;
  streams_[stream.id].push_back(
      {number, stream, std::move(work), submitted_ms, std::move(after), end});
  return end;
}

WorkEnds WorkQueue::ends_before(StreamIdentity stream) const {
  WorkEnds ends;
  for (const auto& [id, queue] : streams_) {
    if (wait_for_each_other(stream, queue.back().stream)) ends.push_back(queue.back().end);
  }
  return ends;
}

void WorkQueue::wait_for(const WorkEnds& ends) {
  const StreamClock clock = merged_clock(ends);
  while (const QueuedWork* const next = oldest(&clock)) run_first_of(next->stream.id);
}

void WorkQueue::wait_for_all() {
  while (const QueuedWork* const next = oldest()) run_first_of(next->stream.id);
}

void WorkQueue::wait_for_callbacks() {
  WorkEnds ends;
  for (const auto& [id, queue] : streams_) {
    for (const QueuedWork& queued : queue) {
      if (queued.work.kind == WorkKind::callback) ends.push_back(queued.end);
    }
  }
  wait_for(ends);
}

void WorkQueue::run_until_callback() {
  while (const QueuedWork* const next = oldest()) {
    if (next->work.kind == WorkKind::callback) return;
    run_first_of(next->stream.id);
  }
}

bool WorkQueue::has_work_before(const WorkEnds& ends) const {
  const StreamClock clock = merged_clock(ends);
  return std::ranges::any_of(streams_, [&](const auto& entry) {
    return std::ranges::any_of(entry.second, [&](const QueuedWork& queued) {
      return queued.work.kind != WorkKind::marker && clock.includes(queued.stream, queued.number);
    });
  });
}

bool WorkQueue::poll(const WorkEnds& ends) {
  bool is_first_poll = false;
  for (const auto& end : ends) is_first_poll |= !std::exchange(end->was_polled, true);
  if (is_first_poll && has_work_before(ends)) return false;
  wait_for(ends);
  return true;
}

const WorkQueue::QueuedWork* WorkQueue::oldest(const StreamClock* clock) const {
  const QueuedWork* best = nullptr;
  for (const auto& [id, queue] : streams_) {
    const QueuedWork& first = queue.front();
    if (best != nullptr && best->number < first.number) continue;
    if (clock == nullptr || clock->includes(first.stream, first.number)) best = &first;
  }
  return best;
}

bool WorkQueue::is_concurrent_with_queue(const QueuedWork& queued) const {
  return std::ranges::any_of(streams_, [&](const auto& entry) {
    const auto first = std::ranges::find_if(
        entry.second, [](const QueuedWork& other) { return other.work.kind != WorkKind::marker; });
    return first != entry.second.end() && !first->end->clock.includes(queued.stream, queued.number);
  });
}

void WorkQueue::run_first_of(std::uint64_t stream) {
  std::deque<QueuedWork>& queue = streams_.at(stream);
  const QueuedWork queued = std::move(queue.front());
  queue.pop_front();
  if (queue.empty()) streams_.erase(stream);
  --queued_count_;
  staged_bytes_ -= queued.work.staged_bytes;

  WorkTime time;
  if (queued.work.run) {
    watch_.suspend();
    if (has_checks_) watch_.on_finished(queued.work.shared_memory);
    if (!errors_.has_sticky_error() || queued.work.runs_after_fault) {
      // An exception ends the program, so the flag may stay set after one.
      is_running_ = true;
      time = run_and_check(queued);
      is_running_ = false;
    }
  }
  set_end_time(queued, time);
  const QueuedWork* const next = oldest();
  races_.forget_before(next != nullptr ? next->number : next_number_);
}

WorkTime WorkQueue::run_and_check(const QueuedWork& queued) {
  const StreamClock& clock = queued.end->clock;
  const bool must_remember = has_checks_ && is_concurrent_with_queue(queued);
  if (!must_remember && !races_.is_concurrent_with_past(queued.number, clock)) {
    return queued.work.run(nullptr);
  }
  MemoryUser user{.stream = queued.stream,
                  .number = queued.number,
                  .kind = queued.work.kind,
                  .name = queued.work.name,
                  .site = queued.work.site,
                  .over_before = next_number_};
  const WorkTime time = queued.work.run(&user.footprint);
  races_.check(user, clock);
  if (must_remember) races_.remember(std::move(user));
  return time;
}

void WorkQueue::set_end_time(const QueuedWork& queued, const WorkTime& time) {
  const double duration_ms = time.milliseconds - time.early_ms;
  double start_ms = queued.submitted_ms + time.early_ms;
  for (const auto& end : queued.after) start_ms = std::max(start_ms, end->milliseconds.value_or(0));
  if (queued.work.engine != GpuEngine::none) {
    double& free_ms = engine_free_ms_[queued.work.engine];
    start_ms = std::max(start_ms, free_ms);
    free_ms = start_ms + time.engine_share * duration_ms;
  }
  queued.end->milliseconds = start_ms + duration_ms;
  queued.end->clock = {};
  host_ms_ = std::max(host_ms_, start_ms + duration_ms);
}

}  // namespace warpscope
