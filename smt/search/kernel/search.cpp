#include "search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace kouyi {
namespace {

struct State {
  std::array<Edges, kMaxModels> edges;
  Word first = 0, last = 0;  // kept only where merges ask for them

  bool operator==(const State& other) const {
    return first == other.first && last == other.last && edges == other.edges;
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

struct Candidate {
  uint32_t bundle;
  std::array<uint32_t, 3> corner;  // ranks of the rule and of each tail's item
  Chart::Arc arc;
  State state;
};

class CubePruning {
 public:
  CubePruning(const Forest& forest, const float* edge_scores, const SearchOptions& options, const Reordering& reordering)
      : forest_(forest), edge_scores_(edge_scores), options_(options), reordering_(reordering),
        models_(options.models.size()), cache_(LanguageModel::thread_cache()) {}

  Chart run() {
    for (size_t rule = 0; rule < forest_.rule_ids.size(); ++rule) score_rule(int32_t(rule));
    rank_edges();
    for (size_t node = 0; node < forest_.node_bundles.size(); ++node) fill_node(node);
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
      for (size_t m = 0; m < models_; ++m)
        scored.inside[m] += options_.models[m]->append(piece.state.edges[m], word, cache_);
      if (reordering_.edge_logits) {
        if (word >= reordering_.words) throw DamagedPack("the reordering model lacks a word of the grammar");
        piece.state.first = piece.state.first ? piece.state.first : word;
        piece.state.last = word;
      }
    }
    scored.pieces.end = uint32_t(pieces_.size());
    rules_.push_back(scored);
  }

  void rank_edges() {
    std::vector<float> promise(forest_.edge_rules.size());
    for (size_t edge = 0; edge < promise.size(); ++edge)
      promise[edge] = edge_scores_[edge] + weigh(rules_[forest_.edge_rules[edge]].inside);
    if (!std::all_of(promise.begin(), promise.end(), [](float score) { return std::isfinite(score); }))
      throw DamagedPack("a rule's score is not a number");
    ranked_edges_.resize(promise.size());
    std::iota(ranked_edges_.begin(), ranked_edges_.end(), 0);
    for (const Forest::Bundle& bundle : forest_.bundles)
      std::sort(ranked_edges_.begin() + bundle.edges.begin, ranked_edges_.begin() + bundle.edges.end,
                [&](int32_t a, int32_t b) { return std::tie(promise[b], a) < std::tie(promise[a], b); });
  }

  void fill_node(size_t node) {
    const uint32_t first_item = uint32_t(chart_.items.size());
    candidates_.clear();
    heap_.clear();
    hashes_.clear();
    best_ = -std::numeric_limits<float>::infinity();
    for (uint32_t bundle = forest_.node_bundles[node].begin; bundle < forest_.node_bundles[node].end; ++bundle)
      push(bundle, {0, 0, 0});
    for (uint32_t pops = 0; pops < options_.pop_limit && !heap_.empty(); ++pops) {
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
      if (++next[side] < size) push(bundle, next);
      if (corner[side]) break;
    }
  }

  void push(uint32_t bundle, std::array<uint32_t, 3> corner) {
    const Forest::Bundle& cube = forest_.bundles[bundle];
    const int32_t edge = ranked_edges_[cube.edges.begin + corner[0]], rule = forest_.edge_rules[edge];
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
      for (size_t m = 0; m < models_; ++m)
        arc.features[m] += options_.models[m]->append(state.edges[m], piece.edges[m], cache_);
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
    const uint64_t hash = mix(candidate.state.edges[0].hash(), candidate.state.edges[1].hash());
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
  const size_t models_;
  LanguageModel::Answer* cache_;

  std::vector<Piece> pieces_;
  std::vector<ScoredRule> rules_;
  std::vector<int32_t> ranked_edges_, ranked_items_;
  std::vector<Range> node_items_;
  std::vector<State> states_;  // one for each item
  Chart chart_;

  // For the node being filled.
  std::vector<Candidate> candidates_;
  std::vector<std::pair<float, uint32_t>> heap_;
  std::vector<uint64_t> hashes_;
  float best_ = 0;
};

}  // namespace

Chart search(const Forest& forest, const float* edge_scores, const SearchOptions& options, const Reordering& reordering) {
  if (options.models.size() > kMaxModels || options.pop_limit == 0)
    throw std::invalid_argument("search takes at most two language models, and a pop limit above 0");
  return CubePruning(forest, edge_scores, options, reordering).run();
}

}  // namespace kouyi
