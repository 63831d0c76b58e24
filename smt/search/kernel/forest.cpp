// Bottom-up matching of dotted rules (CYK+), then glue over the result (Chiang 2007).
#include "forest.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace kouyi {
namespace {

struct Dotted {
  uint32_t trie_node;
  int symbols;
  Pair tails;
};

class Parser {
 public:
  Parser(Forest& forest, const Grammar& grammar, const std::vector<Word>& sentence, const ParseOptions& options)
      : forest_(forest), grammar_(grammar), sentence_(sentence), options_(options), length_(int(sentence.size())),
        chart_(length_, std::vector<int32_t>(length_ + 1, -1)) {}

  void parse(const std::vector<ExtraRule>& extras) {
    straight_ = add_rule(Kind::kStraight, 0, {kGap, kSecondGap});
    inverted_ = add_rule(Kind::kInverted, 0, {kSecondGap, kGap});
    std::vector<std::vector<Dotted>> dotted(length_ + 1);
    for (int start = length_ - 1; start >= 0; --start) {
      for (std::vector<Dotted>& items : dotted) items.clear();
      dotted[start].push_back({0, 0, {-1, -1}});
      for (int end = start + 1; end <= length_; ++end) {
        if (end - start <= options_.rule_span) match_rules(dotted, start, end);
        if (end - start <= options_.merge_span) merge(start, end);
        for (uint32_t id = 0; id < extras.size(); ++id)
          if (const auto& [first, last, english] = extras[id]; first == start && last == end)
            add_bundle(add_rule(Kind::kExtra, id, english), {-1, -1});
        chart_[start][end] = close_node(start, end);
        if (options_.gaps && chart_[start][end] >= 0) advance(dotted[start][0], kGap, chart_[start][end], dotted[end]);
      }
    }
    glue();
    list_edges();
  }

 private:
  void match_rules(std::vector<std::vector<Dotted>>& dotted, int start, int end) {
    for (const Dotted& item : dotted[end - 1]) advance(item, sentence_[end - 1], -1, dotted[end]);
    if (options_.gaps)
      for (int middle = start + 1; middle < end; ++middle)
        if (chart_[middle][end] >= 0)
          for (const Dotted& item : dotted[middle])
            if (item.tails[1] < 0) advance(item, kGap, chart_[middle][end], dotted[end]);
    for (const Dotted& item : dotted[end]) add_bundle(rules_at(item), item.tails);
  }

  void advance(Dotted item, Word symbol, int32_t tail, std::vector<Dotted>& into) const {
    if (item.symbols++ == kMaxSourceSymbols) return;
    item.trie_node = grammar_.child(item.trie_node, symbol);
    if (tail >= 0) item.tails[item.tails[0] >= 0] = tail;
    if (item.trie_node == kNone) return;
    grammar_.first_rule.prefetch(item.trie_node);
    grammar_.first_child.prefetch(item.trie_node);
    into.push_back(item);
  }

  void merge(int start, int end) {
    for (int middle = start + 1; middle < end; ++middle)
      if (const Pair tails{chart_[start][middle], chart_[middle][end]}; tails[0] >= 0 && tails[1] >= 0) {
        add_bundle(straight_, tails);
        add_bundle(inverted_, tails);
      }
  }

  void glue() {
    const Range start = options_.question ? add_rule(Kind::kStart, 0, {kBegin, kAsk, kGap})
                                          : add_rule(Kind::kStart, 0, {kBegin, kGap});
    const Range glue = add_rule(Kind::kGlue, 0, {kGap, kSecondGap});
    std::vector<int32_t> prefixes(length_ + 1, -1);
    for (int end = 1; end <= length_; ++end) {
      if (chart_[0][end] >= 0) add_bundle(start, {chart_[0][end], -1});
      for (int middle = 1; middle < end; ++middle)
        if (prefixes[middle] >= 0 && chart_[middle][end] >= 0) add_bundle(glue, {prefixes[middle], chart_[middle][end]});
      prefixes[end] = close_node(0, end);
    }
    if (prefixes[length_] < 0) throw std::invalid_argument("no rule covers some word of the sentence");
    add_bundle(add_rule(Kind::kGoal, 0, {kGap, kEnd}), {prefixes[length_], -1});
    close_node(0, length_);
  }

  // Copies a trie node's rules into the forest, the first time that they match.
  Range rules_at(const Dotted& item) {
    const auto [known, is_new] = copied_.try_emplace(item.trie_node);
    if (!is_new) {
      if (known->second.size() && forest_.rule_gaps[known->second.begin] != (item.tails[0] >= 0) + (item.tails[1] >= 0))
        throw DamagedPack("two ways through the grammar's trie meet");
      return known->second;
    }
    const Range rules = grammar_.first_rule.range(item.trie_node);
    const uint32_t first = uint32_t(forest_.rule_ids.size()), count = std::min(rules.size(), options_.rule_limit);
    for (uint32_t id = rules.begin; id < rules.begin + count; ++id) {
      const Range target = grammar_.first_word.range(id);
      std::array<int, 2> gaps{};
      for (uint32_t at = target.begin; at < target.end; ++at) {
        const Word word = grammar_.words[at];
        if (is_gap(word)) ++gaps[word - kGap];
        forest_.words.push_back(word);
        forest_.links.push_back(uint8_t(grammar_.links[at]));
      }
      if (gaps[0] != (item.tails[0] >= 0) || gaps[1] != (item.tails[1] >= 0))
        throw DamagedPack("a rule's two sides have different gaps");
      close_rule(Kind::kRule, id);
    }
    return known->second = {first, first + count};
  }

