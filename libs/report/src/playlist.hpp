#pragma once

#include "cues.hpp"
#include "skulk/analysis/waves.hpp"

namespace skulk {

/// One replay of a report.
struct Showing {
  struct Note {
    std::string words;
    Vec2 at;
  };

  std::string group;
  std::string title;
  std::string detail;
  Route route{};         ///< With none, there are only the guards.
  std::string ending{};  ///< What is said once the route has ended.
  std::optional<Note> note{};
  std::vector<Firing> firings{};
  std::vector<analysis::Appointment> appointments{};
  const Spread* spread = nullptr;
};

/// Chooses the replays of a report, and finds the wave of each.
class Playlist {
 public:
  /// It has at most `most_of_a_kind` strategies, dead ends and routes of findings.
  Playlist(const World& world, const Analysis& analysis, std::span<const Cue> cues, std::size_t most_of_a_kind);
  Playlist(const Playlist&) = delete;
  Playlist& operator=(const Playlist&) = delete;
  ~Playlist() = default;

  [[nodiscard]] const std::vector<Showing>& showings() const { return showings_; }
  /// The one that a finding is about, by its place in the list. With none, no replay shows it.
  [[nodiscard]] std::optional<std::size_t> showing_of(std::size_t finding) const { return of_findings_[finding]; }

 private:
  Showing& add(Showing showing);
  void add_strategies();
  void add_other_routes();
  void add_futures();
  std::size_t calm();
  std::optional<std::size_t> future_for(std::optional<Vec2> at, Tick tick);
  std::optional<std::size_t> showing_for(const Finding& finding);
  void find_waves();

  const World& world_;
  const Level& level_;
  const Analysis& analysis_;
  std::size_t most_of_a_kind_;
  std::size_t routes_of_findings_ = 0;
  std::vector<Showing> showings_;
  std::vector<Route> given_;  // By showing: its route, before that was cut off at a fault.
  std::vector<Route> legal_;  // By showing: the route that its wave follows.
  std::vector<std::optional<std::size_t>> of_findings_;
  std::vector<Spread> spreads_;  // Those that the analysis did not have.
};

}  // namespace skulk
