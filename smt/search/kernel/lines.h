// A pack's word lists, searched as the UTF-8 that they are stored in. Python's lists and dicts are slow to load.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "basics.h"

namespace kouyi {

class Lines {
 public:
  explicit Lines(std::string_view text) : text_(text) {
    if (text.size() >= kNone) throw DamagedPack("a word list is too long");
    for (size_t at = 0; at < text.size(); ++at)
      if (text[at] == '\n') starts_.push_back(uint32_t(at + 1));
    starts_.push_back(uint32_t(text.size() + 1));
  }

  uint32_t size() const { return uint32_t(starts_.size() - 1); }

  std::string_view operator[](uint32_t number) const {
    if (number >= size()) throw DamagedPack("a word is not in its list");
    return {text_.data() + starts_[number], starts_[number + 1] - starts_[number] - 1};
  }

  // The first of sorted lines that begins with `prefix`; empty if none does.
  std::string_view first_from(std::string_view prefix) const {
    Range left{0, size()};
    while (left.size()) {
      const uint32_t middle = left.begin + left.size() / 2;
      left = (*this)[middle] < prefix ? Range{middle + 1, left.end} : Range{left.begin, middle};
    }
    const std::string_view line = left.begin < size() ? (*this)[left.begin] : "";
    return line.substr(0, prefix.size()) == prefix ? line : "";
  }

 private:
  std::string text_;
  std::vector<uint32_t> starts_{0};
};

// Lines that can be found by their text.
class IndexedLines : public Lines {
 public:
  explicit IndexedLines(std::string_view text) : Lines(text) {
    size_t slots = 1;
    while (slots < 2 * size_t(size())) slots *= 2;
    numbers_.assign(slots, kNone);
    for (uint32_t number = 0; number < size(); ++number) {
      size_t slot = first_slot((*this)[number]);
      while (numbers_[slot] != kNone) slot = next_slot(slot);
      numbers_[slot] = number;
    }
  }

  // Its number, or kNone.
  uint32_t find(std::string_view line) const {
    size_t slot = first_slot(line);
    while (numbers_[slot] != kNone && (*this)[numbers_[slot]] != line) slot = next_slot(slot);
    return numbers_[slot];
  }

 private:
  size_t first_slot(std::string_view line) const { return std::hash<std::string_view>()(line) & (numbers_.size() - 1); }
  size_t next_slot(size_t slot) const { return (slot + 1) & (numbers_.size() - 1); }

  std::vector<uint32_t> numbers_;  // an open-addressed table
};

}  // namespace kouyi
