#include "kbest.h"

#include <algorithm>

namespace kouyi {

Derivations KBest::take(uint32_t first, uint32_t last) {
  Derivations out;
  const int32_t goal = int32_t(chart_.items.size() - 1);
  for (uint32_t rank = first; rank < last && find(goal, rank); ++rank) {
    out.scores.push_back(find(goal, rank)->score);
    step_children_.clear();
    write_steps(goal, rank, out);
    write_words(0, out);
    out.first_step.push_back(int32_t(out.step_edges.size()));
    out.first_word.push_back(int32_t(out.words.size()));
  }
  return out;
}

const KBest::Entry* KBest::find(int32_t item, uint32_t rank) {
  if (!lists_[item]) {
    List& list = *(lists_[item] = std::make_unique<List>());
    for (int32_t arc = chart_.items[item].first_arc; arc >= 0; arc = chart_.arcs[arc].next) {
      float score = chart_.arcs[arc].score;
      for (int32_t tail : chart_.arcs[arc].tails) score += tail < 0 ? 0 : chart_.items[tail].score;
      list.heap.push_back({score, arc, {0, 0}});
    }
    std::make_heap(list.heap.begin(), list.heap.end());
  }
  List& list = *lists_[item];
  while (list.found.size() <= rank) {
    push_successors(list);
    if (list.heap.empty()) return nullptr;
    std::pop_heap(list.heap.begin(), list.heap.end());
    list.last_popped = list.heap.back();
    list.heap.pop_back();
    hash_english(list.last_popped);
    // Most lists stay a few entries long, so a set would cost more in allocation than it saves.
    const auto repeats = [&](const Entry& earlier) { return earlier.hash == list.last_popped.hash; };
    if (std::none_of(list.found.begin(), list.found.end(), repeats)) list.found.push_back(list.last_popped);
  }
  return &list.found[rank];
}

void KBest::push_successors(List& list) {
  const Entry popped = list.last_popped;
  if (popped.arc < 0) return;
  list.last_popped.arc = -1;
  const Chart::Arc& arc = chart_.arcs[popped.arc];
  for (int side = 1; side >= 0; --side) {
    if (arc.tails[side] < 0) continue;
    Entry next{arc.score, popped.arc, popped.ranks};
    if (find(arc.tails[side], ++next.ranks[side])) {
      for (int i = 0; i < 2 && arc.tails[i] >= 0; ++i) next.score += find(arc.tails[i], next.ranks[i])->score;
      list.heap.push_back(next);
      std::push_heap(list.heap.begin(), list.heap.end());
    }
    if (popped.ranks[side]) break;  // so that each pair of ranks is reached once
  }
}

void KBest::hash_english(Entry& entry) {
  constexpr uint64_t kBase = 0x9E3779B97F4A7C15ull;
  const Chart::Arc& arc = chart_.arcs[entry.arc];
  const Range target = forest_.target(forest_.edge_rules[arc.edge]);
  for (uint32_t at = target.begin; at < target.end; ++at) {
    const Word word = forest_.words[at];
    const Entry part = is_gap(word) ? *find(arc.tails[word - kGap], entry.ranks[word - kGap])
                                    : Entry{0, 0, {}, mix(kBase, word), kBase};
    entry.hash = entry.hash * part.power + part.hash;
    entry.power *= part.power;
  }
}

int32_t KBest::write_steps(int32_t item, uint32_t rank, Derivations& out) {
  const Entry entry = *find(item, rank);
  const Chart::Arc& arc = chart_.arcs[entry.arc];
  const int32_t step = int32_t(step_children_.size());
  step_children_.emplace_back();
  out.step_edges.push_back(arc.edge);
  out.step_features.push_back(arc.features);
  for (int i = 0; i < 2 && arc.tails[i] >= 0; ++i) {
    const int32_t child = write_steps(arc.tails[i], entry.ranks[i], out);
    step_children_[step][i] = child;
  }
  return step;
}

void KBest::write_words(int32_t step, Derivations& out) const {
  const int32_t edge = out.step_edges[out.first_step.back() + step];
  const Range target = forest_.target(forest_.edge_rules[edge]);
  for (uint32_t at = target.begin; at < target.end; ++at) {
    const Word word = forest_.words[at];
    if (is_gap(word)) write_words(step_children_[step][word - kGap], out);
    if (word < kFirstWord) continue;
    out.words.push_back(word);
    out.word_steps.push_back(step);
    out.word_links.push_back(linked_words(edge, forest_.links[at]));
  }
}

// From a mask of a rule's Chinese symbols to a mask of the sentence's words. An extra rule links to all of its own.
uint64_t KBest::linked_words(int32_t edge, uint8_t symbols) const {
  const auto [start, end] = forest_.node_spans[forest_.edge_heads[edge]];
  if (forest_.rule_kinds[forest_.edge_rules[edge]] == Kind::kExtra) return UINT64_MAX >> (64 - (end - start)) << start;
  const Forest::Layout layout = forest_.layout(edge);
  uint64_t words = 0;
  for (int symbol = 0; symbol < layout.symbols; ++symbol)
    if (symbol != layout.gaps[0] && symbol != layout.gaps[1])
      words |= uint64_t(symbols >> symbol & 1) << layout.starts[symbol];
  return words;
}

}  // namespace kouyi
