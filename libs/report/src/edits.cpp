#include "edits.hpp"

#include <map>

#include "phrases.hpp"
#include "skulk/level/field_table.hpp"
#include "skulk/report/draw_list.hpp"

namespace skulk {
namespace {

/// Finer than a level can tell apart, and coarser than what laying storeys out rounds.
constexpr int kComparedDecimals = 7;

/// Something in a level, with each of its fields in words.
struct Entry {
  std::string title;
  /// If neither version is, only its storey is compared: the findings tell what else an edit to it did.
  bool is_told = true;
  std::string storey{};
  std::vector<std::pair<std::string_view, std::string>> fields{};
};

class Inventory {
 public:
  Inventory(const Level& level, bool names_storeys) : level_(level), names_storeys_(names_storeys) {
    for (const Storey& storey : level.storeys) entries_.push_back({title("storey", storey.name)});
    entries_.push_back({"The start", false, storey_name(level, level.player.start)});
    add(level.player);
    entries_.push_back({"The level", true, "", {{"grace", time(level.grace)}}});
    add_area("The goal", level.goal, level.goal_shape.value_or(Polygon()), level.goal_condition);
    for (const Objective& one : level.objectives)
      add_area(title("objective", one.id), one.area, one.shape, one.condition)
          .fields.emplace_back("hold", time(one.hold));
    for (const Distraction& one : level.distractions) add(one);
    for (const Timer& one : level.timers) add(one);
    for (const Link& one : level.links) add(one);
    for (const Door& one : level.doors) add(one);
    for (const Guard& one : level.guards) add(one);
    for (const Wall& one : level.walls) {
      constexpr std::array kBlocks{"both", "movement", "sight", "low", "standing"};
      add_nameless("wall", one.shape, one.condition, {"blocks", kBlocks[index(one.blocks)]}).is_told |=
          one.blocks == Blocks::kLow || one.blocks == Blocks::kStanding;
    }
    for (std::size_t i = 0; i < level.cover.size(); ++i)
      add_nameless("cover", level.cover[i], level.cover_condition(i), {"crouch", flag(false)});
    for (const LowCover& one : level.low_cover)
      add_nameless("cover", one.shape, one.condition, {"crouch", flag(true)}).is_told = true;
    for (const LoudFloor& one : level.loud)
      add_nameless("loud floor", one.shape, {}, {"heard", metres(one.heard)}).is_told = true;
    for (const Shadow& one : level.shadows)
      add_nameless("shadow", one.shape, one.condition, {"sight", number(one.sight)});
  }

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  static std::string title(std::string_view noun, const std::string& id) {
    return fmt::format("The {} {}", noun, printable(id));
  }
  static std::string number(double value) { return trimmed(value, kComparedDecimals); }
  static std::string time(Seconds value) { return number(value.count()) + " s"; }
  static std::string metres(std::optional<double> value) { return value ? number(*value) + " m" : "none"; }
  static std::string uses(int count) { return count >= fields::kUses.most ? "endless" : std::to_string(count); }
  static std::string flag(bool value) { return value ? "true" : "false"; }

  [[nodiscard]] std::string point(Vec2 at) const { return show_within_storey(level_, at, kComparedDecimals); }
  [[nodiscard]] std::string on_storey(Vec2 at) const {
    return names_storeys_ || storey_at(level_, at) != StoreyId{} ? " on " + in_quotes(storey_name(level_, at)) : "";
  }
  [[nodiscard]] std::string place(Vec2 at) const { return point(at) + on_storey(at); }
  [[nodiscard]] std::string words(const Condition& condition) const {
    return condition.is_always() ? "none" : printable(drawing::condition_words(level_, condition));
  }

  [[nodiscard]] std::string outline(const Polygon& shape) const {
    const Box box = bounds_of(shape);
    if (shape == box.corners()) return fmt::format("the rect from {} to {}", point(box.low), point(box.high));
    std::string text = "the polygon";
    for (const Vec2 corner : shape) text.append(" ").append(point(corner));
    return text;
  }

  Entry& add_area(std::string name, const Disc& disc, const Polygon& shape, const Condition& condition) {
    std::string area =
        shape.empty() ? fmt::format("{} m round {}", number(disc.radius), point(disc.centre)) : outline(shape);
    return entries_.emplace_back(Entry{std::move(name),
                                       !shape.empty() || !condition.is_always(),
                                       storey_name(level_, disc.centre),
                                       {{"area", std::move(area)}, {"condition", words(condition)}}});
  }

  /// Each ability is an entry, so that one which comes or goes is told once, and not field by field.
  void add(const Player& player) {
    const auto speed = [](double value) { return number(value) + " m/s"; };
    if (player.crouch_speed)
      entries_.push_back({"The player's crouch", true, "", {{"speed", speed(*player.crouch_speed)}}});
    if (const std::optional<Player::Run>& run = player.run)
      entries_.push_back({"The player's run", true, "", {{"speed", speed(run->speed)}, {"heard", metres(run->heard)}}});
    if (const std::optional<Player::Takedown>& takedown = player.takedown) {
      entries_.push_back({"The player's takedown",
                          true,
                          "",
                          {{"reach", metres(takedown->reach)},
                           {"seconds", number(takedown->time.count())},
                           {"uses", uses(takedown->uses)},
                           {"bodies", flag(takedown->leaves_bodies)}}});
    }
  }

