// Scores English inside out, as a chart joins it, with minimal left and right states (Heafield et al. 2011).
#pragma once

#include <array>
#include <vector>

#include "language_model.h"

namespace kouyi {

// What a stretch of English must remember in order to be joined to others. N-grams go by their Joiner's numbers.
struct Ends {
  uint32_t left = 0;    // the first words, whose scores more context may change
  uint32_t right = 0;   // the last words, which can still affect what follows
  bool closed = false;  // a word follows `left` that more context can change only by a back-off weight

  bool operator==(const Ends& other) const {
    return left == other.left && right == other.right && closed == other.closed;
  }
};

// One sentence has few English words, which search combines again and again. So this numbers the n-grams that it
// meets and remembers every answer, and each question costs at most one search of the model's trie.
class Joiner {
 public:
  explicit Joiner(const LanguageModel& model);

  // Both add to the end of `ends`, and return the change in log probability.
  float append(Ends& ends, Word english);
  float append(Ends& ends, const Ends& piece);

 private:
  // Number 0 is the empty one.
  struct Ngram {
    std::array<uint32_t, kMaxOrder - 2> prefixes;  // shortest first
    uint32_t length;
    uint32_t suffix;   // without its first word
    uint32_t context;  // its longest suffix that some n-gram continues, which may be itself
    Word first, last;
    Range extensions;
    float probability, backoff;
    float backoffs;  // the sum over all its suffixes
  };
  struct Answer {
    uint64_t question = 0;
    uint32_t match = 0;  // the longest n-gram that the word ends; 0 in a free slot
    float probability = 0;
  };

  float append_own(Ends& ends, Word word);
  Answer ask(uint32_t context, Word word);
  Answer back_off(uint32_t context, Word word);
  uint32_t add_ngram(uint32_t prefix, Word last, uint32_t suffix, uint32_t place);
  Answer& slot(uint64_t question);
  void remember(const Answer& answer);

  const LanguageModel& model_;
  std::vector<Ngram> ngrams_;
  std::vector<Answer> answers_;  // an open-addressed table, whose size is a power of two
  size_t answered_ = 0;
};

inline Joiner::Answer& Joiner::slot(uint64_t question) {
  const size_t mask = answers_.size() - 1;
  size_t at = size_t(question * 0x9E3779B97F4A7C15ull >> 32) & mask;
  while (answers_[at].question != question && answers_[at].match) at = (at + 1) & mask;
  return answers_[at];
}

inline Joiner::Answer Joiner::ask(uint32_t context, Word word) {
  const Answer& known = slot(uint64_t(context) << 32 | word);
  return known.match ? known : back_off(context, word);
}

inline float Joiner::append_own(Ends& ends, Word word) {
  const Answer answer = ask(ends.right, word);
  const Ngram& match = ngrams_[answer.match];
  if (!ends.closed) {
    ends.closed = match.length != ngrams_[ends.left].length + 1 || !match.extensions.size();
    if (!ends.closed) ends.left = answer.match;
  }
  ends.right = match.context;
  return answer.probability;
}

inline float Joiner::append(Ends& ends, const Ends& piece) {
  if (!ends.closed && !ends.left) {
    ends = piece;
    return 0;
  }
  float change = 0;
  const uint32_t length = ngrams_[piece.left].length;
  for (uint32_t done = 1; done <= length; ++done) {
    const uint32_t alone = done < length ? ngrams_[piece.left].prefixes[done - 1] : piece.left;
    change -= ngrams_[alone].probability;
    change += append_own(ends, ngrams_[alone].last);
    if (ends.closed && ends.right == ngrams_[alone].context) {  // the rest cannot see what it was joined to
      ends.right = piece.right;
      return change;
    }
  }
  if (piece.closed) {
    change += ngrams_[ends.right].backoffs - ngrams_[piece.left].backoffs;
    ends.closed = true;
    ends.right = piece.right;
  }
  return change;
}

}  // namespace kouyi
