#include "certify/sure_hearing.hpp"

#include "skulk/world/detection.hpp"

namespace skulk::solver::certify {

Cells surely_heard(const World& world, const Lattice& lattice, GuardId guard, Vec2 at, Gait gait) {
  const auto share_on = [&](const Block& block, const LoudGround* ground) {
    const Disc earshot{at, earshot_on(world, gait, ground)};
    if (earshot.radius == 0 || !block.touches(earshot) || (ground != nullptr && !block.touches(ground->area)))
      return Share::kNone;
    return block.is_in(earshot) && (ground == nullptr || block.is_in(ground->area)) ? Share::kAll : Share::kSome;
  };
  const auto listens_at = [&](Vec2 corner) { return can_listen(world, guard, at, corner); };
  return lattice.carve(Disc{at, longest_earshot(world, gait)}.bounds(), [&](const Block& block) {
    Share heard = share_on(block, nullptr);
    for (const LoudGround& ground : world.terrain().loud_ground()) heard = std::max(heard, share_on(block, &ground));
    if (heard != Share::kAll) return heard;
    // A storey is convex, so the corners speak for the block.
    return std::ranges::all_of(block.corners(), listens_at) ? Share::kAll : Share::kSome;
  });
}

}  // namespace skulk::solver::certify
