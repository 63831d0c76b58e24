// Cube pruning (Chiang 2007): intersects a scored forest with the features that depend on English context.
#pragma once

#include "forest.h"
#include "language_model.h"

namespace kouyi {

constexpr int kMaxModels = 2;
// What the kernel computes itself: each language model's log probability, then that of a merge's order.
using SearchFeatures = std::array<float, kMaxModels + 1>;

struct SearchOptions {
  std::vector<const LanguageModel*> models;
  SearchFeatures weights;
  uint32_t pop_limit;
  float focus;  // how many times a node's pops are halved, for each point by which it looks worse than the best
  float beam;   // a hypothesis this far below its node's best is dropped
};

// Boundary-word reordering (Xiong et al. 2006). The logit of inverting is the edge's own part plus a part for
// each of four English words: the first and last of the left block, then of the right.
struct Reordering {
  const float* edge_logits = nullptr;
  const float* word_logits = nullptr;  // four to a word
  size_t words = 0;
};

// The hypotheses that survived, as a hypergraph of items (a node with a state) and the arcs that reach them.
struct Chart {
  struct Arc {
    int32_t edge;
    Pair tails;
    int32_t next;  // the item's next arc
    float score;   // without its tails'
    SearchFeatures features;
  };
  struct Item {
    float score;
    int32_t first_arc;
  };

  std::vector<Item> items;  // the last is the goal
  std::vector<Arc> arcs;
};

Chart search(const Forest& forest, const float* edge_scores, const SearchOptions& options, const Reordering& reordering);

}  // namespace kouyi
