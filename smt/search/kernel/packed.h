// Integers packed in blocks of 64, each block at the width that its own range needs. Written by smt/pack/packed.py.
#pragma once

#include <algorithm>

#include "basics.h"

namespace kouyi {

// Only a hint, so compilers other than GCC and Clang do without it.
inline void fetch_early([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
  __asm__ volatile("");  // or GCC finds that the caller has no effect, and drops it
#endif
}

// Layout, in 64-bit words: the count; a header for each block and one more (the block's least value in the high
// half, its first data word in the low half); the data; two words of padding. A block of width w takes w words.
class PackedArray {
 public:
  PackedArray(const uint64_t* words, size_t length) {
    if (length < 4 || words[0] >= kNone || (words[0] + 63) / 64 + 4 > length)
      throw DamagedPack("an array is shorter than its count says");
    size_ = uint32_t(words[0]);
    const size_t blocks = (words[0] + 63) / 64;
    headers_ = words + 1;
    data_ = headers_ + blocks + 1;
    for (size_t block = 0; block < blocks; ++block)
      if (int64_t width = int64_t(uint32_t(headers_[block + 1])) - uint32_t(headers_[block]); width < 0 || width > 32)
        throw DamagedPack("an array has a block of impossible width");
    if (uint32_t(headers_[blocks]) + blocks + 4 > length) throw DamagedPack("an array's blocks run past its end");
  }

  uint32_t size() const { return size_; }

  uint32_t operator[](uint32_t index) const {
    check(index);
    return block(index / 64)[index % 64];
  }

  // For an array of offsets: the stretch that belongs to `index`.
  Range range(uint32_t index) const {
    const Range range{(*this)[index], (*this)[index + 1]};
    if (range.end < range.begin) throw DamagedPack("offsets run backwards");
    return range;
  }

  // Begins to bring a value from memory, so that the wait for it overlaps other waits.
  void prefetch(uint32_t index) const {
    if (index >= size_) return;
    const Block values = block(index / 64);
    fetch_early(values.data + index % 64 * values.width / 64);
  }

  // The part of the sorted stretch `within`, all in one block, where `value` would stand. A block that lies wholly
  // in the stretch begins with its least value, so the headers alone lead there.
  Range narrow(Range within, uint32_t value) const {
    if (!within.size()) return within;
    check(within.end - 1);
    const uint32_t first = within.begin / 64, last = (within.end - 1) / 64;
    if (first == last) return within;
    const uint32_t found = last_at_most({first, last}, value, LeastValues{headers_});
    if (found + 1 == last && block(last)[0] <= value) return {64 * last, within.end};
    return {std::max(within.begin, 64 * found), 64 * found + 64};
  }

  // Where `value` stands in the sorted stretch `within`, or kNone.
  uint32_t find(Range within, uint32_t value) const {
    if (!within.size()) return kNone;
    within = narrow(within, value);
    const Block values = block(within.begin / 64);
    const uint32_t start = within.begin / 64 * 64;
    const uint32_t found = last_at_most({within.begin - start, within.end - start}, value, values);
    return values[found] == value ? start + found : kNone;
  }

 private:
  struct Block {
    const uint64_t* data;
    uint32_t least, width;

    uint32_t operator[](uint32_t index) const {
      const uint32_t bit = index * width;
      const uint64_t bits = data[bit / 64] >> bit % 64 | data[bit / 64 + 1] << 1 << (63 - bit % 64);
      return least + uint32_t(bits & ((uint64_t(1) << width) - 1));
    }
  };
  struct LeastValues {
    const uint64_t* headers;

    uint32_t operator[](uint32_t block) const { return uint32_t(headers[block] >> 32); }
  };

  // The first of `places` is the answer if no other is, and is not read. No branch depends on the values.
  template <typename Values>
  static uint32_t last_at_most(Range places, uint32_t value, const Values& values) {
    uint32_t first = places.begin;
    for (uint32_t count = places.size(); count > 1; count -= count / 2)
      first += values[first + count / 2] <= value ? count / 2 : 0;
    return first;
  }

  Block block(uint32_t number) const {
    const uint64_t header = headers_[number];
    return {data_ + uint32_t(header), uint32_t(header >> 32), uint32_t(headers_[number + 1]) - uint32_t(header)};
  }

  void check(uint32_t index) const {
    if (index >= size_) throw DamagedPack("an offset points outside its array");
  }

  const uint64_t* headers_;
  const uint64_t* data_;
  uint32_t size_;
};

}  // namespace kouyi
