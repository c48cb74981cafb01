#pragma once

// replay_page.hpp, for callers that hold their JSON as text.

#include "json_text.hpp"
#include "replay_page.hpp"
#include "skulk/report/findings.hpp"

namespace skulk {

struct Packer : NumberPacker {
  [[nodiscard]] std::string finish() const { return nlohmann::ordered_json(letters()).dump(); }
};

class Stage : private ReplayData {
 public:
  using Members = std::vector<std::pair<const char*, std::string>>;
  using ReplayData::add_track;
  using ReplayData::ReplayData;

  [[nodiscard]] std::string finish(Tick ticks, const Members& more) const {
    nlohmann::ordered_json own;
    for (const auto& [key, value] : more) own[key] = nlohmann::ordered_json::parse(value);
    return as_text(ReplayData::finish(ticks, std::move(own)));
  }
  [[nodiscard]] std::string place(Vec2 at) const { return as_text(ReplayData::place(at)); }
  [[nodiscard]] std::string mark(const char* /*kind*/, const std::string& label, const Disc& disc) const {
    return as_text(note(label, disc.centre));
  }
  [[nodiscard]] Members replay_of(const std::string& title, const std::string& detail, const Route& route,
                                  const std::vector<Firing>& firings) const {
    const nlohmann::ordered_json replay = ReplayData::replay_of(title, detail, route, firings);
    Members members;
    for (const char* key : {"title", "detail", "route", "firings"}) members.emplace_back(key, as_text(replay[key]));
    return members;
  }

 private:
  static std::string as_text(const nlohmann::ordered_json& value) {
    return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
  }
};

}  // namespace skulk
