// Hierarchical rules from word-aligned sentence pairs (Chiang 2007).
//
// Training reads the corpus twice. The first pass gives only hashes, which are cheap to count and prune on disk;
// the second spells out the few rules that were kept.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "symbols.h"

namespace kouyi {

struct AlignedPair {
  const Word *source, *target;
  const uint64_t* links;  // for each Chinese word, a mask of the English words linked to it
  int source_length, target_length;
};

struct Rule {
  std::array<Word, kMaxSourceSymbols> source{};  // both sides are padded with kUnknown
  std::array<Word, kMaxTargetSymbols> target{};
  std::array<uint8_t, kMaxTargetSymbols> links{};
  uint8_t words = 0, gaps = 0;  // on the Chinese side
  bool splits = false;          // it is two smaller pieces side by side, which glue could have joined
  uint64_t source_hash = 0;
  uint64_t target_hash = 0;  // the lowest bit says that the gaps are swapped; the rest ignores their order

  uint64_t key() const { return source_hash ^ target_hash; }
};

// Each distinct rule of the pair, once. No rule holds kUnknown.
std::vector<Rule> extract_rules(const AlignedPair& pair, int max_span);

// Spells out the rules with the given keys, each with the links that most of its occurrences have.
class RuleCollector {
 public:
  RuleCollector(const uint64_t* keys, size_t count);
  void add(const AlignedPair& pair, int max_span);

  std::vector<Rule> rules;

 private:
  std::unordered_map<uint64_t, uint32_t> places_;
  std::vector<uint32_t> votes_;
};

}  // namespace kouyi
