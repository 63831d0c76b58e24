// Adds up, for each edge, scores of English words at the places of the Chinese words that they translate.
#pragma once

#include "forest.h"

namespace kouyi {

struct WordPairScores {
  const float* table;  // a row for each word of the sentence
  size_t width;
  const int64_t* columns;  // one for each of the forest's English symbols, then one for no word at all
};

// Sums over a rule's linked English words, over its unlinked ones, and over its unlinked Chinese words. An English
// word belongs to its first link, and an unlinked one goes with what follows it. Only the grammar's rules count.
std::vector<std::array<float, 3>> sum_word_pairs(const Forest& forest, const WordPairScores& scores);

}  // namespace kouyi