  Range add_rule(Kind kind, uint32_t id, const std::vector<Word>& english) {
    forest_.words.insert(forest_.words.end(), english.begin(), english.end());
    forest_.links.resize(forest_.words.size());
    close_rule(kind, id);
    return {uint32_t(forest_.rule_ids.size() - 1), uint32_t(forest_.rule_ids.size())};
  }

  void close_rule(Kind kind, uint32_t id) {
    const auto first = forest_.words.begin() + forest_.rule_first_word.back(), last = forest_.words.end();
    const auto gap = std::find_if(first, last, is_gap);
    forest_.rule_swaps.push_back(gap != last && *gap == kSecondGap);
    forest_.rule_gaps.push_back(uint8_t(std::count_if(gap, last, is_gap)));
    forest_.rule_lengths.push_back(uint32_t(std::count_if(first, last, [](Word word) { return word >= kFirstWord; })));
    forest_.rule_kinds.push_back(kind);
    forest_.rule_ids.push_back(id);
    forest_.rule_first_word.push_back(uint32_t(forest_.words.size()));
  }

  void add_bundle(Range rules, Pair tails) {
    if (!rules.size()) return;
    const uint32_t first = forest_.bundles.empty() ? 0 : forest_.bundles.back().edges.end;
    forest_.bundles.push_back({{first, first + rules.size()}, tails});
    forest_.bundle_first_edge.push_back(int32_t(first));
    bundle_first_rule_.push_back(int32_t(rules.begin));
  }

  // Comes last, when it is known how many there are.
  void list_edges() {
    const size_t count = forest_.bundles.back().edges.end;
    for (auto* column : {&forest_.edge_heads, &forest_.edge_rules, &forest_.edge_bundles}) column->resize(count);
    forest_.edge_tails.resize(count);
    for (size_t node = 0; node < forest_.node_bundles.size(); ++node)
      for (uint32_t bundle = forest_.node_bundles[node].begin; bundle < forest_.node_bundles[node].end; ++bundle) {
        const auto [edges, tails] = forest_.bundles[bundle];
        std::fill_n(&forest_.edge_heads[edges.begin], edges.size(), int32_t(node));
        std::fill_n(&forest_.edge_bundles[edges.begin], edges.size(), int32_t(bundle));
        std::fill_n(&forest_.edge_tails[edges.begin], edges.size(), tails);
        std::iota(&forest_.edge_rules[edges.begin], forest_.edge_rules.data() + edges.end, bundle_first_rule_[bundle]);
      }
  }

  // Makes a node of the bundles added since the last one, if there are any.
  int32_t close_node(int start, int end) {
    const Range bundles{forest_.node_bundles.empty() ? 0 : forest_.node_bundles.back().end,
                        uint32_t(forest_.bundles.size())};
    if (!bundles.size()) return -1;
    forest_.node_bundles.push_back(bundles);
    forest_.node_spans.push_back({start, end});
    return int32_t(forest_.node_spans.size() - 1);
  }

  Forest& forest_;
  const Grammar& grammar_;
  const std::vector<Word>& sentence_;
  const ParseOptions options_;
  const int length_;
  std::vector<std::vector<int32_t>> chart_;
  std::unordered_map<uint32_t, Range> copied_;
  std::vector<int32_t> bundle_first_rule_;
  Range straight_{}, inverted_{};
};

}  // namespace

Forest::Forest(const Grammar& grammar, const std::vector<Word>& sentence, const std::vector<ExtraRule>& extras,
               const ParseOptions& options) {
  if (sentence.empty() || sentence.size() > kMaxSentenceWords || std::any_of(sentence.begin(), sentence.end(), is_gap))
    throw std::invalid_argument("a sentence must have 1 to 64 words, and no gap");
  for (const auto& [first, last, english] : extras)
    if (std::any_of(english.begin(), english.end(), is_gap)) throw std::invalid_argument("an extra rule has a gap");
  Parser(*this, grammar, sentence, options).parse(extras);
}

Forest::Layout Forest::layout(int32_t edge) const {
  const Pair span = node_spans[edge_heads[edge]], tails = edge_tails[edge];
  Layout layout;
  int32_t position = layout.starts[0] = span[0];
  for (int gap = 0; position < span[1] && layout.symbols < kMaxSourceSymbols;) {
    if (gap < 2 && tails[gap] >= 0 && node_spans[tails[gap]][0] == position) {
      layout.gaps[gap] = layout.symbols;
      position = node_spans[tails[gap++]][1];
    } else {
      ++position;
    }
    layout.starts[++layout.symbols] = position;
  }
  return layout;
}

}  // namespace kouyi
