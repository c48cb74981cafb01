#pragma once

namespace skulk::solver {

/// Which way a wave rounds.
enum class Side {
  kInner,  ///< Cells stand for their centres, and only what is surely legal is allowed. It yields routes.
  kOuter,  ///< Cells stand for all their points, and only what is surely illegal is ruled out. It yields proofs.
};

/// How finely a wave cuts up space and time.
struct Resolution {
  Side side = Side::kOuter;
  /// The player's stride in cells. For an outer wave it is a whole number, or one over a whole number.
  double cells_per_tick = 1;
  /// Outer: the wave is pulled back to a circle each time that it has grown by this many cells.
  int tether = 0;
};

}  // namespace skulk::solver
