// Forced decoding: the best derivations of a forest whose English is exactly a given sentence.
#pragma once

#include "forest.h"

namespace kouyi {

// Laid end to end, best first. Each one's steps are in pre-order, with children in Chinese order.
struct ForcedDerivations {
  std::vector<float> scores;
  std::vector<int32_t> first_step{0}, step_edges;
};

// `english` includes the markers that the forest writes at its ends. An edge scored minus infinity is never used.
ForcedDerivations force(const Forest& forest, const float* edge_scores, const std::vector<Word>& english, size_t count);

}  // namespace kouyi
