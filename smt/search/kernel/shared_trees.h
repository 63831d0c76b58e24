// Binary trees over one sentence, in which a subtree that several have is held once.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace kouyi {

using Split = std::array<int32_t, 3>;  // a start, middle and end

// The sentence's words are nodes 0 onwards. The merges follow, lowest first.
struct SharedTrees {
  std::vector<std::array<int32_t, 2>> children, spans;  // for each merge
  std::vector<int32_t> first_merge{0};                  // of each height
  std::vector<int32_t> tree_merges;                     // each tree's in turn, children before their parents
};

// A tree is the splits that it must have, ignoring any with an empty part. Its other spans are split where
// `usual_middles` says, which has a row for each start and a column for each end.
SharedTrees share_subtrees(int32_t length, const int64_t* usual_middles, const std::vector<std::vector<Split>>& trees);

}  // namespace kouyi
