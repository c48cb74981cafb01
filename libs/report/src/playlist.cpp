#include "playlist.hpp"

#include <utility>

#include "phrases.hpp"
#include "skulk/report/words.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

constexpr const char* kOtherRoutes = "Other routes";
constexpr const char* kFutures = "The guards";

/// Whether the guards and the facts are the same in both, so that the wave of one is true of the other.
bool has_same_future(const Showing& a, const Showing& b) {
  const auto is_same_firing = [](const Firing& one, const Firing& other) {
    return one == other && one.at == other.at && one.victim == other.victim;
  };
  const auto is_same_appointment = [](const analysis::Appointment& one, const analysis::Appointment& other) {
    return one.ticks == other.ticks && one.id == other.id;
  };
  return std::ranges::equal(a.firings, b.firings, is_same_firing) &&
         std::ranges::equal(a.appointments, b.appointments, is_same_appointment);
}

}  // namespace

Playlist::Playlist(const World& world, const Analysis& analysis, std::span<const Cue> cues, std::size_t most_of_a_kind)
    : world_(world), level_(world.level()), analysis_(analysis), most_of_a_kind_(most_of_a_kind) {
  if (analysis.verdict == Verdict::kSolved) {
    add_strategies();
    add_other_routes();
  } else {
    add_futures();
  }
  for (const Cue& cue : cues) of_findings_.push_back(showing_for(cue.finding));
  find_waves();
}

/// A route that breaks a rule is shown as far as that, since the rest of it cannot happen.
Showing& Playlist::add(Showing showing) {
  given_.push_back(showing.route);
  if (showing.route.empty()) {
    legal_.push_back({{0, level_.player.start}});
    return showings_.emplace_back(std::move(showing));
  }
  const std::optional<Violation> fault = verify(world_, showing.route);
  const Route& legal = legal_.emplace_back(analysis::legal_part(showing.route, fault));
  const std::string end = show_time(level_, showing.route.back().tick);
  if (fault && legal != showing.route) {
    const Route whole = std::exchange(showing.route, legal);
    // The tick at which a guard sees the player is shown too, unless the player has just come out of a link.
    const auto leg = std::ranges::find_if(whole, [&](const Keyframe& one) { return one.tick >= fault->tick; });
    if (fault->guard && leg != whole.begin() && leg != whole.end() && (leg - 1)->take.empty())
      showing.route.push_back({fault->tick, position_at(whole, fault->tick)});
    const std::string why =
        fault->guard ? "caught by " + level_.guards[index(*fault->guard)].id : std::string("stopped");
    showing.ending = fmt::format("The player is {} at {}{}.", why, show_time(level_, fault->tick),
                                 fault->guard ? "" : ": " + fault->message);
    showing.note = {why, showing.route.back().at};
  } else if (showing.ending.empty()) {
    showing.ending = fmt::format("{} at {}.", fault ? "The route ends" : "The player reached the goal unseen", end);
  }
  showing.firings = firings_of(level_, legal);
  showing.appointments = analysis::appointments_of(world_, legal);
  return showings_.emplace_back(std::move(showing));
}

void Playlist::add_strategies() {
  const std::vector<Spread>& spreads = analysis_.maps.spreads;
  const std::vector<std::string> descriptions = describe(level_, analysis_.strategies);
  for (std::size_t i = 0; i < std::min(analysis_.strategies.size(), most_of_a_kind_); ++i) {
    const Strategy& strategy = analysis_.strategies[i];
    const std::string title = fmt::format("Strategy {} · {}", i + 1, show_time(level_, strategy.example.back().tick));
    Showing& showing = add({"Strategies", title, descriptions[i], strategy.example});
    const auto spread = std::ranges::find_if(spreads, [&](const Spread& one) { return one.strategy == i; });
    if (spread != spreads.end()) showing.spread = &*spread;
  }
}

void Playlist::add_other_routes() {
  const auto timed = [&](std::string_view title, const Route& route) {
    return fmt::format("{} · {}", title, show_time(level_, route.back().tick));
  };
  add({kOtherRoutes, timed("Fastest", analysis_.fastest), "the quickest route that was found", analysis_.fastest});
  for (const AbilityFinding& finding : analysis_.moves.abilities) {
    if (!finding.is_optional() || finding.route.empty()) continue;
    const std::string what = std::array{"crouching", "running", "a takedown", "a throw"}[index(finding.ability)];
    add({kOtherRoutes, timed("Without " + what, finding.route), "it can be won without " + what, finding.route});
  }
  const std::vector<DeadEnd>& found = analysis_.dead_ends.found;
  for (const DeadEnd& dead_end : std::span(found).first(std::min(found.size(), most_of_a_kind_))) {
    const Keyframe& last = dead_end.route.back();
    add({kOtherRoutes, "Dead end · " + dead_end.id, "after this the level cannot be won", dead_end.route,
         fmt::format("The player can no longer win, from {}.", show_time(level_, last.tick)),
         Showing::Note{"dead end", last.at}});
  }
  const Lateness& lateness = analysis_.lateness;
  if (analysis_.is_cut_short && !lateness.tightest && lateness.at_least == 0) return;
  Showing& showing =
      add({kOtherRoutes, timed("Most forgiving", lateness.route),
           fmt::format("the player may react {} late", show_time(level_, lateness.at_least)), lateness.route});
  if (lateness.tightest) showing.note = {"tightest moment", lateness.tightest->moment.at};
}

