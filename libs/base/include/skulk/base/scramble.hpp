#pragma once

#include <cstdint>

namespace skulk {

/// SplitMix64's last step: numbers that differ in one bit come out unrelated.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

}  // namespace skulk
