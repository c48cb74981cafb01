#pragma once

#include "fix/examiner.hpp"

// The three searches for edits that meet one demand. Each hands over different drafts, about the smallest first, until
// `accept` says that it wants no more.
namespace skulk::fixing {

enum class Reply {
  kListed,
  kPassedOver,  ///< It breaks another intent, so one like it is still wanted.
  kEnough,
};
using Accept = std::function<Reply(Candidate)>;

/// For a demand that wants a route. Each candidate has one.
void propose_openings(const Examiner& examiner, const Draft& draft, const Demand& demand, const Accept& accept);

/// For a demand that wants none, which `unwanted` breaks. `intended` is a route for `solvable`, and either may be
/// empty. If no edit is proved to do and leaves such a route, it hands over some that seem to close every way.
void propose_closings(const Examiner& examiner, const Draft& draft, const Demand& demand, const Route& unwanted,
                      const Demand& solvable, const Way& intended, const Accept& accept);

/// For intents that are no demand, such as a count of strategies. Each candidate passes the whole check.
void propose_by_trial(const Examiner& examiner, const Draft& draft, const Route& route, const Accept& accept);

/// Whether two edits would seem the same to a designer: they change the same kind of value of the same thing.
inline bool is_alike(const Edit& a, const Edit& b) {
  // What a noise does is changed in very different ways.
  if (a.kind == Change::Kind::kNoise && a.settings.front().path.back() != b.settings.front().path.back()) return false;
  return a.kind == b.kind &&
         std::ranges::find_first_of(a.settings, b.settings, {}, &Setting::id, &Setting::id) != a.settings.end();
}

}  // namespace skulk::fixing
