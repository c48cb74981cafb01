#pragma once

#include <cstdint>

#include "skulk/analysis/explain.hpp"
#include "skulk/analysis/maps.hpp"

// `docs/analysis.md` defines each finding, and says how sure it is.
namespace skulk {

enum class Certainty {
  kProved,
  kBounded,  ///< The true figure is proved to lie within the limits that are given.
  kSampled,  ///< It is what a limited search found.
};

/// A moment at which a guard notices the player, or is near.
struct Encounter {
  GuardId guard{};
  Tick tick = 0;
  Vec2 at;  ///< Of the player.
};

/// For a key or a switch too.
struct DistractionFinding {
  enum class Kind {
    kNeeded,       ///< There is no route without it.
    kOptional,     ///< There is a route without it, and another that fails without it.
    kUnheard,      ///< Useless: it changes what no guard does, and no condition names it.
    kUnreachable,  ///< Useless: no unseen player gets to it.
    kUnhelpful,    ///< Useless in every route that was found.
    kUndecided,
  };

  Kind kind = Kind::kUndecided;
  Route route_without{};  ///< The fastest that was found.
  /// When a first use wins. That was shown at both ends of each, and between them at least every `window_step` ticks.
  std::vector<Stay> windows{};
  Tick window_step = 1;
  Tick lower_bound_without = 0;  ///< Proved: no route without it arrives earlier.
};

struct GuardFinding {
  enum class Kind {
    kMatters,       ///< There is a route that this guard alone stops.
    kOutOfReach,    ///< No player who gets past the others comes within its range.
    kStopsNoRoute,  ///< It sees none of the routes that were found without it.
    kUndecided,
  };

  Kind kind = Kind::kUndecided;
  Route route_stopped{};
  int routes_tried = 0;
  /// On `route_stopped`. A guard who is undecided has one if it would see that route by looking between ticks.
  std::optional<Encounter> stop{};
};

/// By what share of itself something may get worse.
struct Slack {
  double at_least = 0;  ///< Infinite if there is no limit.
  std::optional<double> less_than{};
};

/// How late a player may be on the most forgiving route that was found.
struct Lateness {
  /// What goes wrong with one tick more.
  struct Slip {
    Keyframe moment;  ///< When and where the player should have acted.
    Keyframe caught;
    std::optional<GuardId> by;  ///< With none, time runs out or the player is shut out.
    bool is_shut_out = false;   ///< A gate has closed, a condition no longer holds, or a guard is out of reach.
    std::string fault{};        ///< What `verify` says, in a level with the player's moves.
  };

  Tick at_least = 0;
  Route route{};
  std::optional<Slip> tightest{};  ///< With none, nothing went wrong as far as was tried.
};

/// Routes that use the same distractions and links, take the same guards down, and go the same way round the obstacles.
struct Strategy {
  struct Passage {
    Box obstacle;
    Degrees side;  ///< From its middle to where the example passes it.
  };

  Route example;  ///< As a person would play it: it takes its time, and keeps away from the guards' sight.
  std::vector<DistractionId> uses;
  std::vector<Passage> passages{};  ///< Some that tell it from the others.
  double share = 0;                 ///< Of the sampled routes. It is 0 if only another search found it.
  /// In metres. This and the next are of the example. It is infinite if there is no guard, or if the analysis was cut
  /// short before the two were measured.
  double nearest_guard = kInfinity;
  int near_misses = 0;
  std::vector<LinkId> links{};  ///< Those that the example takes, in turn.
  std::vector<GuardId> takedowns{};
  Tick best_arrival = 0;  ///< Of all its routes.
  /// Rooms, doors and sides of obstacles that tell it from the others, in the order in which the example passes them.
  std::vector<std::string> way{};
  std::optional<Encounter> nearest{};  ///< When the example is at `nearest_guard`.
  /// In metres, a margin that the example keeps, between ticks too. It is not measured for rare strategies, and there
  /// is none if the example is unseen only at ticks.
  std::optional<double> margin{};
  bool is_glimpsed = false;  ///< The example is unseen only at ticks.
};

/// Whether two things that every route does can be done either way round. Some route does `first` first.
struct Precedence {
  enum class Kind {
    kFixed,    ///< No route does `second` before `first`.
    kImplied,  ///< The same, which follows from other orders.
    kEither,
    kUndecided,
  };

