#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "cues.hpp"
#include "skulk/level/route.hpp"
#include "skulk/report/draw_list.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/world/playback.hpp"

namespace skulk {

/// Whole numbers, five bits to a letter, lowest first. The sixth bit says that more follow.
class NumberPacker {
 public:
  void add(std::uint64_t value) {
    constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    for (; value >= 32; value >>= 5) letters_ += kLetters[32 + value % 32];
    letters_ += kLetters[value];
  }
  [[nodiscard]] const std::string& letters() const { return letters_; }

 private:
  std::string letters_;
};

/// The data that every page with a replay has, as `page/data.js` describes it: the level's draw list, the styles of its
/// kinds, and the guards' tracks.
class ReplayData {
 public:
  explicit ReplayData(const World& world);

  /// Adds one guard's poses, unless another replay has the same, and returns their number.
  std::size_t add_track(std::span<const Glide> glides, std::size_t member);
  /// All of a page's data: its `own` members, and then these.
  [[nodiscard]] nlohmann::ordered_json finish(Tick ticks, nlohmann::ordered_json own) const;

  [[nodiscard]] nlohmann::ordered_json place(Vec2 at) const;
  /// A ring with a label, which one replay shows.
  [[nodiscard]] nlohmann::ordered_json note(const std::string& label, Vec2 at) const;
  /// What a click on a finding shows.
  [[nodiscard]] nlohmann::ordered_json cue_of(std::optional<std::size_t> replay, const Finding& finding) const;
  /// The route must be laid out. If it is empty, only the firings change facts. They are followed up to `last`.
  /// `meter` is by tick.
  [[nodiscard]] nlohmann::ordered_json replay_of(const Route& route, const std::vector<Firing>& firings,
                                                 std::span<const Tick> meter, Tick last) const;

 private:
  [[nodiscard]] nlohmann::ordered_json shape_json(const drawing::Shape& shape) const;
  [[nodiscard]] nlohmann::ordered_json trips_json(const std::vector<double>& track) const;

  [[nodiscard]] nlohmann::ordered_json guard_json(const Guard& guard) const;
  [[nodiscard]] nlohmann::ordered_json firing_json(const Firing& firing) const;
  [[nodiscard]] nlohmann::ordered_json moves_json(const Route& route, std::span<const Tick> meter, Tick last) const;

  const World& played_;
  const Level& shown_;
  const Rules& rules_;
  const Terrain& terrain_;
  int decimals_;
  std::map<std::vector<double>, std::size_t> track_numbers_;
};

/// The words of a page. `lead` and `rest` are HTML.
struct PageWords {
  std::string_view badge;  ///< One word for the verdict.
  std::string verdict;     ///< It goes under the title.
  std::string lead;        ///< With those and the map, it fills the first screen.
  std::string rest;
};

/// An item of a list. It is a button if there is something to show, and then `number` is that of its cue. A `label`
/// says how sure it is.
std::string finding_html(const Cue& cue, std::size_t number, std::string_view label = "");
std::string page_html(const Level& level, const PageWords& words, std::string_view data);

}  // namespace skulk
