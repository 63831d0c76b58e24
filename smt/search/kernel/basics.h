// The small types that the whole kernel uses.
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

}  // namespace kouyi
