// Finds the two runs of Chinese that an edge makes change places, whatever the shape of its rule.
#pragma once

#include "forest.h"

namespace kouyi {

struct Moves {
  std::vector<int32_t> edges;                // those that invert a run with a gap in it
  std::vector<std::array<int32_t, 3>> cuts;  // for each, the start, middle and end of its widest such inversion
};

Moves find_moves(const Forest& forest);

}  // namespace kouyi
