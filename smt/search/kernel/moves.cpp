#include "moves.h"

#include <algorithm>
#include <optional>

namespace kouyi {
namespace {

using Cut = std::array<int, 3>;  // a start, middle and end among a rule's Chinese symbols
using Places = std::array<uint32_t, kMaxSourceSymbols>;

// Where each Chinese symbol's English begins, or kNone.
Places english_places(const Forest& forest, int32_t rule, const Forest::Layout& layout) {
  Places places;
  places.fill(kNone);
  const Range target = forest.target(rule);
  for (uint32_t at = target.begin; at < target.end; ++at) {
    const int mask = forest.sources(at, layout);
    for (int symbol = 0; symbol < layout.symbols; ++symbol)
      if (mask >> symbol & 1) places[symbol] = std::min(places[symbol], at);
  }
  return places;
}

bool inverts(const Places& places, const Cut& cut) {
  const uint32_t left = *std::min_element(places.begin() + cut[0], places.begin() + cut[1]);
  bool linked = false;
  for (int symbol = cut[1]; symbol < cut[2]; ++symbol) {
    if (places[symbol] == kNone) continue;
    if (places[symbol] >= left) return false;
    linked = true;
  }
  return linked && left != kNone;
}

// Of those that are equally wide, the one whose middle comes last.
std::optional<Cut> widest_inversion(const Places& places, const Forest::Layout& layout) {
  for (int width = layout.symbols; width >= 2; --width)
    for (int middle = layout.symbols - 1; middle > 0; --middle)
      for (int start = std::max(0, middle - width + 1); start < middle && start + width <= layout.symbols; ++start) {
        const auto inside = [&](int gap) { return start <= gap && gap < start + width; };
        if (const Cut cut{start, middle, start + width}; inverts(places, cut))
          if (inside(layout.gaps[0]) || inside(layout.gaps[1])) return cut;
      }
  return std::nullopt;
}

}  // namespace

Moves find_moves(const Forest& forest) {
  Moves moves;
  std::vector<bool> known(forest.rule_ids.size());
  std::vector<std::optional<Cut>> by_rule(known.size());
  for (const Forest::Bundle& bundle : forest.bundles) {
    if (bundle.tails[0] < 0) continue;
    const Forest::Layout layout = forest.layout(int32_t(bundle.edges.begin));
    for (uint32_t edge = bundle.edges.begin; edge < bundle.edges.end; ++edge) {
      const int32_t rule = forest.edge_rules[edge];
      if (!known[rule]) by_rule[rule] = widest_inversion(english_places(forest, rule, layout), layout);
      known[rule] = true;
      if (const std::optional<Cut>& cut = by_rule[rule]) {
        moves.edges.push_back(int32_t(edge));
        moves.cuts.push_back({layout.starts[(*cut)[0]], layout.starts[(*cut)[1]], layout.starts[(*cut)[2]]});
      }
    }
  }
  return moves;
}

}  // namespace kouyi
