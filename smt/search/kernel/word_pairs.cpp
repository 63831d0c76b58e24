#include "word_pairs.h"

namespace kouyi {
namespace {

std::array<float, 3> sum_rule(const Forest& forest, int32_t rule, const Forest::Layout& layout,
                              const WordPairScores& scores) {
  const auto score = [&](int symbol, size_t at) {
    return scores.table[layout.starts[symbol] * scores.width + scores.columns[at]];
  };
  std::array<float, 3> sums{};
  int owner = layout.symbols - 1, translated = 0;
  const Range target = forest.target(rule);
  for (uint32_t at = target.end; at-- > target.begin;) {
    const int mask = forest.sources(at, layout);
    for (int symbol = layout.symbols - 1; symbol >= 0; --symbol) owner = mask >> symbol & 1 ? symbol : owner;
    if (forest.words[at] > kSecondGap) sums[mask == 0] += score(owner, at);
    translated |= mask;
  }
  for (int symbol = 0; symbol < layout.symbols; ++symbol)
    if (!(translated >> symbol & 1)) sums[2] += score(symbol, forest.words.size());
  return sums;
}

}  // namespace

std::vector<std::array<float, 3>> sum_word_pairs(const Forest& forest, const WordPairScores& scores) {
  std::vector<std::array<float, 3>> sums(forest.edge_rules.size());
  for (const Forest::Bundle& bundle : forest.bundles) {
    if (forest.rule_kinds[forest.edge_rules[bundle.edges.begin]] != Kind::kRule) continue;
    const Forest::Layout layout = forest.layout(int32_t(bundle.edges.begin));
    for (uint32_t edge = bundle.edges.begin; edge < bundle.edges.end; ++edge)
      sums[edge] = sum_rule(forest, forest.edge_rules[edge], layout, scores);
  }
  return sums;
}

}  // namespace kouyi
