#include "extract.h"

#include <algorithm>

namespace kouyi {
namespace {

struct Phrase {
  int start, end, target_start, target_end;

  int length() const { return end - start; }
};

uint64_t bits(int start, int end) { return (end == 64 ? 0 : uint64_t(1) << end) - (uint64_t(1) << start); }

class Extractor {
 public:
  explicit Extractor(const AlignedPair& pair) : pair_(pair) {
    for (int i = 0; i < pair.source_length; ++i) linked_ |= pair.links[i];
  }

  std::vector<Rule> run(int max_span) {
    find_phrases(max_span);
    for (size_t first = 0; first < phrases_.size(); ++first) {
      const Phrase& whole = phrases_[first];
      emit(whole, {}, 0);
      inner_.clear();
      for (size_t i = first + 1; i < phrases_.size() && phrases_[i].start < whole.end; ++i)
        if (phrases_[i].end <= whole.end) inner_.push_back(phrases_[i]);
      for (size_t i = 0; i < inner_.size(); ++i) {
        emit(whole, {inner_[i]}, 1);
        for (size_t j = i + 1; j < inner_.size(); ++j)
          if (inner_[j].start > inner_[i].end) emit(whole, {inner_[i], inner_[j]}, 2);
      }
    }
    return distinct();
  }

 private:
  // The tight phrase pairs, by start and then longest first.
  void find_phrases(int max_span) {
    for (int start = 0; start < pair_.source_length; ++start)
      for (int end = std::min(start + max_span, pair_.source_length); end > start; --end) {
        if (!pair_.links[start] || !pair_.links[end - 1]) continue;
        uint64_t inside = 0, outside = 0;
        for (int i = 0; i < pair_.source_length; ++i) (i >= start && i < end ? inside : outside) |= pair_.links[i];
        int low = 0, high = pair_.target_length;
        while (!(inside >> low & 1)) ++low;
        while (!(inside >> (high - 1) & 1)) --high;
        if (!(outside & bits(low, high))) phrases_.push_back({start, end, low, high});
      }
  }

  // Articles and auxiliaries have no Chinese, and belong with what follows; so a rule may take one on its left.
  void emit(Phrase whole, const std::array<Phrase, 2>& gaps, int gap_count) {
    int symbols = whole.length();
    for (int gap = 0; gap < gap_count; ++gap) symbols -= gaps[gap].length() - 1;
    if (symbols > kMaxSourceSymbols) return;
    build(whole, gaps, gap_count);
    if (whole.target_start > 0 && !(linked_ >> --whole.target_start & 1)) build(whole, gaps, gap_count);
  }

  void build(const Phrase& whole, const std::array<Phrase, 2>& gaps, int gap_count) {
    Rule rule;
    rule.gaps = uint8_t(gap_count);
    rule.source_hash = 1;
    std::array<uint64_t, kMaxSourceSymbols> covers{};  // the English words of each symbol
    int symbols = 0;
    uint64_t terminal_links = 0;
    for (int position = whole.start, gap = 0; position < whole.end; ++symbols) {
      if (gap < gap_count && gaps[gap].start == position) {
        rule.source[symbols] = kGap;
        covers[symbols] = bits(gaps[gap].target_start, gaps[gap].target_end);
        position = gaps[gap++].end;
      } else {
        if ((rule.source[symbols] = pair_.source[position]) == kUnknown) return;
        terminal_links |= covers[symbols] = pair_.links[position++];
        ++rule.words;
      }
      rule.source_hash = mix(rule.source_hash, rule.source[symbols]);
    }
    if (terminal_links && build_target(rule, whole, gaps, covers)) {
      rule.splits = splits(covers, symbols);
      rules_.push_back(rule);
    }
  }

  bool build_target(Rule& rule, const Phrase& whole, const std::array<Phrase, 2>& gaps,
                    const std::array<uint64_t, kMaxSourceSymbols>& covers) const {
    uint64_t hash = 2;
    for (int position = whole.target_start, at = 0; position < whole.target_end; ++at) {
      if (at == kMaxTargetSymbols) return false;
      int gap = 0;
      while (gap < rule.gaps && gaps[gap].target_start != position) ++gap;
      if (gap < rule.gaps) {
        rule.target[at] = kGap + gap;
        position = gaps[gap].target_end;
      } else {
        for (int symbol = 0; symbol < kMaxSourceSymbols; ++symbol)
          rule.links[at] |= uint8_t((covers[symbol] >> position & 1) << symbol);
        if ((rule.target[at] = pair_.target[position++]) == kUnknown) return false;
      }
      hash = mix(hash, gap < rule.gaps ? kGap : rule.target[at]);
    }
    rule.target_hash = hash << 1 | (rule.gaps == 2 && gaps[1].target_start < gaps[0].target_start);
    return true;
  }

  static bool splits(const std::array<uint64_t, kMaxSourceSymbols>& covers, int symbols) {
    for (int cut = 1; cut < symbols; ++cut) {
      uint64_t before = 0, after = 0;
      for (int symbol = 0; symbol < symbols; ++symbol) (symbol < cut ? before : after) |= covers[symbol];
      const uint64_t next = after & (~after + 1);
      if (covers[cut - 1] && covers[cut] && before < next && before & next >> 1) return true;
    }
    return false;
  }

  // One sentence gives the same rule for many sizes of gap, which must not look like many sightings.
  std::vector<Rule> distinct() const {
    std::vector<std::pair<uint64_t, uint32_t>> order;
    for (uint32_t i = 0; i < rules_.size(); ++i) order.emplace_back(rules_[i].key(), i);
    std::sort(order.begin(), order.end());
    std::vector<Rule> rules;
    rules.reserve(order.size());
    for (const auto& [key, index] : order)
      if (rules.empty() || rules.back().key() != key) rules.push_back(rules_[index]);
    return rules;
  }

  const AlignedPair& pair_;
  uint64_t linked_ = 0;
  std::vector<Phrase> phrases_, inner_;
  std::vector<Rule> rules_;
};

}  // namespace

std::vector<Rule> extract_rules(const AlignedPair& pair, int max_span) {
  if (pair.source_length > kMaxSentenceWords || pair.target_length > kMaxSentenceWords)
    throw std::invalid_argument("a sentence has more than 64 words");
  for (int i = 0; i < pair.source_length; ++i)
    if (pair.links[i] & ~bits(0, pair.target_length)) throw std::invalid_argument("a link points past its sentence");
  return Extractor(pair).run(max_span);
}

RuleCollector::RuleCollector(const uint64_t* keys, size_t count) : rules(count), votes_(count) {
  places_.reserve(count);
  for (uint32_t place = 0; place < count; ++place) places_.emplace(keys[place], place);
}

// Boyer and Moore's majority vote, which needs no list of the other candidates.
void RuleCollector::add(const AlignedPair& pair, int max_span) {
  for (const Rule& rule : extract_rules(pair, max_span))
    if (const auto found = places_.find(rule.key()); found != places_.end()) {
      const uint32_t place = found->second;
      if (votes_[place] == 0) rules[place] = rule;
      if (rules[place].links == rule.links) ++votes_[place];
      else --votes_[place];
    }
}

}  // namespace kouyi
