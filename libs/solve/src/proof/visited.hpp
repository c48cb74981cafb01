#pragma once

#include <string>
#include <unordered_map>

#include "proof/branch.hpp"

namespace skulk::solver::proof {

/// The cells that have been played on from, for each state of the guards.
///
/// Equal states have equal futures. So a player need not be followed from a cell if one has been who was there no
/// later, with as much done and as many uses left.
class Visited {
 public:
  /// Both must outlive it.
  Visited(const GameRules& rules, const RasterLevel& raster);

  /// Takes those cells out of a branch, and notes the rest, which must then be played on from. Returns the work done.
  Work claim(Branch& branch);
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Visit {
    Tick tick = 0;
    Sheet sheet;
  };
  struct Entry {
    std::vector<Visit> visits;
    std::size_t bytes = 0;
    bool has_recurred = false;
  };

  [[nodiscard]] bool is_as_good(const RuleState& one, const RuleState& other) const;
  void take_out(const Visit& visit, Tick tick, Sheet& sheet) const;
  void make_room();

  const GameRules& rules_;
  const RasterLevel& raster_;
  FactSet exact_ = 0;  // To have more of these facts may be better or worse.
  std::unordered_map<std::string, Entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace skulk::solver::proof
