#include "language_model.h"

#include <atomic>

namespace kouyi {
namespace {

constexpr size_t kCacheSize = size_t(1) << 17;
std::atomic<uint64_t> models_made{0};

float decode(const std::vector<float>& table, uint32_t code) {
  if (code >= table.size()) throw DamagedPack("a language model's score is not in its table");
  return table[code];
}

uint64_t hash_words(uint64_t seed, const std::array<Word, kMaxOrder - 1>& words) {
  return mix(mix(seed, uint64_t(words[0]) << 32 | words[1]), uint64_t(words[2]) << 32 | words[3]);
}

}  // namespace

uint64_t Edges::hash() const { return hash_words(hash_words(closed, left), right.words); }

LanguageModel::LanguageModel(PackedArray word_map, std::vector<NgramLevel> levels)
    : word_map_(word_map), levels_(std::move(levels)), identity_(mix(1, ++models_made << 8)) {
  if (levels_.size() < 2 || levels_.size() > kMaxOrder) throw DamagedPack("a language model's order is not 2 to 5");
}

LanguageModel::Answer* LanguageModel::thread_cache() {
  thread_local std::vector<Answer> cache(kCacheSize);
  return cache.data();
}

float LanguageModel::append(Edges& edges, Word english, Answer* cache) const {
  if (english != kBegin) return append_own(edges, word_map_[english], cache);
  edges = Edges{};
  append_own(edges, word_map_[kBegin], cache);
  edges = Edges{{}, 0, true, 0, edges.right};  // nothing comes before it, and it has no probability of its own
  return 0;
}

float LanguageModel::append(Edges& edges, const Edges& piece, Answer* cache) const {
  if (!edges.closed && edges.left_length == 0) {
    edges = piece;
    return 0;
  }
  float change = -piece.estimate;
  for (int i = 0; i < piece.left_length; ++i) change += append_own(edges, piece.left[i], cache);
  if (piece.closed) {
    change += edges.right.backoff;
    if (!edges.closed) edges.estimate += edges.right.backoff;
    edges.closed = true;
    edges.right = piece.right;
  }
  return change;
}

inline float LanguageModel::append_own(Edges& edges, Word word, Answer* cache) const {
  Context& context = edges.right;
  const uint64_t key = hash_words(identity_ + (uint64_t(context.length) << 32 | word) * 0xFF51AFD7ED558CCDull,
                                  context.words);
  Answer& answer = cache[key % kCacheSize];
  if (answer.key != key) {
    answer = look_up(context, word);
    answer.key = key;
  }
  if (!edges.closed) {
    edges.closed = answer.matched != edges.left_length + 1 || !answer.extends_left;
    edges.estimate += edges.closed ? context.backoff : answer.probability;
    if (!edges.closed) edges.left[edges.left_length++] = word;
  }
  for (int i = kMaxOrder - 2; i > 0; --i) context.words[i] = i < answer.next_length ? context.words[i - 1] : 0;
  context.words[0] = answer.next_length ? word : 0;
  context.length = answer.next_length;
  context.backoff = answer.next_backoff;
  return answer.probability;
}

uint32_t LanguageModel::extend_left(uint32_t level, uint32_t node, Word word) const {
  return levels_[level + 1].words.find(levels_[level].first_child.range(node), word);
}

LanguageModel::Answer LanguageModel::look_up(const Context& context, Word word) const {
  Answer answer{0, 0, 0, 0, 0, false};
  uint32_t level = 0, node = word;
  for (; level + 1 < levels_.size(); ++level) {
    if (const uint32_t code = levels_[level].backoffs[node]) {
      answer.next_backoff += decode(levels_[level].backoff_table, code);
      answer.next_length = uint8_t(level + 1);
    }
    const uint32_t longer = level < context.length ? extend_left(level, node, context.words[level]) : kNone;
    if (longer == kNone) {
      answer.extends_left = levels_[level].first_child.range(node).size() > 0;
      break;
    }
    node = longer;
  }
  answer.matched = uint8_t(level + 1);
  answer.probability = decode(levels_[level].probability_table, levels_[level].probabilities[node]);
  if (level < context.length) answer.probability += context.backoff - backoff_of_suffixes(context, level);
  return answer;
}

float LanguageModel::backoff_of_suffixes(const Context& context, uint32_t length) const {
  float sum = 0;
  for (uint32_t level = 0, node = context.words[0]; level < length; ++level) {
    if (level) node = extend_left(level - 1, node, context.words[level]);
    sum += decode(levels_[level].backoff_table, levels_[level].backoffs[node]);
  }
  return sum;
}

}  // namespace kouyi
