#include "joiner.h"

#include <utility>

namespace kouyi {
namespace {

constexpr size_t kFirstSlots = size_t(1) << 12;  // enough for most short sentences

}  // namespace

Joiner::Joiner(const LanguageModel& model) : model_(model), answers_(kFirstSlots) {
  ngrams_.reserve(kFirstSlots / 4);
  ngrams_.push_back({});
}

float Joiner::append(Ends& ends, Word english) {
  const Word word = model_.own_word(english);
  if (english != kBegin) return append_own(ends, word);
  const uint32_t begin = ask(0, word).match;
  ends = {0, ngrams_[begin].context, true};  // nothing comes before it, and it has no probability of its own
  return 0;
}

// The answer for a context one word shorter, unless that word extends its match.
Joiner::Answer Joiner::back_off(uint32_t context, Word word) {
  Answer answer;
  uint32_t place = word;
  if (context) {
    answer = ask(ngrams_[context].suffix, word);
    const Ngram &before = ngrams_[context], &match = ngrams_[answer.match];
    place = match.length == before.length ? model_.find(match.length, match.extensions, before.first) : kNone;
    answer.probability += before.backoff;
  }
  if (!context || place != kNone) {
    answer.match = add_ngram(context, word, answer.match, place);
    answer.probability = ngrams_.back().probability;
  }
  answer.question = uint64_t(context) << 32 | word;
  remember(answer);
  return answer;
}

uint32_t Joiner::add_ngram(uint32_t prefix, Word last, uint32_t suffix, uint32_t place) {
  const uint32_t number = uint32_t(ngrams_.size());
  Ngram ngram = ngrams_[prefix];
  if (prefix && ngram.length <= ngram.prefixes.size()) ngram.prefixes[ngram.length - 1] = prefix;
  const LanguageModel::Entry entry = model_.entry(++ngram.length, place);
  ngram.suffix = suffix;
  ngram.context = entry.continued ? number : ngrams_[suffix].context;
  ngram.first = prefix ? ngram.first : last;
  ngram.last = last;
  ngram.extensions = entry.extensions;
  ngram.probability = entry.probability;
  ngram.backoff = entry.backoff;
  ngram.backoffs = entry.backoff + ngrams_[suffix].backoffs;
  ngrams_.push_back(ngram);
  return number;
}

void Joiner::remember(const Answer& answer) {
  if (2 * ++answered_ > answers_.size())
    for (const Answer& old : std::exchange(answers_, std::vector<Answer>(2 * answers_.size())))
      if (old.match) slot(old.question) = old;
  slot(answer.question) = answer;
}

}  // namespace kouyi
