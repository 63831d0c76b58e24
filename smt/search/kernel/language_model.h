// A back-off n-gram model, as a trie keyed from each n-gram's last word to its first.
#pragma once

#include <vector>

#include "packed.h"
#include "symbols.h"

namespace kouyi {

constexpr int kMaxOrder = 5;

// The n-grams of one length. Scores are codes into small tables.
struct NgramLevel {
  PackedArray words, first_child, probabilities, backoffs;  // back-off code 0: no n-gram continues this one
  std::vector<float> probability_table, backoff_table;
};

class LanguageModel {
 public:
  struct Entry {
    float probability, backoff;
    bool continued;    // some n-gram has one more word after these
    Range extensions;  // the n-grams that have one more word before these
  };

  // `word_map` takes the grammar's English words to this model's own, which may be word classes.
  LanguageModel(PackedArray word_map, std::vector<NgramLevel> levels)
      : word_map_(word_map), levels_(std::move(levels)) {
    if (levels_.size() < 2 || levels_.size() > kMaxOrder) throw DamagedPack("a language model's order is not 2 to 5");
  }

  Word own_word(Word english) const { return word_map_[english]; }

  // The place of the n-gram that begins with `first`, among the extensions of one of `length` words; or kNone.
  uint32_t find(uint32_t length, Range extensions, Word first) const {
    if (!extensions.size()) return kNone;
    const NgramLevel& level = levels_[length];
    const Range near = level.words.narrow(extensions, first);
    for (const PackedArray* array : {&level.words, &level.probabilities, &level.backoffs, &level.first_child})
      array->prefetch(near.begin + near.size() / 2);
    return level.words.find(near, first);
  }

  // A single word's place is the word itself.
  Entry entry(uint32_t length, uint32_t place) const {
    const NgramLevel& level = levels_[length - 1];
    const float probability = decode(level.probability_table, level.probabilities[place]);
    if (length == levels_.size()) return {probability, 0, false, {0, 0}};
    const uint32_t backoff = level.backoffs[place];
    return {probability, decode(level.backoff_table, backoff), backoff != 0, level.first_child.range(place)};
  }

 private:
  static float decode(const std::vector<float>& table, uint32_t code) {
    if (code >= table.size()) throw DamagedPack("a language model's score is not in its table");
    return table[code];
  }

  PackedArray word_map_;
  std::vector<NgramLevel> levels_;
};

}  // namespace kouyi
