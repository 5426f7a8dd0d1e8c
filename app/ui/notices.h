// A short message that shows for a while, and never needs to be dismissed.
#pragma once

#include <optional>
#include <string>

#include <array>
#include "core/stopwatch.h"

namespace warpscope {

struct Notice {
  enum class Kind { glance, news, warning };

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
    constexpr std::array<double, 3> lifetimes_ms{1000, 6000, 10000};
    if (!latest_) return nullptr;
    return latest_->age.elapsed_ms() < lifetimes_ms[static_cast<std::size_t>(latest_->kind)]
               ? &*latest_
               : nullptr;
  }

 private:
  std::optional<Notice> latest_;
};

}  // namespace warpscope
