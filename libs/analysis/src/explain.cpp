#include "skulk/analysis/explain.hpp"

#include "hindrances.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/world/playback.hpp"
#include "skulk/world/verify.hpp"
#include "snags.hpp"
#include "time_keeper.hpp"
#include "tuning.hpp"
#include "variants.hpp"

namespace skulk {
namespace {

class Explainer {
 public:
  Explainer(const World& world, const std::function<bool()>& keep_going) : world_(world), keeper_(keep_going) {}

  Explanation run() {
    for (std::size_t i = 0; i < level().guards.size(); ++i) result_.guards.push_back(static_cast<GuardId>(i));
    const Verdict unguarded =
        level().guards.empty() ? Verdict::kImpossible : ask(with_only({}), 4 * analysis::tuning::kFirstRounds).verdict;
    if (unguarded != Verdict::kImpossible) {
      result_.furthest = foothold_in(world_);
      thin_out_guards(unguarded == Verdict::kSolved);
    }
    const bool are_guards_to_blame = unguarded != Verdict::kImpossible && !result_.guards.empty();
    if (!analysis::has_mechanisms(world_)) {
      if (!are_guards_to_blame) blame_walls_or_clock();
    } else if (are_guards_to_blame) {
      add_snags_among_guards();
    } else {
      blame_locks_or_clock();
    }
    if (are_guards_to_blame && result_.snags.empty() && result_.furthest) try_longer_clock();
    result_.hindrances = analysis::find_hindrances(level(), result_.guards, ask_about_snag_);
    return std::move(result_);
  }

 private:
  [[nodiscard]] const Level& level() const { return world_.level(); }
  [[nodiscard]] bool has_time() const { return keeper_.has_time(); }

  [[nodiscard]] std::optional<Foothold> foothold_in(const World& world) const {
    return furthest_foothold(world, [this] { return has_time(); });
  }

  [[nodiscard]] Level with_only(const std::vector<GuardId>& guards) const {
    Level fewer = level();
    analysis::keep_only(guards, fewer);
    return fewer;
  }

  [[nodiscard]] Solution ask(Level variant, int rounds, bool fastest = false) const {
    if (!has_time()) return {};
    const auto keep_going = [&](const Progress& /*progress*/) { return rounds-- > 0 && has_time(); };
    // Loud floors are part of the terrain.
    const bool is_same_terrain = variant.loud.size() == level().loud.size();
    const World world = is_same_terrain ? World(std::move(variant), world_)
                                        : World(std::move(variant), world_.looking(), world_.margin());
    return solve(world, {.fastest = fastest, .threads = 1, .keep_going = keep_going});
  }

  /// Guards who only hold the player up are doing their job.
  void try_longer_clock() {
    Level patient = level();
    patient.time_limit = analysis::longest_clock(patient);
    const Route route = ask(patient, analysis::tuning::kFirstRounds).route;
    if (route.empty()) return;
    result_.cause = Cause::kClock;
    patient.time_limit = patient.time_of(route.back().tick);
    const Route sooner = ask(patient, analysis::tuning::kFirstRounds / 2, true).route;
    result_.late_arrival = (sooner.empty() ? route : sooner).back().tick;
  }

  void blame_walls_or_clock() {
    result_.guards.clear();
    Level endless = with_only({});
    endless.time_limit = endless.time_of(limits::kTicks);
    Level hasty = endless;  // So quick that only walls can stop it.
    const double slowest = hasty.player.crouch_speed.value_or(hasty.player.speed) * hasty.tick.count();
    analysis::scale_paces(std::max(1.0, hasty.player.radius / slowest), hasty);
    for (Objective& objective : hasty.objectives) objective.hold = Seconds{0};
    const Verdict walls_alone = ask(hasty, analysis::tuning::kMostRounds).verdict;
    if (walls_alone != Verdict::kSolved) {
      result_.cause = walls_alone == Verdict::kImpossible ? Cause::kWalls : Cause::kWallsOrClock;
      result_.furthest = foothold_in(World(endless, world_));
      return;
    }
    result_.cause = Cause::kClock;
    const Solution solution = ask(endless, analysis::tuning::kFirstRounds);
    if (solution.verdict != Verdict::kSolved) {
      result_.furthest = foothold_in(World(with_only({}), world_));
      return;
    }
    note_late_route(solution.route, endless);
  }

