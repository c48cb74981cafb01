#pragma once

#include <map>

#include "json_text.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/world/playback.hpp"

namespace skulk {

/// Whole numbers, five bits to a letter, lowest first. The sixth bit says that more follow.
class Packer {
 public:
  void add(std::uint64_t value) {
    constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    for (; value >= 32; value >>= 5) letters_ += kLetters[32 + value % 32];
    letters_ += kLetters[value];
  }
  [[nodiscard]] std::string finish() const { return fmt::format("\"{}\"", letters_); }

 private:
  std::string letters_;
};

/// The data that every page with a replay has: the level, and its guards' tracks.
class Stage {
 public:
  explicit Stage(const World& world);

  /// Adds one guard's poses, unless another replay has the same, and returns their number.
  std::size_t add_track(std::span<const Glide> glides, std::size_t member);
  /// All of the page's data, with `more` of its own.
  [[nodiscard]] std::string finish(Tick ticks, json::Members more) const;

  [[nodiscard]] std::string place(Vec2 at) const { return json::point(at, decimals_); }
  [[nodiscard]] std::string mark(const char* kind, const std::string& id, const Disc& disc) const;
  [[nodiscard]] json::Members replay_of(const std::string& title, const std::string& detail, const Route& route,
                                        const std::vector<Firing>& firings) const;

 private:
  [[nodiscard]] std::string rings(const Region& region) const;
  [[nodiscard]] std::string marks() const;

  const Level& shown_;
  const Terrain& terrain_;
  int decimals_;
  std::map<std::string, std::size_t> known_tracks_;
  std::vector<const std::string*> tracks_;
};

/// A whole page. `badge` stands beside the title, and `words` are HTML that goes above the replay.
std::string page_html(const Level& level, std::string_view badge, std::string_view words, std::string_view data);

}  // namespace skulk
