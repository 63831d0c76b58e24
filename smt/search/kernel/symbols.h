// The word ids that mean something to the kernel. smt/pack/vocabulary.py puts them first in every vocabulary.
#pragma once

#include "basics.h"

namespace kouyi {

constexpr Word kUnknown = 0;
constexpr Word kGap = 1;        // on the Chinese side, either gap; on the English side, the first
constexpr Word kSecondGap = 2;
constexpr Word kBegin = 3;
constexpr Word kEnd = 4;
constexpr Word kAsk = 5;        // follows kBegin in a question, so that language models expect its word order
constexpr Word kFirstWord = 6;

constexpr int kMaxSourceSymbols = 5;
constexpr int kMaxTargetSymbols = 10;
constexpr int kMaxSentenceWords = 64;  // positions are held in 64-bit masks

inline bool is_gap(Word word) { return word == kGap || word == kSecondGap; }

}  // namespace kouyi
