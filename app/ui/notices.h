// A short message that shows for a while, and never needs to be dismissed.
#pragma once

#include <optional>
#include <string>

#include "core/stopwatch.h"

namespace warpscope {

struct Notice {
  enum class Kind { news, warning };

  std::string text;
  Kind kind = Kind::news;
  Stopwatch age;
};

class Notices {
 public:
  void post(std::string text, Notice::Kind kind = Notice::Kind::news) {
    latest_ = {std::move(text), kind, {}};
  }
  void clear() { latest_.reset(); }

  [[nodiscard]] const Notice* showing() const {
    constexpr double lifetime_ms = 6000;
    return latest_ && latest_->age.elapsed_ms() < lifetime_ms ? &*latest_ : nullptr;
  }

 private:
  std::optional<Notice> latest_;
};

}  // namespace warpscope
