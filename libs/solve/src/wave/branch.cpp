#include "wave/branch.hpp"

#include <cassert>

#include "skulk/base/scramble.hpp"

namespace skulk::solver {

std::size_t History::hash() const {
  std::size_t hash = state.hash();
  for (const CrewStates& crew : crews) hash = scrambled(hash) + crew.hash();
  return hash;
}

}  // namespace skulk::solver