  std::string first;  ///< The id of a key, a switch or an objective.
  std::string second;
  Kind kind = Kind::kUndecided;
  Route route_reversed{};  ///< For `kEither`.

  [[nodiscard]] bool is_fixed() const { return kind == Kind::kFixed || kind == Kind::kImplied; }
};

/// Something that a player can do unseen, before which the level can be won, and after which it is proved that it
/// cannot, even with the clock started again.
struct DeadEnd {
  std::string id;
  std::string noun;  ///< "link", "key", "switch" or "objective".
  Route route;       ///< It is legal as far as it goes, and ends by doing that.
  Route escape{};    ///< It parts from `route` at the last moment, and wins.
  /// If `escape` does the same thing later, the ids of the keys, switches and objectives that it does in between.
  std::vector<std::string> skipped{};
};

struct DeadEnds {
  std::vector<DeadEnd> found;
  std::size_t actions = 0;       ///< How many keys, switches, objectives and ways through links might be one.
  std::size_t routes_tried = 0;  ///< Into those.
  std::size_t undecided = 0;     ///< Questions that were left open.
};

/// How little of an ability a winning route can do with. Takedowns and throws are counted. Any amount of crouching or
/// running counts as 1.
struct AbilityFinding {
  Ability ability = Ability::kCrouch;
  int at_least = 0;  ///< Proved.
  int at_most = 0;   ///< `route` wins with so many.
  Route route{};
  Tick lower_bound_without = 0;  ///< Proved: no route with none of it arrives earlier.

  [[nodiscard]] bool is_needed() const { return at_least > 0; }
  [[nodiscard]] bool is_optional() const { return at_most == 0; }
};

/// Whether an unseen player can take a guard down, whatever becomes of the level afterwards.
struct TakedownFinding {
  GuardId guard{};
  Verdict verdict = Verdict::kUndecided;
  Route route{};  ///< It ends with the takedown.
};

struct Moves {
  std::vector<AbilityFinding> abilities;  ///< Those that the player has.
  /// With neither takedowns nor throws, if the player has both.
  std::optional<Solution> empty_handed;
  std::vector<TakedownFinding> takedowns;  ///< For each guard but the cameras, if the player has a takedown.
};

/// What is seldom meant. It is looked for only in a level that expects no more than a route.
struct Pitfalls {
  Route straight_walk{};  ///< The shortest walk, planned as if there were no guards, if that wins.
  std::optional<Encounter> start_is_watched{};  ///< The first, for a player who stays at the start.
  bool needs_fine_timing = false;               ///< Every route that was found fails if it is as late as a person is.
};

struct Analysis {
  Verdict verdict = Verdict::kUndecided;
  bool is_cut_short = false;  ///< `keep_going` ended it. All that it says is still true.
  std::optional<Explanation> explanation;
  Maps maps;

  // The rest is for a level with a route.
  Route fastest;
  Tick lower_bound = 0;
  std::vector<DistractionFinding> distractions;
  std::vector<GuardFinding> guards;
  Slack speed_slack;
  Slack sight_slack;
  Lateness lateness;
  std::vector<Strategy> strategies;  ///< The commonest first, but for those whose example is glimpsed.
  std::size_t routes_sampled = 0;
  /// By link. Each is needed, optional or undecided, and has no windows.
  std::vector<DistractionFinding> links{};
  std::vector<Precedence> orders{};
  DeadEnds dead_ends{};
  Moves moves{};
  Pitfalls pitfalls{};              ///< A level with no route may have a watched start.
  bool wins_only_at_ticks = false;  ///< Proved: there is no route if guards also look between ticks.
};

struct AnalysisOptions {
  std::size_t routes = 200;  ///< To sample.
  double effort = 1;         ///< Multiplies the work that each search may do.
  std::uint64_t seed = 0;
  /// At most this many threads; 0 means one for each core. The findings do not depend on it.
  int threads = 0;
  /// Asked often, on the calling thread only, until it says no. Time limits and cancelling go here.
  std::function<bool()> keep_going{};
  /// For `check_intent`: have the second prover confirm each proof that an outcome rests on.
  bool certify = false;
};

Analysis analyze(const World& world, const AnalysisOptions& options = {});

}  // namespace skulk
