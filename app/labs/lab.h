// A lab's settings, and one run of it.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "base/message.h"
#include "gpu/timing.h"
#include "julia/user_kernel.h"
#include "labs/lab_folder.h"

namespace warpscope {

// Which lab is shown, and its settings.
struct LabSettings {
  LabRef lab;
  std::size_t variant = 0;           // an index into the lab's variants
  std::size_t swept = 0;             // the index of the slider on the plot's x axis
  std::map<std::string, int> moved;  // the sliders that differ from their defaults
  KernelCode code;                   // the user's edit of the lab's kernels

  // True for an edit or a lab that is not built in. Such code runs only in a worker.
  [[nodiscard]] bool is_user_code() const { return code || !lab->is_built_in; }
  [[nodiscard]] bool is_trusted() const { return lab.is_trusted && (!code || code.is_trusted); }
  bool operator==(const LabSettings&) const = default;
};

// These return an index, or throw an InputError that lists the valid names.
std::size_t find_variant(const Lab& lab, std::string_view name);
std::size_t find_slider(const Lab& lab, std::string_view key);

inline const Lab& lab_of(const LabSettings& settings) { return *settings.lab; }
bool uses_slider(const LabVariant& variant, std::string_view slider);

int value_of(const LabSettings& settings, std::string_view slider);
// A stop is one of the values that a slider can have, given here as its number or its name.
// Throws an InputError that lists the stops.
void set_slider(LabSettings& settings, std::string_view slider, std::string_view stop);
void set_slider(LabSettings& settings, std::string_view slider, int stop);
// The stop's name, or its number if it has no name.
Message stop_text(const LabSlider& slider, int stop);

// Throws an InputError.
void validate(const LabSettings& settings);

// The settings of one run. Sliders that the variant does not use have their default values.
class LabPlan {
 public:
  LabPlan() = default;
  explicit LabPlan(LabSettings settings);

  [[nodiscard]] const LabSettings& settings() const { return settings_; }
  [[nodiscard]] const Lab& lab() const { return lab_of(settings_); }
  [[nodiscard]] const LabVariant& variant() const { return lab().variants[settings_.variant]; }
  // The value of every slider, by its key.
  [[nodiscard]] std::map<std::string, int> values() const;
  // Such as "add<4>". Empty if the variant has no kernel of its own.
  [[nodiscard]] std::string kernel() const;
  // Those that it launches, in order.
  [[nodiscard]] std::vector<std::string> kernels() const;
  // False if no code of kernels.cu runs, so that an edit changes nothing.
  [[nodiscard]] bool runs_a_kernel() const;
  [[nodiscard]] LabPlan unedited() const;
  // Such as "in-order stride=2 offset=0".
  [[nodiscard]] std::string summary() const;
  bool operator==(const LabPlan&) const = default;

 private:
  LabSettings settings_;
};

// Every variant with every stop of the sliders that it uses.
std::vector<LabPlan> every_plan(const LabRef& lab);

// The highest rates that were measured on a GPU.
struct Ceilings {
  double fma_per_second = 0;
  double copy_bytes_per_second = 0;  // read and written
};

// The result of comparing a run's values with the expected ones.
struct LabCheck {
  std::int64_t values = 0;
  std::int64_t wrong = 0;
  std::int64_t first_wrong = 0;
  double got = 0;  // the value at index first_wrong
  double expected = 0;

  bool operator==(const LabCheck&) const = default;
};

struct LabOutcome {
  LabCheck check;
  bool has_a_bug = false;  // on purpose
  // The memory traffic and the floating-point operations that it needs.
  double bytes = 0;
  double flops = 0;
  std::map<std::string, std::vector<double>> notes;  // other numbers that the lab's picture shows
  std::string error;  // empty unless a call failed or the simulator found a bug
};

struct LabObservation;

// Its source is `counted` if the simulator ran it. It then has no time, no notes and no ceilings.
struct LabResult {
  LabOutcome outcome;
  std::optional<Timing> timing;  // empty if it failed its check, or a call failed
  Source source = Source::measured;
  Message device;
  Ceilings ceilings;
  std::string printed;  // what the kernels wrote with printf
  Message reason;       // outcome.error in a form that can be translated, if the app wrote it
  std::shared_ptr<const LabObservation> observation;  // only for a user's code
  // That a user's kernel ran with no check of its addresses, or why this is a recorded result.
  Message notice;
  std::optional<Timing> modelled;  // at the lab's real sizes, if the simulator found it right

  // The result of a run that the app could not make. It sets both `reason` and outcome.error.
  static LabResult failure(const Message& reason, Source source);

  [[nodiscard]] bool is_right() const { return outcome.error.empty() && outcome.check.wrong == 0; }
  [[nodiscard]] bool has_run() const {
    return source == Source::counted ? outcome.check.values > 0 : ceilings.fma_per_second > 0;
  }
  // True if it failed for another reason than wrong values or a bug that the lab has on purpose.
  [[nodiscard]] bool has_broken_off() const { return !outcome.error.empty() && !outcome.has_a_bug; }
  // True if it comes from the recording because the GPU could not make the run.
  [[nodiscard]] bool is_a_fallback() const { return source == Source::recorded && !notice.empty(); }
  // Empty if the lab made no such note.
  [[nodiscard]] std::span<const double> note(const std::string& name) const;
  // Such as "All 1,024 values are right".
  [[nodiscard]] Message verdict() const;
};

// The runs that have finished so far.
using LabRuns = std::vector<std::pair<LabPlan, std::shared_ptr<const LabResult>>>;

// Returns null if the plan has not been run.
const LabResult* find_run(const LabRuns& runs, const LabPlan& plan);

}  // namespace warpscope
