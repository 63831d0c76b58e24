// A back-off n-gram model, and the states that let a chart score text inside out (Heafield et al. 2011).
#pragma once

#include <array>
#include <vector>

#include "symbols.h"

namespace kouyi {

constexpr int kMaxOrder = 5;

// The words that can still affect what follows, latest first. Unused places hold 0.
struct Context {
  std::array<Word, kMaxOrder - 1> words{};
  uint32_t length = 0;
  float backoff = 0;  // the sum of the back-off weights of all its suffixes
};

// What a stretch of English must remember in order to be joined to others.
struct Edges {
  std::array<Word, kMaxOrder - 1> left{};  // the first words, whose scores more context may change
  uint16_t left_length = 0;
  bool closed = false;  // a word follows them that more context can change only by a back-off weight
  float estimate = 0;   // the part of the score that stands in for those changes
  Context right;

  bool operator==(const Edges& other) const {
    return left == other.left && left_length == other.left_length && closed == other.closed &&
           right.words == other.right.words && right.length == other.right.length;
  }
  uint64_t hash() const;
};

// One level of a trie keyed from an n-gram's last word to its first. Scores are codes into small tables.
struct NgramLevel {
  PackedArray words, first_child, probabilities, backoffs;  // back-off code 0: no n-gram continues this one
  std::vector<float> probability_table, backoff_table;
};

class LanguageModel {
 public:
  struct Answer {
    uint64_t key = 0;
    float probability, next_backoff;
    uint8_t matched, next_length;
    bool extends_left;
  };

  // `word_map` takes the grammar's English words to this model's own, which may be word classes.
  LanguageModel(PackedArray word_map, std::vector<NgramLevel> levels);

  // Both add to the end of `edges`, and return the change in log probability.
  float append(Edges& edges, Word english, Answer* cache) const;
  float append(Edges& edges, const Edges& piece, Answer* cache) const;

  // This thread's memory of recent look-ups, which search repeats many times over.
  static Answer* thread_cache();

 private:
  float append_own(Edges& edges, Word word, Answer* cache) const;
  Answer look_up(const Context& context, Word word) const;
  float backoff_of_suffixes(const Context& context, uint32_t length) const;
  uint32_t extend_left(uint32_t level, uint32_t node, Word word) const;

  PackedArray word_map_;
  std::vector<NgramLevel> levels_;
  uint64_t identity_;  // keeps models apart in the cache
};

}  // namespace kouyi
