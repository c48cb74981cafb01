#pragma once

#include <filesystem>

#include "skulk/analysis/check.hpp"

// `docs/fix.md` says what is tried, and in which order.
namespace skulk {

/// One value of a level's file, changed or added.
struct Change {
  enum class Kind {
    kRange,
    kAngle,
    kFacing,
    kSpeed,
    kWaypoint,
    kWait,
    kTimer,
    kClock,
    kNoise,
    kNewCover,
    kNewGuard,
  };

  Kind kind = Kind::kRange;
  std::string id;    ///< Of what is changed. It is empty for the clock and for cover.
  std::string key;   ///< Such as `guards[2].range`.
  std::string from;  ///< As JSON. It is empty if the file gives no such value.
  std::string to;
};

/// How much room a route leaves a person.
struct Leeway {
  double margin = 0;      ///< Metres from all that guards see.
  Seconds late{0};        ///< At any one moment at which the player has to act.
  double spare_time = 0;  ///< A share of the time limit.
};

/// An edit after which a level meets its `expect`.
struct Fix {
  std::string words;  ///< Such as "Give sentry a range of 7.5 m (now 9 m)."
  std::vector<Change> changes;
  std::string text;  ///< The whole file, which differs only where it must. It is UTF-8.
  Level level;
  Route route{};  ///< It wins the edited level, with `leeway`. It is empty if the level is meant to be impossible.
  Leeway leeway{};
  std::vector<Outcome> outcomes{};  ///< If more is expected than a route. They all hold.
};

struct FixSearch {
  std::vector<Outcome> outcomes;  ///< Of the level as it is.
  std::vector<Fix> fixes;
  /// It is proved that there is no route even with no guards, no timers and no time limit.
  bool is_beyond_edits = false;
  bool is_cut_short = false;  ///< `keep_going` ended it. With more time the list begins in the same way.

  [[nodiscard]] bool needs_no_edit() const;
};

struct FixOptions {
  std::size_t count = 4;  ///< The most to list. A shorter list is the beginning of a longer.
  /// What is left alone: ids, and the words of `kKeepWords`. `things_to_keep` has all that mean something.
  std::vector<std::string> keep{};
  /// Only look where an edit is quick to find, for a fixed amount of work.
  bool is_quick = false;
  Looking looking = Looking::kAtTicks;
  double margin = 0;
  /// At most this many threads; 0 means one for each core. The edits do not depend on it.
  int threads = 0;
  /// Asked often, on the calling thread only, until it says no.
  std::function<bool()> keep_going{};
  /// Called on the calling thread once the outcomes are known, and again after each fix.
  std::function<void(const FixSearch&)> on_progress{};
};

/// To keep the time limit as it is, to add no cover, and to add no guard.
inline constexpr std::array<std::string_view, 3> kKeepWords{"clock", "cover", "guards"};
std::vector<std::string> things_to_keep(const Level& level);

/// Looks for small edits to a level's file, each of which makes it meet its `expect`. `file` is as for `parse_level`.
/// Throws InputError for a mistake in the level.
FixSearch find_fixes(std::string_view bytes, const std::filesystem::path& file, const FixOptions& options = {});

}  // namespace skulk