  /// A quicker player might get through a gate that this one cannot, so here it is only time that is added.
  void blame_locks_or_clock() {
    result_.guards.clear();
    Level patient = with_only({});
    Tick more = std::max(3 * level().last_tick(), analysis::tuning::kPatience);
    for (const TickTimer& timer : world_.rules().timers()) more = std::max(more, timer.from + level().last_tick());
    analysis::extend_time(more, patient);
    const Solution unhurried = ask(patient, analysis::tuning::kMostRounds);
    if (unhurried.verdict == Verdict::kSolved) {
      result_.cause = Cause::kClock;
      note_late_route(unhurried.route, patient);
      result_.snags = analysis::find_late_timers(world_, with_only({}), ask_about_snag_);
      return;
    }
    result_.furthest = foothold_in(World(with_only({}), world_));
    if (unhurried.verdict == Verdict::kImpossible)
      result_.snags = analysis::find_snags(world_, patient, ask_about_snag_);
    result_.cause = Cause::kLocks;
    if (!result_.snags.empty()) return;
    Level open = with_only({});
    analysis::lift_every_lock(open);
    analysis::extend_time(limits::kTicks, open);
    const bool is_walled_off = ask(open, analysis::tuning::kMostRounds).verdict == Verdict::kImpossible;
    result_.cause = is_walled_off ? Cause::kWalls : Cause::kWallsOrClock;
  }

  /// Of course a guard is in the way less with its switch always off, so only what says more than that is kept.
  void add_snags_among_guards() {
    result_.snags = analysis::find_snags(world_, level(), ask_about_snag_);
    std::erase_if(result_.snags, [](const Snag& snag) { return snag.kind == Snag::Kind::kInTheWay; });
  }

  void note_late_route(const Route& route, const Level& endless) {
    result_.unguarded_arrival = route.back().tick;
    Foothold furthest{level().last_tick(), position_at(route, level().last_tick()), {}};
    Tick next_done = std::numeric_limits<Tick>::max();
    for (std::size_t i = 0; i < level().objectives.size(); ++i) {
      const auto id = static_cast<ObjectiveId>(i);
      const Tick done = find_hold(endless, route, id, 0).value_or(0) + level().hold_ticks(id);
      if (done <= level().last_tick() || done >= next_done) continue;
      next_done = done;
      furthest.making_for = id;
    }
    result_.furthest = furthest;
  }

  void thin_out_guards(bool solvable_with_none) {
    // Those furthest from where the player gets stuck are the likeliest to be spare.
    const Foothold stuck = result_.furthest.value_or(Foothold{0, level().player.start, {}});
    const std::vector<Pose> poses = poses_at(world_, {}, stuck.tick);
    std::vector<GuardId> open = result_.guards;
    const auto gap = [&](GuardId guard) { return distance(poses[index(guard)].at, stuck.at); };
    std::stable_sort(open.begin(), open.end(), [&](GuardId a, GuardId b) { return gap(a) > gap(b); });
    solvable_with_none_ = solvable_with_none;
    keep_nearest_few(open);
    for (rounds_ = analysis::tuning::kFirstRounds;
         !open.empty() && rounds_ <= analysis::tuning::kMostRounds && has_time(); rounds_ *= 4) {
      std::vector<GuardId> still_open;
      try_without(open, still_open);
      open = std::move(still_open);
    }
    result_.none_to_spare = open.empty();
  }

  /// On a crowded level a few guards are usually to blame, and questions about a few are far quicker to answer.
  void keep_nearest_few(std::vector<GuardId>& furthest_first) {
    constexpr int kRounds = 8 * analysis::tuning::kFirstRounds;
    for (std::size_t few = 2; 8 * few <= furthest_first.size() && has_time(); few *= 4) {
      const auto first = furthest_first.end() - static_cast<std::ptrdiff_t>(few);
      std::vector<GuardId> nearest(first, furthest_first.end());
      std::sort(nearest.begin(), nearest.end());
      if (ask(with_only(nearest), kRounds).verdict != Verdict::kImpossible) continue;
      result_.guards = std::move(nearest);
      furthest_first.erase(furthest_first.begin(), first);
    }
  }

  /// Drops a group if the rest are proved enough, and otherwise tries its halves. A guard that is needed now is needed
  /// in every smaller set too, so it is never asked about again.
  void try_without(std::span<const GuardId> group, std::vector<GuardId>& still_open) {
    if (!has_time()) {
      still_open.insert(still_open.end(), group.begin(), group.end());
      return;
    }
    std::vector<GuardId> rest = result_.guards;
    std::erase_if(rest, [&](GuardId guard) { return std::find(group.begin(), group.end(), guard) != group.end(); });
    const Verdict verdict =
        rest.empty() && solvable_with_none_ ? Verdict::kSolved : ask(with_only(rest), rounds_).verdict;
    if (verdict == Verdict::kImpossible) {
      result_.guards = std::move(rest);
    } else if (group.size() > 1) {
      try_without(group.first((group.size() + 1) / 2), still_open);
      try_without(group.subspan((group.size() + 1) / 2), still_open);
    } else if (verdict == Verdict::kUndecided) {
      still_open.push_back(group.front());
    }
  }

  const World& world_;
  analysis::TimeKeeper keeper_;
  analysis::Ask ask_about_snag_ = [this](const Level& variant, int rounds) { return ask(variant, rounds).verdict; };
  Explanation result_;
  int rounds_ = analysis::tuning::kFirstRounds;
  bool solvable_with_none_ = false;
};

}  // namespace

Explanation explain(const World& world, const std::function<bool()>& keep_going) {
  return Explainer(world, keep_going).run();
}

}  // namespace skulk
