// The segmenter's vocabulary. Read as a Python dict, it would hold the GIL for a tenth of a second.
#pragma once

#include <algorithm>
#include <charconv>

#include "lines.h"

namespace kouyi {

class WordCounts {
 public:
  // `json` is an object of words and their counts, with nothing escaped.
  explicit WordCounts(std::string_view json) : words_(split(json, counts_)) {}

  const std::vector<uint32_t>& counts() const { return counts_; }

  // Its count, or kNone.
  uint32_t count(std::string_view word) const {
    const uint32_t number = words_.find(word);
    return number < counts_.size() ? counts_[number] : kNone;
  }

 private:
  // Gives the words as lines.
  static std::string split(std::string_view json, std::vector<uint32_t>& counts) {
    const auto require = [](bool holds) {
      if (!holds) throw DamagedPack("its word counts are not a JSON object of plain words and whole numbers");
    };
    const auto next = [&] {
      json.remove_prefix(std::min(json.find_first_not_of(" \t\r\n"), json.size()));
      return json.empty() ? '\0' : json.front();
    };
    const auto take = [&](char mark) {
      require(next() == mark);
      json.remove_prefix(1);
    };
    std::string lines;
    require(json.find('\\') == json.npos);
    for (take('{'); next() != '}';) {
      if (!counts.empty()) take(',');
      take('"');
      const std::string_view word = json.substr(0, json.find('"'));
      require(word.find('\n') == word.npos);
      lines.append(word).push_back('\n');
      json.remove_prefix(word.size());
      take('"');
      take(':');
      next();
      const auto [end, error] = std::from_chars(json.data(), json.data() + json.size(), counts.emplace_back());
      require(error == std::errc());
      json.remove_prefix(size_t(end - json.data()));
    }
    return lines;
  }

  std::vector<uint32_t> counts_;  // before `words_`, whose making fills it
  IndexedLines words_;
};

}  // namespace kouyi
