// The loops of smt/features that NumPy is too slow for.
#include <algorithm>
#include <numeric>

#include "arrays.h"
#include "moves.h"
#include "shared_trees.h"
#include "word_pairs.h"

namespace kouyi {
namespace {

// Codes of one feature of the grammar's rules, and the values that they stand for.
using RuleScore = std::tuple<PackedArray, std::vector<float>>;
struct RuleScores {
  std::vector<RuleScore> columns;
};

nb::object score_rules(const RuleScores& scores, const Forest& forest) {
  const size_t rules = forest.rule_ids.size(), width = scores.columns.size();
  for (size_t rule = 0; rule < rules; ++rule)
    if (rule == 0 || forest.rule_ids[rule] / 32 != forest.rule_ids[rule - 1] / 32)
      for (const auto& [codes, table] : scores.columns) codes.prefetch(forest.rule_ids[rule]);
  std::vector<float> values(rules * width);
  for (size_t column = 0; column < width; ++column) {
    const auto& [codes, table] = scores.columns[column];
    for (size_t rule = 0; rule < rules; ++rule) {
      if (forest.rule_kinds[rule] != Kind::kRule) continue;
      const uint32_t code = codes[forest.rule_ids[rule]];
      if (code >= table.size()) throw DamagedPack("a rule's score is not in its table");
      values[rule * width + column] = table[code];
    }
  }
  return nb::ndarray<nb::numpy, float>(values.data(), {rules, width}).cast(nb::rv_policy::copy);
}

// Searches for many keys in step, so that their waits for memory overlap.
template <typename Key>
nb::object find_sorted(Input<Key> known_array, Input<Key> key_array) {
  constexpr size_t kTogether = 64;
  const Key *known = known_array.data(), *keys = key_array.data();
  const size_t size = known_array.size();
  std::vector<int64_t> places(key_array.size());
  for (size_t first = 0; size && first < places.size(); first += kTogether) {
    const size_t last = std::min(first + kTogether, places.size());
    for (size_t count = size; count > 1; count -= count / 2)
      for (size_t at = first; at < last; ++at) places[at] += count / 2 * (known[places[at] + count / 2] <= keys[at]);
    for (size_t at = first; at < last; ++at) places[at] = known[places[at]] == keys[at] ? places[at] : int64_t(size);
  }
  return copy_out(places);
}

nb::object checked_word_pairs(const Forest& forest, Input<float, 2> table, Input<int64_t> columns) {
  const auto in_table = [&](int64_t column) { return uint64_t(column) < table.shape(1); };
  if (table.shape(0) != size_t(forest.node_spans.back()[1]) || columns.size() != forest.words.size() + 1 ||
      !std::all_of(columns.data(), columns.data() + columns.size(), in_table))
    throw std::invalid_argument("the table must have a row for each Chinese word, and a column for each English one");
  return copy_out(sum_word_pairs(forest, {table.data(), table.shape(1), columns.data()}));
}

// `splits` has those of all the trees, end to end, and `counts` says how many each has.
SharedTrees checked_trees(Input<int64_t, 2> usual_middles, Input<int32_t, 2> splits, const std::vector<uint32_t>& counts) {
  if (usual_middles.shape(0) < 2 || usual_middles.shape(0) != usual_middles.shape(1) || splits.shape(1) != 3 ||
      std::accumulate(counts.begin(), counts.end(), uint64_t(0)) != splits.shape(0))
    throw std::invalid_argument("the middles must be square, and the splits as many as were counted");
  std::vector<std::vector<Split>> trees;
  const int32_t* row = splits.data();
  for (uint32_t count : counts)
    for (Split& split : trees.emplace_back(count)) {
      split = {row[0], row[1], row[2]};
      row += 3;
    }
  return share_subtrees(int32_t(usual_middles.shape(0) - 1), usual_middles.data(), trees);
}

}  // namespace

void bind_scoring(nb::module_& module) {
  nb::class_<RuleScores>(module, "RuleScores").def(nb::init<std::vector<RuleScore>>()).def("of", &score_rules);
  module.def("find_sorted", &find_sorted<int64_t>).def("find_sorted", &find_sorted<uint32_t>);
  module.def("sum_word_pairs", &checked_word_pairs);

  nb::class_<Moves> moves(module, "Moves");
  def_array(moves, "edges", &Moves::edges);
  def_array(moves, "cuts", &Moves::cuts);
  module.def("find_moves", &find_moves);

  nb::class_<SharedTrees> trees(module, "SharedTrees");
  def_array(trees, "children", &SharedTrees::children);
  def_array(trees, "spans", &SharedTrees::spans);
  def_array(trees, "first_merge", &SharedTrees::first_merge);
  def_array(trees, "tree_merges", &SharedTrees::tree_merges);
  module.def("share_subtrees", &checked_trees);
}

}  // namespace kouyi