  void add(const Guard& one) {
    entries_.push_back({title(one.is_camera ? "camera" : "guard", one.id),
                        !one.condition.is_always() || one.crouch_range || one.is_immune,
                        storey_name(level_, one.at),
                        {{"condition", words(one.condition)},
                         {"crouch_range", metres(one.crouch_range)},
                         {"immune", flag(one.is_immune)}}});
  }

  /// In place of its area.
  [[nodiscard]] std::string carrier_of(const Distraction& one) const {
    if (!one.carried_by) return "wherever the player is";
    return fmt::format("{} round {}, who carries it", metres(one.area.radius),
                       printable(level_.guards[index(*one.carried_by)].id));
  }

  [[nodiscard]] std::string source_of(const Distraction& one, const Noise& noise) const {
    return !noise.is_placed_by_use ? place(noise.earshot.centre) : one.throw_range ? "the aim" : "the player";
  }

  void add(const Distraction& one) {
    Entry& entry = add_area(title(style_of(drawing::kind_of(one)).name, one.id), one.area, one.shape, one.condition);
    entry.is_told = entry.is_told || one.kind != Distraction::Kind::kPlain || one.is_carried || one.throw_range;
    if (!one.has_place()) {
      entry.storey.clear();
      entry.fields.front().second = carrier_of(one);
    }
    const std::string noise =
        !one.noise ? "none"
                   : fmt::format("{} of volume {} within {} m of {}, with a look of {}", name_of(one.noise->kind),
                                 number(one.noise->volume), number(one.noise->earshot.radius),
                                 source_of(one, *one.noise), time(one.noise->look));
    entry.fields.insert(entry.fields.end(), {{"hold", time(one.hold)},
                                             {"delay", time(one.delay)},
                                             {"uses", uses(one.uses)},
                                             {"lasts", one.lasts ? time(*one.lasts) : "for good"},
                                             {"toggle", flag(one.toggles)},
                                             {"throw", metres(one.throw_range)},
                                             {"noise", noise}});
  }

  void add(const Timer& one) {
    entries_.push_back({title("timer", one.id),
                        true,
                        "",
                        {{"on", fmt::format("[{}, {}]", number(one.from.count()), number(one.to.count()))},
                         {"period", one.period ? time(*one.period) : "none"}}});
  }

  void add(const Link& one) {
    entries_.push_back({title("link", one.id),
                        true,
                        "",
                        {{"from", place(one.from)},
                         {"to", place(one.to)},
                         {"radius", metres(one.radius)},
                         {"seconds", number(one.time.count())},
                         {"one_way", flag(one.is_one_way)},
                         {"guards", flag(one.takes_guards)},
                         {"condition", words(one.condition)}}});
  }

  void add(const Door& one) {
    entries_.push_back({title("door", one.id),
                        one.is_shut || !one.condition.is_always(),
                        storey_name(level_, one.span.from),
                        {{"from", point(one.span.from)},
                         {"to", point(one.span.to)},
                         {"shut", flag(one.is_shut)},
                         {"condition", words(one.condition)}}});
  }

  /// With no id, it is known by its outline.
  Entry& add_nameless(const char* noun, const Polygon& shape, const Condition& condition,
                      std::pair<std::string_view, std::string> field) {
    return entries_.emplace_back(Entry{fmt::format("The {} at {}{}", noun, outline(shape), on_storey(shape.front())),
                                       !condition.is_always(),
                                       "",
                                       {{"condition", words(condition)}, std::move(field)}});
  }

  const Level& level_;
  bool names_storeys_;  // Otherwise the first goes without saying, as it does in a level that has no others.
  std::vector<Entry> entries_;
};

void add_edits(const Entry& was, const Entry& is, std::vector<std::string>& edits) {
  if (was.storey != is.storey && !was.storey.empty() && !is.storey.empty())
    edits.push_back(fmt::format("{} moved from {} to {}.", is.title, in_quotes(was.storey), in_quotes(is.storey)));
  if (!was.is_told && !is.is_told) return;
  for (std::size_t i = 0; i < is.fields.size(); ++i) {
    const auto& [name, now] = is.fields[i];
    if (was.fields[i].second != now)
      edits.push_back(fmt::format("{}: {} was {}, and is now {}.", is.title, name, was.fields[i].second, now));
  }
}

}  // namespace

std::vector<std::string> edits_between(const Level& before, const Level& after) {
  const bool names_storeys = !before.storeys.empty() && !after.storeys.empty();
  const Inventory old(before, names_storeys);
  const Inventory now(after, names_storeys);
  std::multimap<std::string_view, const Entry*> unmatched;
  for (const Entry& entry : old.entries()) unmatched.emplace(entry.title, &entry);
  std::vector<std::string> edits;
  for (const Entry& entry : now.entries()) {
    // Several walls may have one outline.
    const auto [first, end] = unmatched.equal_range(entry.title);
    const auto same = std::find_if(first, end, [&](const auto& one) { return one.second->fields == entry.fields; });
    if (first != end) {
      add_edits(*unmatched.extract(same != end ? same : first).mapped(), entry, edits);
    } else if (entry.is_told) {
      edits.push_back(entry.title + " is new.");
    }
  }
  for (const auto& [title, entry] : unmatched) {
    if (entry->is_told) edits.push_back(entry->title + " is gone.");
  }
  return edits;
}

}  // namespace skulk
