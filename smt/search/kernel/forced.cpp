// Bottom-up over items, each a node of the forest together with the stretch of English that it writes.
#include "forced.h"

#include <algorithm>
#include <cmath>

namespace kouyi {
namespace {

struct Way {
  float score;
  int32_t edge;
  Pair tails, ranks;  // the items that fill its gaps, and which of their ways
};

struct Item {
  size_t start, end;
  std::vector<Way> ways;  // best first
};

class Forcer {
 public:
  Forcer(const Forest& forest, const float* edge_scores, const std::vector<Word>& english, size_t count)
      : forest_(forest), edge_scores_(edge_scores), english_(english), count_(count) {}

  ForcedDerivations run() {
    std::vector<bool> usable(forest_.rule_ids.size());
    for (size_t rule = 0; rule < usable.size(); ++rule) usable[rule] = has_only_wanted_words(int32_t(rule));
    for (const Range& bundles : forest_.node_bundles) {
      first_item_.push_back(items_.size());
      const uint32_t last = forest_.bundles[bundles.end - 1].edges.end;
      for (uint32_t edge = forest_.bundles[bundles.begin].edges.begin; edge < last; ++edge) {
        const int32_t rule = forest_.edge_rules[edge];
        if (!usable[rule] || !std::isfinite(edge_scores_[edge])) continue;
        for (size_t start = 0; start <= english_.size(); ++start)
          match(int32_t(edge), forest_.target(rule), start, start, {-1, -1});
      }
    }
    ForcedDerivations out;
    for (size_t item = first_item_.back(); item < items_.size(); ++item)
      if (items_[item].start == 0 && items_[item].end == english_.size())
        for (const Way& way : items_[item].ways) {
          out.scores.push_back(way.score);
          write(way, out.step_edges);
          out.first_step.push_back(int32_t(out.step_edges.size()));
        }
    return out;
  }

 private:
  bool has_only_wanted_words(int32_t rule) const {
    const Range target = forest_.target(rule);
    return std::all_of(forest_.words.begin() + target.begin, forest_.words.begin() + target.end, [&](Word word) {
      return is_gap(word) || std::find(english_.begin(), english_.end(), word) != english_.end();
    });
  }

  // The edge has written English from `start` up to `end`, and `symbols` remain.
  void match(int32_t edge, Range symbols, size_t start, size_t end, Pair tails) {
    if (!symbols.size()) return add_ways(item_for(start, end), edge, tails);
    const Word word = forest_.words[symbols.begin++];
    if (!is_gap(word)) {
      if (end < english_.size() && english_[end] == word) match(edge, symbols, start, end + 1, tails);
      return;
    }
    const int32_t node = forest_.edge_tails[edge][word - kGap];
    for (size_t item = first_item_[node]; item < first_item_[node + 1]; ++item)
      if (items_[item].start == end) {
        tails[word - kGap] = int32_t(item);
        match(edge, symbols, start, items_[item].end, tails);
      }
  }

  Item& item_for(size_t start, size_t end) {
    for (size_t item = first_item_.back(); item < items_.size(); ++item)
      if (items_[item].start == start && items_[item].end == end) return items_[item];
    return items_.emplace_back(Item{start, end, {}});
  }

  void add_ways(Item& item, int32_t edge, Pair tails) {
    const auto choices = [&](int gap) { return tails[gap] < 0 ? 1 : int32_t(items_[tails[gap]].ways.size()); };
    const auto score = [&](int gap, int32_t rank) { return tails[gap] < 0 ? 0 : items_[tails[gap]].ways[rank].score; };
    for (int32_t first = 0; first < choices(0); ++first)
      for (int32_t second = 0; second < choices(1); ++second) {
        const Way way{edge_scores_[edge] + score(0, first) + score(1, second), edge, tails, {first, second}};
        if (item.ways.size() == count_) {
          if (way.score <= item.ways.back().score) break;
          item.ways.pop_back();
        }
        const auto better = [](const Way& a, const Way& b) { return a.score > b.score; };
        item.ways.insert(std::upper_bound(item.ways.begin(), item.ways.end(), way, better), way);
      }
  }

  void write(const Way& way, std::vector<int32_t>& edges) const {
    edges.push_back(way.edge);
    for (int gap = 0; gap < 2 && way.tails[gap] >= 0; ++gap) write(items_[way.tails[gap]].ways[way.ranks[gap]], edges);
  }

  const Forest& forest_;
  const float* edge_scores_;
  const std::vector<Word>& english_;
  const size_t count_;
  std::vector<Item> items_;
  std::vector<size_t> first_item_;  // for each node so far
};

}  // namespace

ForcedDerivations force(const Forest& forest, const float* edge_scores, const std::vector<Word>& english, size_t count) {
  if (count == 0) throw std::invalid_argument("at least one derivation must be asked for");
  return Forcer(forest, edge_scores, english, count).run();
}

}  // namespace kouyi
