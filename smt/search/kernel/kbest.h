// Lazy k-best derivations with distinct English (Huang and Chiang 2005, algorithm 3).
#pragma once

#include <memory>

#include "search.h"

namespace kouyi {

// Derivations laid end to end. Each one's steps are in pre-order, with children in Chinese order.
struct Derivations {
  std::vector<float> scores;
  std::vector<int32_t> first_step{0}, first_word{0};
  std::vector<int32_t> step_edges;
  std::vector<SearchFeatures> step_features;
  std::vector<Word> words;
  std::vector<int32_t> word_steps;   // the step that wrote the word, counted within its derivation
  std::vector<uint64_t> word_links;  // a mask of the Chinese words that it translates
};

class KBest {
 public:
  KBest(const Forest& forest, Chart chart) : forest_(forest), chart_(std::move(chart)), lists_(chart_.items.size()) {}
  KBest(const KBest&) = delete;

  // Those of ranks `first` up to `last` that exist.
  Derivations take(uint32_t first, uint32_t last);

 private:
  struct Entry {
    float score;
    int32_t arc;
    std::array<uint32_t, 2> ranks;
    uint64_t hash = 0, power = 1;  // a polynomial hash of its English, which can be built from its parts'

    bool operator<(const Entry& other) const { return std::tie(score, arc) < std::tie(other.score, other.arc); }
  };
  struct List {
    std::vector<Entry> found, heap;
    Entry last_popped{0, -1, {}};
  };

  const Entry* find(int32_t item, uint32_t rank);
  void push_successors(List& list);
  void hash_english(Entry& entry);
  int32_t write_steps(int32_t item, uint32_t rank, Derivations& out);
  void write_words(int32_t step, Derivations& out) const;
  uint64_t linked_words(int32_t edge, uint8_t symbols) const;

  const Forest& forest_;
  const Chart chart_;
  std::vector<std::unique_ptr<List>> lists_;
  std::vector<Pair> step_children_;  // of the derivation being written
};

}  // namespace kouyi
