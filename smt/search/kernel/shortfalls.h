// How promising each node of a forest is, by inside and outside Viterbi scores.
#pragma once

#include <algorithm>
#include <limits>

#include "forest.h"

namespace kouyi {

// For each node, how far the best derivation that uses it falls below the best of all. Infinite if none does.
inline std::vector<float> shortfalls(const Forest& forest, const std::vector<float>& bundle_scores) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  const size_t nodes = forest.node_bundles.size();
  std::vector<float> best(nodes, -kInfinity), by_bundle = bundle_scores, shortfall(nodes, kInfinity);
  for (size_t node = 0; node < nodes; ++node)
    for (uint32_t bundle = forest.node_bundles[node].begin; bundle < forest.node_bundles[node].end; ++bundle) {
      for (int32_t tail : forest.bundles[bundle].tails) by_bundle[bundle] += tail < 0 ? 0 : best[tail];
      best[node] = std::max(best[node], by_bundle[bundle]);
    }
  shortfall.back() = 0;
  for (size_t node = nodes; node-- > 0;)
    for (uint32_t bundle = forest.node_bundles[node].begin; bundle < forest.node_bundles[node].end; ++bundle)
      for (int32_t tail : forest.bundles[bundle].tails)
        if (tail >= 0) shortfall[tail] = std::min(shortfall[tail], shortfall[node] + (best[node] - by_bundle[bundle]));
  return shortfall;
}

}  // namespace kouyi
