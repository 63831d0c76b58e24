// Every way in which a grammar covers a sentence: one flat hypergraph that scorers and search both read.
#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "packed.h"
#include "symbols.h"

namespace kouyi {

// A trie over rules' Chinese sides, in breadth-first order. Written by smt/pack/grammar.py.
struct Grammar {
  PackedArray symbols, first_child, first_rule;  // for each trie node
  PackedArray first_word;                        // for each rule; a node's best rules come first
  PackedArray words, links;                      // for each English symbol; links mask the rule's Chinese symbols

  uint32_t child(uint32_t node, Word symbol) const { return symbols.find(first_child.range(node), symbol); }
  bool translates(Word word) const {
    const uint32_t node = child(0, word);
    return node != kNone && first_rule.range(node).size() > 0;
  }
};

enum class Kind : uint8_t { kRule, kExtra, kStraight, kInverted, kStart, kGlue, kGoal };

struct ParseOptions {
  int rule_span;   // the most words that one rule may cover
  int merge_span;  // the most words under a BTG merge; 0 for no merges
  uint32_t rule_limit;
  bool gaps;
  bool question;
};

// A rule for this sentence alone: its first word, the word after its last, and its English.
using ExtraRule = std::tuple<int, int, std::vector<Word>>;
using Pair = std::array<int32_t, 2>;

struct Forest {
  // Edges that differ only in their rule, which is one side of the cube in cube pruning.
  struct Bundle {
    Range edges;
    Pair tails;
  };

  // Where an edge's Chinese symbols lie in the sentence. An extra rule may have more than are listed.
  struct Layout {
    int symbols = 0;
    std::array<int32_t, kMaxSourceSymbols + 1> starts{};  // each symbol's, then the last one's end
    Pair gaps{-1, -1};                                    // their places among the symbols
  };

  Forest(const Grammar& grammar, const std::vector<Word>& sentence, const std::vector<ExtraRule>& extras,
         const ParseOptions& options);

  Range target(int32_t rule) const { return {rule_first_word[rule], rule_first_word[rule + 1]}; }
  Layout layout(int32_t edge) const;
  // A mask of the Chinese symbols that `words[at]` stands for, be it a word or a gap.
  int sources(uint32_t at, const Layout& layout) const {
    return is_gap(words[at]) ? 1 << layout.gaps[words[at] - kGap] : links[at];
  }

  // Nodes, each after all that it is built from. The last is the goal.
  std::vector<Pair> node_spans;
  std::vector<Range> node_bundles;
  std::vector<Bundle> bundles;
  std::vector<int32_t> bundle_first_edge;

  std::vector<int32_t> edge_heads, edge_rules, edge_bundles;
  std::vector<Pair> edge_tails;  // in Chinese order; -1 for none

  // The rules that this sentence uses. An id is the grammar's, or an index into the extra rules.
  std::vector<Kind> rule_kinds;
  std::vector<uint32_t> rule_ids;
  std::vector<uint8_t> rule_swaps;  // its second gap comes first in English
  std::vector<uint8_t> rule_gaps;
  std::vector<uint32_t> rule_lengths;  // its English words
  std::vector<uint32_t> rule_first_word{0};
  std::vector<Word> words;
  std::vector<uint8_t> links;
};

}  // namespace kouyi
