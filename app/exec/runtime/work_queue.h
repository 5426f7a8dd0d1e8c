// Holds asynchronous work until the host waits for it, and keeps its order and its modelled times.
// Work runs only when the host waits, so all that has run is ordered before whatever comes next.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "exec/runtime/error_state.h"
#include "exec/runtime/memory_watch.h"
#include "exec/runtime/stream_races.h"

namespace warpscope {

// The end of one piece of work.
struct WorkEnd {
  StreamClock clock;
  std::optional<double> milliseconds;  // the modelled time, once the work has run
  bool was_polled = false;
};

using WorkEnds = std::vector<std::shared_ptr<WorkEnd>>;

class WorkQueue {
 public:
  // Past either limit, the host waits for the oldest work, as it does for a GPU's full queue.
  static constexpr std::size_t max_queued_work = 1024;
  static constexpr std::uint64_t max_staged_bytes = std::uint64_t{256} << 20;

  WorkQueue(const ErrorState& errors, MemoryWatch& watch, StreamRaces& races, bool has_checks,
            double submit_ms)
      : errors_(errors),
        watch_(watch),
        races_(races),
        has_checks_(has_checks),
        submit_ms_(submit_ms) {}

  std::shared_ptr<WorkEnd> submit(StreamIdentity stream, StreamWork work, WorkEnds also_after = {});
  // What new work in this stream would wait for.
  [[nodiscard]] WorkEnds ends_before(StreamIdentity stream) const;

  void wait_for(const WorkEnds& ends);
  void wait_for_all();
  void wait_for_callbacks();
  // Runs the work in its order, and stops before the first callback.
  void run_until_callback();
  // True if there is a kernel, a copy or a callback to run before these ends.
  [[nodiscard]] bool has_work_before(const WorkEnds& ends) const;
  // Returns true if the work is done. The first poll finds it busy, and the second one runs it.
  bool poll(const WorkEnds& ends);

  [[nodiscard]] bool empty() const { return streams_.empty(); }
  [[nodiscard]] bool is_running() const { return is_running_; }
  [[nodiscard]] WorkNumber next_number() const { return next_number_; }

 private:
  struct QueuedWork {
    WorkNumber number = 0;
    StreamIdentity stream;
    StreamWork work;
    double submitted_ms = 0;
    WorkEnds after;
    std::shared_ptr<WorkEnd> end;
  };

  // The first queued work that the clock includes, or the first of all if there is no clock.
  [[nodiscard]] const QueuedWork* oldest(const StreamClock* clock = nullptr) const;
  [[nodiscard]] bool is_concurrent_with_queue(const QueuedWork& queued) const;
  void run_first_of(std::uint64_t stream);
  WorkTime run_and_check(const QueuedWork& queued);
  void set_end_time(const QueuedWork& queued, const WorkTime& time);

  const ErrorState& errors_;
  MemoryWatch& watch_;
  StreamRaces& races_;
  bool has_checks_;
  double submit_ms_;  // the time that the host takes to submit any work

  std::map<std::uint64_t, std::deque<QueuedWork>> streams_;  // only those with queued work
  WorkNumber next_number_ = 1;
  std::size_t queued_count_ = 0;
  std::uint64_t staged_bytes_ = 0;
  bool is_running_ = false;
  double host_ms_ = 0;
  std::map<GpuEngine, double> engine_free_ms_;
};

}  // namespace warpscope
