// Integers packed in blocks of 64, each block at the width that its own range needs. Written by smt/pack/packed.py.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>

namespace kouyi {

using Word = uint32_t;
constexpr uint32_t kNone = UINT32_MAX;

struct DamagedPack : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15ull;
  hash ^= hash >> 32;
  hash *= 0xD6E8FEB86659FD93ull;
  return hash ^ (hash >> 29);
}

struct Range {
  uint32_t begin, end;
  uint32_t size() const { return end - begin; }
};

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
    if (index >= size_) throw DamagedPack("an offset points outside its array");
    const uint64_t header = headers_[index / 64];
    const uint32_t width = uint32_t(headers_[index / 64 + 1]) - uint32_t(header);
    const uint32_t bit = index % 64 * width;
    const uint64_t* at = data_ + uint32_t(header) + bit / 64;
    const uint64_t bits = at[0] >> bit % 64 | at[1] << 1 << (63 - bit % 64);
    return uint32_t(header >> 32) + uint32_t(bits & ((uint64_t(1) << width) - 1));
  }

  // For an array of offsets: the stretch that belongs to `index`.
  Range range(uint32_t index) const {
    const Range range{(*this)[index], (*this)[index + 1]};
    if (range.end < range.begin) throw DamagedPack("offsets run backwards");
    return range;
  }

  // Where `value` stands in the sorted stretch `within`, or kNone.
  uint32_t find(Range within, uint32_t value) const {
    while (within.begin < within.end) {
      const uint32_t middle = within.begin + within.size() / 2, found = (*this)[middle];
      if (found == value) return middle;
      if (found < value) within.begin = middle + 1;
      else within.end = middle;
    }
    return kNone;
  }

 private:
  const uint64_t* headers_;
  const uint64_t* data_;
  uint32_t size_;
};

}  // namespace kouyi
