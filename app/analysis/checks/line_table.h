// A value for each line of memory that was used. Clearing it takes time only for those lines, and
// keeps its memory for the next use.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "analysis/accesses/memory_line.h"
#include "sim/address_space.h"

namespace warpscope {

constexpr std::uint32_t table_page_lines = 16;

template <class Value>
class LineTable {
 public:
  Value& at(const Allocation* allocation, LineNumber line) {
    const std::uint64_t number = line / table_page_lines;
    Page* page = slots_[slot_of(allocation, number)];
    if (page == nullptr) [[unlikely]]
      page = add_page(allocation, number);
    const std::uint32_t bit = 1U << line % table_page_lines;
    Value& value = page->values[line % table_page_lines];
    if ((page->used & bit) == 0) {
      page->used |= bit;
      value = {};
    }
    return value;
  }

  // Calls visit(allocation, line, value), in an order that depends only on the order of first use.
  template <class Visit>
  void for_each(Visit visit) {
    for (std::size_t index = 0; index < page_count_; ++index) {
      Page& page = *pages_[index];
      for (std::uint32_t used = page.used; used != 0; used &= used - 1) {
        const int line = std::countr_zero(used);
        visit(page.allocation, page.number * table_page_lines + line, page.values[line]);
      }
    }
  }

  void clear() {
    if (page_count_ > slots_.size() / 16) {
      std::ranges::fill(slots_, nullptr);
    } else {
      for (std::size_t index = 0; index < page_count_; ++index)
        for (std::size_t slot = first_slot(pages_[index]->number); slots_[slot] != nullptr;
             slot = next_slot(slot))
          slots_[slot] = nullptr;
    }
    page_count_ = 0;
  }

  // At least as many as were used.
  [[nodiscard]] std::size_t max_lines() const { return page_count_ * table_page_lines; }
  [[nodiscard]] std::size_t bytes() const { return pages_.size() * sizeof(Page); }

 private:
  struct Page {
    const Allocation* allocation = nullptr;
    std::uint64_t number = 0;
    std::uint32_t used = 0;
    std::array<Value, table_page_lines> values{};
  };

  // The slots are an open hash table with Fibonacci hashing, which is at most half full.
  [[nodiscard]] std::size_t first_slot(std::uint64_t number) const {
    return number * 0x9E3779B97F4A7C15 >> (64 - slot_bits_);
  }
  [[nodiscard]] std::size_t next_slot(std::size_t slot) const {
    return (slot + 1) & (slots_.size() - 1);
  }
  [[nodiscard]] std::size_t slot_of(const Allocation* allocation, std::uint64_t number) const {
    std::size_t slot = first_slot(number);
    while (slots_[slot] != nullptr &&
           (slots_[slot]->number != number || slots_[slot]->allocation != allocation))
      slot = next_slot(slot);
    return slot;
  }
  void enter(Page& page) { slots_[slot_of(page.allocation, page.number)] = &page; }

  [[gnu::noinline]] Page* add_page(const Allocation* allocation, std::uint64_t number) {
    if (2 * page_count_ >= slots_.size()) {
      slots_.assign(std::size_t{1} << ++slot_bits_, nullptr);
      for (std::size_t index = 0; index < page_count_; ++index) enter(*pages_[index]);
    }
    if (page_count_ == pages_.size()) pages_.push_back(std::make_unique<Page>());
    Page& page = *pages_[page_count_++];
    page.allocation = allocation;
    page.number = number;
    page.used = 0;
    enter(page);
    return &page;
  }

  int slot_bits_ = 4;
  std::vector<Page*> slots_ = std::vector<Page*>(std::size_t{1} << slot_bits_);
  std::vector<std::unique_ptr<Page>> pages_;  // those past page_count_ are spare
  std::size_t page_count_ = 0;
};

}  // namespace warpscope
