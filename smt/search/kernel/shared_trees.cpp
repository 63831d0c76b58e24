#include "shared_trees.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <unordered_map>

namespace kouyi {
namespace {

class Builder {
 public:
  Builder(int32_t length, const int64_t* usual_middles)
      : length_(length), usual_middles_(usual_middles), middles_(size_t(length + 1) * (length + 1)), heights_(length) {}

  void add(const std::vector<Split>& splits) {
    for (const auto& [start, middle, end] : splits) {
      if (start < 0 || start > end || end > length_) throw std::invalid_argument("a split lies outside the sentence");
      if (start < middle && middle < end) middles_[place(start, end)] = middle;
    }
    node(0, length_);
    for (const auto& [start, middle, end] : splits) middles_[place(start, end)] = 0;
  }

  SharedTrees by_height() const {
    std::vector<int32_t> order(heights_.size()), numbers(order.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int32_t a, int32_t b) { return heights_[a] < heights_[b]; });
    for (size_t number = 0; number < order.size(); ++number) numbers[order[number]] = int32_t(number);
    SharedTrees sorted;
    for (size_t number = length_; number < order.size(); ++number) {
      const auto [left, right] = found_.children[order[number] - length_];
      sorted.children.push_back({numbers[left], numbers[right]});
      sorted.spans.push_back(found_.spans[order[number] - length_]);
      sorted.first_merge.resize(heights_[order[number]] + 1);
      sorted.first_merge.back() = int32_t(sorted.children.size());
    }
    for (int32_t merge : found_.tree_merges) sorted.tree_merges.push_back(numbers[merge + length_] - length_);
    return sorted;
  }

 private:
  size_t place(int32_t start, int32_t end) const { return size_t(start) * (length_ + 1) + end; }

  int32_t node(int32_t start, int32_t end) {
    if (end - start == 1) return start;
    const int64_t middle = middles_[place(start, end)] ? middles_[place(start, end)] : usual_middles_[place(start, end)];
    if (middle <= start || middle >= end) throw std::invalid_argument("a span of a tree has no split");
    const int32_t left = node(start, int32_t(middle)), right = node(int32_t(middle), end);
    const auto [known, is_new] = numbers_.try_emplace(uint64_t(left) << 32 | uint32_t(right), int32_t(heights_.size()));
    if (is_new) {
      heights_.push_back(std::max(heights_[left], heights_[right]) + 1);
      found_.children.push_back({left, right});
      found_.spans.push_back({start, end});
    }
    found_.tree_merges.push_back(known->second - length_);
    return known->second;
  }

  const int32_t length_;
  const int64_t* usual_middles_;
  std::vector<int32_t> middles_;  // those of the tree in hand; 0 for none
  std::vector<int32_t> heights_;  // for each node
  std::unordered_map<uint64_t, int32_t> numbers_;
  SharedTrees found_;  // with the merges in the order that they were met
};

}  // namespace

SharedTrees share_subtrees(int32_t length, const int64_t* usual_middles, const std::vector<std::vector<Split>>& trees) {
  Builder builder(length, usual_middles);
  for (const std::vector<Split>& splits : trees) builder.add(splits);
  return builder.by_height();
}

}  // namespace kouyi
