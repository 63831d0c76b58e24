#include "search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "joiner.h"
#include "shortfalls.h"

namespace kouyi {
namespace {

constexpr uint32_t kMostPopsReserved = 100;

struct State {
  std::array<Ends, kMaxModels> ends;
  Word first = 0, last = 0;  // kept only where merges ask for them

  bool operator==(const State& other) const {
    return first == other.first && last == other.last && ends == other.ends;
  }
  uint32_t hash() const {
    uint64_t sum = uint64_t(first) << 32 | last;
    for (const Ends& each : ends) sum = (sum + (uint64_t(each.left) << 20) + each.right) * 0x9E3779B97F4A7C15ull;
    return uint32_t(sum >> 32);
  }
};

// A run of a rule's English words, scored once however often the rule is tried; or one of its gaps.
struct Piece {
  State state;
  int gap = -1;
};

struct ScoredRule {
  Range pieces;
  SearchFeatures inside{};
};

struct RankedEdge {
  float promise;  // its score, with its own words' from the language models
  int32_t edge;

  bool operator<(const RankedEdge& other) const { return std::tie(other.promise, edge) < std::tie(promise, other.edge); }
};

struct Candidate {
  uint32_t bundle;
  std::array<uint32_t, 3> corner;  // ranks of the rule and of each tail's item
  Chart::Arc arc;
  State state;
};

class CubePruning {
 public:
  CubePruning(const Forest& forest, const float* edge_scores, const SearchOptions& options, const Reordering& reordering)
      : forest_(forest), edge_scores_(edge_scores), options_(options), reordering_(reordering) {
    for (const LanguageModel* model : options.models) joiners_.emplace_back(*model);
    rules_.reserve(forest.rule_ids.size());
    pieces_.reserve(forest.words.size());
    const size_t pops = forest.node_bundles.size() * std::min(options.pop_limit, kMostPopsReserved);
    states_.reserve(pops);
    chart_.items.reserve(pops);
    chart_.arcs.reserve(pops);
  }

  Chart run() {
    for (size_t rule = 0; rule < forest_.rule_ids.size(); ++rule) score_rule(int32_t(rule));
    find_best_edges();
    const std::vector<float> shortfall = shortfalls(forest_, best_promises());
    for (size_t node = 0; node < shortfall.size(); ++node) fill_node(node, pops_for(shortfall[node]));
    return std::move(chart_);
  }

 private:
  void score_rule(int32_t rule) {
    ScoredRule scored{{uint32_t(pieces_.size()), 0}};
    const Range target = forest_.target(rule);
    for (uint32_t at = target.begin; at < target.end; ++at) {
      const Word word = forest_.words[at];
      if (is_gap(word) || at == target.begin || pieces_.back().gap >= 0) pieces_.emplace_back();
      Piece& piece = pieces_.back();
      if (is_gap(word)) {
        piece.gap = int(word - kGap);
        continue;
      }
      for (size_t m = 0; m < joiners_.size(); ++m) scored.inside[m] += joiners_[m].append(piece.state.ends[m], word);
      if (reordering_.edge_logits) {
        if (word >= reordering_.words) throw DamagedPack("the reordering model lacks a word of the grammar");
        piece.state.first = piece.state.first ? piece.state.first : word;
        piece.state.last = word;
      }
    }
    scored.pieces.end = uint32_t(pieces_.size());
    rules_.push_back(scored);
  }

  void find_best_edges() {
    ranked_edges_.resize(forest_.edge_rules.size());
    for (size_t edge = 0; edge < ranked_edges_.size(); ++edge) {
      ranked_edges_[edge] = {edge_scores_[edge] + weigh(rules_[forest_.edge_rules[edge]].inside), int32_t(edge)};
      if (!std::isfinite(ranked_edges_[edge].promise)) throw DamagedPack("a rule's score is not a number");
    }
    for (const Forest::Bundle& bundle : forest_.bundles) rank_edge(bundle.edges.begin, bundle.edges.end);
  }

  // One step of a selection sort, since search seldom gets past a bundle's first few edges.
  void rank_edge(uint32_t place, uint32_t end) {
    const auto first = ranked_edges_.begin() + place;
    std::iter_swap(first, std::min_element(first, ranked_edges_.begin() + end));
  }

  std::vector<float> best_promises() const {
    std::vector<float> promises;
    for (const Forest::Bundle& bundle : forest_.bundles) promises.push_back(ranked_edges_[bundle.edges.begin].promise);
    return promises;
  }

  uint32_t pops_for(float shortfall) const {
    const double share = std::exp2(-shortfall * options_.focus);
    return share < 1 ? uint32_t(share * options_.pop_limit) + 1 : options_.pop_limit;
  }

  void fill_node(size_t node, uint32_t pop_limit) {
    const uint32_t first_item = uint32_t(chart_.items.size());
    candidates_.clear();
    heap_.clear();
    hashes_.clear();
    best_ = -std::numeric_limits<float>::infinity();
    for (uint32_t bundle = forest_.node_bundles[node].begin; bundle < forest_.node_bundles[node].end; ++bundle)
      push(bundle, {0, 0, 0});
    for (uint32_t pops = 0; pops < pop_limit && !heap_.empty(); ++pops) {
      std::pop_heap(heap_.begin(), heap_.end());
      const auto [score, index] = heap_.back();
      heap_.pop_back();
      if (pops && score < best_ - options_.beam) break;
      keep(candidates_[index], score, first_item);
      push_neighbours(candidates_[index].bundle, candidates_[index].corner);
    }
    ranked_items_.resize(chart_.items.size());
    std::iota(ranked_items_.begin() + first_item, ranked_items_.end(), int32_t(first_item));
    std::sort(ranked_items_.begin() + first_item, ranked_items_.end(), [&](int32_t a, int32_t b) {
      return std::tie(chart_.items[b].score, a) < std::tie(chart_.items[a].score, b);
    });
    node_items_.push_back({first_item, uint32_t(chart_.items.size())});
  }