/// For a level with no route.
void Playlist::add_futures() {
  calm();
  for (const Spread& spread : analysis_.maps.spreads) {
    if (!spread.firings.empty()) {
      const Firing& first = spread.firings.front();
      const std::string id = level_.id_of(first.distraction);
      const Tick use = first.tick - level_.delay_ticks(first.distraction);
      add({.group = kFutures,
           .title = "With " + id,
           .detail = "fired at its first chance, " + show_time(level_, first.tick),
           .firings = spread.firings,
           .appointments = {{{use, use}, id}}});
    }
    Showing& showing = spread.firings.empty() ? showings_.front() : showings_.back();
    showing.spread = &spread;
    if (spread.end) showing.note = {"last seen, by " + level_.guards[index(spread.end->seen_by)].id, spread.end->at};
  }
}

/// The showing in which nothing disturbs the guards. It is added when it is first asked for.
std::size_t Playlist::calm() {
  const std::size_t number = std::ranges::find(showings_, kFutures, &Showing::group) - showings_.begin();
  if (number == showings_.size()) add({kFutures, "No distraction", "the guards keep to their patrols"});
  return number;
}

/// For a moment that is on no route: the future whose wave dies there, or else the first whose wave is there then.
/// In any other, the guards may be looking straight at a place that the finding says a player gets to.
std::optional<std::size_t> Playlist::future_for(std::optional<Vec2> at, Tick tick) {
  if (tick == 0) return calm();
  const auto is_then = [&](Stay stay) { return stay.first <= tick && tick <= stay.last; };
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < showings_.size() && at; ++i) {
    const Spread* spread = showings_[i].spread;
    if (spread == nullptr || !showings_[i].route.empty()) continue;
    if (spread->end && spread->end->at == *at && spread->end->tick + 1 == tick) return i;
    if (!found && std::ranges::any_of(spread->reachable[analysis_.maps.grid.number_at(*at)], is_then)) found = i;
  }
  return found;
}

std::optional<std::size_t> Playlist::showing_for(const Finding& finding) {
  if (finding.route.empty()) return finding.tick ? future_for(finding.at, *finding.tick) : std::nullopt;
  const std::size_t number = std::ranges::find(given_, finding.route) - given_.begin();
  if (number < given_.size()) return number;
  // Only a page that is already late leaves any out.
  if (most_of_a_kind_ < kMostStrategiesShown && routes_of_findings_++ >= most_of_a_kind_) return std::nullopt;
  add({"From the findings", finding.topic, finding.words, finding.route});
  return number;
}

/// Those with a future of their own come first, since the others can borrow a wave if the work runs out.
void Playlist::find_waves() {
  std::vector<std::size_t> wanting;
  for (std::size_t i = 0; i < showings_.size(); ++i) {
    if (showings_[i].spread == nullptr) wanting.push_back(i);
  }
  std::ranges::stable_sort(wanting, {}, [&](std::size_t i) {
    return std::ranges::any_of(showings_, [&](const Showing& other) {
      return (other.spread != nullptr || &other < &showings_[i]) && has_same_future(other, showings_[i]);
    });
  });
  std::vector<const Route*> routes;
  routes.reserve(wanting.size());
  for (const std::size_t i : wanting) routes.push_back(&legal_[i]);
  if (!analysis_.is_cut_short && !analysis_.maps.spreads.empty()) spreads_ = analysis::spreads_along(world_, routes);
  for (std::size_t i = 0; i < spreads_.size(); ++i) showings_[wanting[i]].spread = &spreads_[i];
  for (Showing& showing : showings_) {
    const auto lender = std::ranges::find_if(
        showings_, [&](const Showing& other) { return other.spread != nullptr && has_same_future(other, showing); });
    if (showing.spread == nullptr && lender != showings_.end()) showing.spread = lender->spread;
  }
}

}  // namespace skulk