  // Steps only along the last side that has moved and those after it, so that each corner is reached once.
  void push_neighbours(uint32_t bundle, std::array<uint32_t, 3> corner) {
    const Forest::Bundle& cube = forest_.bundles[bundle];
    for (int side = 2; side >= 0; --side) {
      const uint32_t size = side == 0                 ? cube.edges.size()
                            : cube.tails[side - 1] < 0 ? 0
                                                       : node_items_[cube.tails[side - 1]].size();
      auto next = corner;
      if (++next[side] < size) {
        if (side == 0) rank_edge(cube.edges.begin + next[0], cube.edges.end);
        push(bundle, next);
      }
      if (corner[side]) break;
    }
  }

  void push(uint32_t bundle, std::array<uint32_t, 3> corner) {
    const Forest::Bundle& cube = forest_.bundles[bundle];
    const int32_t edge = ranked_edges_[cube.edges.begin + corner[0]].edge, rule = forest_.edge_rules[edge];
    Candidate& candidate =
        candidates_.emplace_back(Candidate{bundle, corner, {edge, {-1, -1}, -1, 0, rules_[rule].inside}, {}});
    Chart::Arc& arc = candidate.arc;
    float score = 0;
    for (int i = 0; i < 2 && cube.tails[i] >= 0; ++i) {
      arc.tails[i] = ranked_items_[node_items_[cube.tails[i]].begin + corner[i + 1]];
      score += chart_.items[arc.tails[i]].score;
    }
    State& state = candidate.state;
    for (uint32_t at = rules_[rule].pieces.begin; at < rules_[rule].pieces.end; ++at) {
      const State& piece = pieces_[at].gap < 0 ? pieces_[at].state : states_[arc.tails[pieces_[at].gap]];
      for (size_t m = 0; m < joiners_.size(); ++m) arc.features[m] += joiners_[m].append(state.ends[m], piece.ends[m]);
      state.first = state.first ? state.first : piece.first;
      state.last = piece.last ? piece.last : state.last;
    }
    const Kind kind = forest_.rule_kinds[rule];
    if (reordering_.edge_logits && (kind == Kind::kStraight || kind == Kind::kInverted))
      arc.features[kMaxModels] = order_log_probability(arc, kind);
    if (kind == Kind::kStart || kind == Kind::kGlue) state.first = state.last = 0;  // no merge lies above glue
    if (kind == Kind::kGoal) state = State{};
    arc.score = edge_scores_[edge] + weigh(arc.features);
    score += arc.score;
    if (!std::isfinite(score)) throw DamagedPack("a hypothesis's score is not a number");
    best_ = std::max(best_, score);
    heap_.emplace_back(score, uint32_t(candidates_.size() - 1));
    std::push_heap(heap_.begin(), heap_.end());
  }

  float order_log_probability(const Chart::Arc& arc, Kind kind) const {
    const State &left = states_[arc.tails[0]], &right = states_[arc.tails[1]];
    const float* table = reordering_.word_logits;
    const float logit = reordering_.edge_logits[arc.edge] + table[4 * left.first] + table[4 * left.last + 1] +
                        table[4 * right.first + 2] + table[4 * right.last + 3];
    const float margin = kind == Kind::kInverted ? logit : -logit;
    return std::min(margin, 0.0f) - std::log1p(std::exp(-std::abs(margin)));
  }

  // Recombines with the node's item of the same state, if there is one.
  void keep(const Candidate& candidate, float score, uint32_t first_item) {
    const uint32_t hash = candidate.state.hash();
    size_t at = 0;
    while (at < hashes_.size() && !(hashes_[at] == hash && states_[first_item + at] == candidate.state)) ++at;
    if (at == hashes_.size()) {
      hashes_.push_back(hash);
      states_.push_back(candidate.state);
      chart_.items.push_back({score, -1});
    }
    Chart::Item& item = chart_.items[first_item + at];
    chart_.arcs.push_back(candidate.arc);
    chart_.arcs.back().next = item.first_arc;
    item = {std::max(item.score, score), int32_t(chart_.arcs.size() - 1)};
  }

  float weigh(const SearchFeatures& features) const {
    return std::inner_product(features.begin(), features.end(), options_.weights.begin(), 0.0f);
  }

  const Forest& forest_;
  const float* edge_scores_;
  const SearchOptions& options_;
  const Reordering& reordering_;
  std::vector<Joiner> joiners_;

  std::vector<Piece> pieces_;
  std::vector<ScoredRule> rules_;
  std::vector<RankedEdge> ranked_edges_;  // each bundle's, in order as far as search has gone
  std::vector<int32_t> ranked_items_;
  std::vector<Range> node_items_;
  std::vector<State> states_;  // one for each item
  Chart chart_;

  // For the node being filled.
  std::vector<Candidate> candidates_;
  std::vector<std::pair<float, uint32_t>> heap_;
  std::vector<uint32_t> hashes_;
  float best_ = 0;
};

}  // namespace

Chart search(const Forest& forest, const float* edge_scores, const SearchOptions& options, const Reordering& reordering) {
  if (options.models.size() > kMaxModels || options.pop_limit == 0)
    throw std::invalid_argument("search takes at most two language models, and a pop limit above 0");
  return CubePruning(forest, edge_scores, options, reordering).run();
}

}  // namespace kouyi
