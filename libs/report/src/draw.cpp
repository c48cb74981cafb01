#include "skulk/report/draw.hpp"

#include "canvas.hpp"
#include "numbers.hpp"
#include "skulk/report/words.hpp"
#include "skulk/world/playback.hpp"
#include "skulk/world/sight.hpp"
#include "trails.hpp"
#include "underlay.hpp"

namespace skulk {
namespace {

// The colours stay apart for colour-blind readers, and marks that share a hue differ in shape.
constexpr const char* kInk = "#1f2733";
constexpr const char* kGuardInk = "#b34700";
constexpr const char* kRouteInk = "#0063a3";
constexpr const char* kGoalInk = "#00785a";
constexpr const char* kDistractionInk = "#9c3f86";
constexpr const char* kQuietText = R"(fill="#5a6472")";
constexpr const char* kSolid = R"(fill="#39424f")";
constexpr const char* kFloor = R"(fill="#f6f3ec")";
constexpr const char* kFence = R"(fill="#a9c7dc")";
constexpr const char* kCurtain = R"(fill="#7a8f5c" fill-opacity=".6")";
constexpr const char* kCover = R"(fill="#3f7d4e" fill-opacity=".4")";
constexpr const char* kShadow = R"(fill="#39424f" fill-opacity=".22")";
constexpr const char* kCamera = R"(fill="#fff" stroke="#d55e00" stroke-width="2.5")";
constexpr const char* kAlarm =
    R"(fill="#c1121f" fill-opacity=".2" stroke="#c1121f" stroke-width="2" stroke-dasharray="3 4")";
constexpr const char* kCone = R"(fill="#f0a020" fill-opacity=".34")";
constexpr const char* kPatrol = R"(fill="none" stroke="#d55e00" stroke-width="1.4" stroke-opacity=".75")";
constexpr const char* kReaction = R"(fill="none" stroke="#9c3f86" stroke-width="1.6" stroke-dasharray="2 5")";
constexpr const char* kGuard = R"(fill="#d55e00" stroke="#fff" stroke-width="1.2")";
constexpr const char* kRoute = R"(fill="none" stroke="#0072b2" stroke-width="2.6")";
constexpr const char* kWait = R"(fill="#fff" stroke="#0072b2" stroke-width="2")";
constexpr const char* kPlayer = R"(fill="#0072b2" stroke="#fff" stroke-width="1.5")";
constexpr const char* kGoal = R"(fill="#009e73" fill-opacity=".35" stroke="#00785a" stroke-width="2")";
constexpr const char* kObjective =
    R"(fill="#009e73" fill-opacity=".15" stroke="#00785a" stroke-width="2" stroke-dasharray="3 4")";
constexpr const char* kDistraction = R"(fill="#cc79a7" fill-opacity=".45" stroke="#9c3f86" stroke-width="2")";
constexpr const char* kMidpoint = R"(fill="#f0e442" stroke="#1f2733" stroke-width="2")";
constexpr const char* kFault = R"(fill="none" stroke="#c1121f" stroke-width="3.5")";

constexpr double kMargin = 24;
constexpr double kHeader = 68;
constexpr double kRim = 18;
constexpr double kLeastWidth = 620;
/// With more guards or waits than this, their labels would bury the map; they keep their tooltips.
constexpr std::size_t kMostLabelled = 14;

class Picture {
 public:
  Picture(const World& world, const Route& route, Tick at, const Underlay& underlay)
      : world_(world),
        level_(world.level()),
        route_(route),
        underlay_(underlay),
        at_(at),
        bounds_(world.terrain().open_to_sight().bounds()) {
    const Vec2 size = bounds_.size();
    const double longest = std::max(size.x, size.y) > 150 ? 1500 : 860;
    scale_ = std::min(longest / size.x, 0.85 * longest / size.y);
    const double width = std::max(size.x * scale_ + 2 * kRim, kLeastWidth);
    frame_ = {{kMargin, kHeader}, {kMargin + width, kHeader + size.y * scale_ + 2 * kRim}};
    if (!route.empty()) violation_ = verify(world, route);
    // Keyframes that are out of order do not say where the player is, or when anything fires.
    is_playable_ = !route.empty() && !(violation_ && violation_->rule == Rule::kKeyframes);
    if (is_playable_) firings_ = firings_of(level_, route);
    poses_ = poses_at(world, firings_, at);
  }

  std::string draw() {
    draw_terrain();
    draw_cones();
    for (const Key& key : draw_underlay(canvas_, underlay_, [&](Vec2 at) { return place(at); })) add_key(key);
    draw_guards();
    draw_targets();
    draw_route();
    draw_midpoints();
    for (const Label& label : labels_)
      canvas_.label(label.at, label.radius, label.words, label.colour, frame_.padded(8));
    const std::string title = level_.name.empty() ? "Level" : level_.name;
    const auto letters = static_cast<std::size_t>(frame_.size().x / 12);
    canvas_.text({kMargin, 34}, Canvas::shortened(title, letters), 21, Canvas::Align::kStart,
                 fmt::format(R"(fill="{}" font-weight="bold")", kInk));
    canvas_.text({kMargin, 55}, summary(), 13, Canvas::Align::kStart, kQuietText);
    draw_scale();
    const double bottom = draw_legend();
    return canvas_.finish({frame_.high.x + kMargin, bottom}, title);
  }

 private:
  struct Label {
    Vec2 at;
    double radius;
    std::string words;
    const char* colour;
  };

  [[nodiscard]] Vec2 place(Vec2 at) const {
    const Vec2 from_middle = (at - lerp(bounds_.low, bounds_.high, 0.5)) * scale_;
    return lerp(frame_.low, frame_.high, 0.5) + Vec2{from_middle.x, -from_middle.y};
  }

  [[nodiscard]] Polygon place(Polygon points) const {
    for (Vec2& point : points) point = place(point);
    return points;
  }

  void add_key(const Key& key) {
    if (std::none_of(keys_.begin(), keys_.end(), [&](const Key& k) { return k.words == key.words; }))
      keys_.push_back(key);
  }

  void fill(const Region& region, const char* style) {
    std::vector<Polygon> rings = region.rings();
    for (Polygon& ring : rings) ring = place(std::move(ring));
    canvas_.lines(rings, true, style);
  }

  void mark(Vec2 at, double radius, const char* style, const std::string& words, const char* colour,
            bool labelled = true) {
    canvas_.circle(place(at), radius, style, words);
    canvas_.reserve(Disc{place(at), std::min(radius, 12.0) + 2}.bounds());
    if (labelled) labels_.push_back({place(at), std::min(radius, 40.0), words, colour});
  }

  void draw_terrain() {
    const Terrain& terrain = world_.terrain();
    canvas_.shape(frame_.corners(), kSolid);
    if (&terrain.open_to_sight() != &terrain.walkable()) {
      fill(terrain.open_to_sight(), kFence);
      add_key({"blocks movement", kFence, Key::Mark::kPatch});
    }
    fill(terrain.walkable(), kFloor);
    if (!terrain.curtains().empty()) add_key({"blocks sight", kCurtain, Key::Mark::kPatch});
    fill(terrain.curtains(), kCurtain);
    for (const Shade& shade : terrain.shades()) {
      add_key({shade.hides ? "cover" : "shadow", shade.hides ? kCover : kShadow, Key::Mark::kPatch});
      fill(shade.area, shade.hides ? kCover : kShadow);
    }
  }

  void draw_trails() {
    const Tick end_of_route = is_playable_ ? std::min(route_.back().tick, level_.last_tick()) : 0;
    Trails trails = trace_guards(world_, firings_, end_of_route, 3 / scale_);
    const auto draw = [&](std::vector<Polygon>& lines, const Key& key) {
      for (Polygon& line : lines) line = place(std::move(line));
      canvas_.lines(lines, false, key.style);
      if (!lines.empty()) add_key(key);
    };
    draw(trails.patrols, {"patrol", kPatrol, Key::Mark::kLine});
    draw(trails.reactions, {"distracted", kReaction, Key::Mark::kLine});
  }

  void draw_cones() {
    if (level_.guards.empty()) return;
    for (const Guard& guard : level_.guards)
      add_key({guard.is_camera ? "camera" : "guard", guard.is_camera ? kCamera : kGuard, Key::Mark::kDot});
    add_key({"seen", kCone, Key::Mark::kPatch});
    for (std::size_t i = 0; i < poses_.size(); ++i) {
      canvas_.shape(place(visible_area(world_.terrain(), level_.guards[i].eyes, poses_[i])), kCone);
    }
    draw_trails();
  }

  void draw_guards() {
    for (std::size_t i = 0; i < poses_.size(); ++i) {
      mark(poses_[i].at, std::clamp(0.4 * scale_, 4.5, 7.0), level_.guards[i].is_camera ? kCamera : kGuard,
           level_.guards[i].id, kGuardInk, poses_.size() <= kMostLabelled);
    }
  }

  void draw_midpoints() {
    for (const Vec2 at : underlay_.sketch.midpoints) {
      mark(at, 6, kMidpoint, "midpoint", kInk, false);
      add_key({"midpoint", kMidpoint, Key::Mark::kDot});
    }
  }

  void draw_targets() {
    const auto disc = [&](const Disc& area, const char* style, const std::string& words, const char* colour) {
      mark(area.centre, std::max(area.radius * scale_, 6.0), style, words, colour);
    };
    disc(level_.goal, kGoal, "goal", kGoalInk);
    for (const Objective& objective : level_.objectives) {
      disc(objective.area, kObjective, objective.id, kGoalInk);
      add_key({"objective", kObjective, Key::Mark::kDot});
    }
    for (const Distraction& distraction : level_.distractions) {
      const auto used = std::find_if(route_.begin(), route_.end(), [&](const Keyframe& keyframe) {
        return std::find(keyframe.use.begin(), keyframe.use.end(), distraction.id) != keyframe.use.end();
      });
      const std::string when = used == route_.end() ? "" : ", at " + show_time(level_, used->tick);
      const char* style = distraction.is_alarm ? kAlarm : kDistraction;
      disc(distraction.area, style, Canvas::shortened(distraction.id, 18) + when, kDistractionInk);
      add_key({distraction.is_alarm ? "alarm" : "distraction", style, Key::Mark::kDot});
    }
  }

  void draw_route() {
    Polygon line;
    std::vector<std::size_t> waits;
    for (std::size_t i = 0; i < route_.size(); ++i) {
      line.push_back(place(route_[i].at));
      if (is_playable_ && i > 0 && route_[i].at == route_[i - 1].at) waits.push_back(i);
    }
    canvas_.line(line, kRoute);
    canvas_.reserve(line);
    if (!route_.empty()) add_key({"route", kRoute, Key::Mark::kLine});
    for (const std::size_t i : waits) {
      const std::string words = "wait " + show_time(level_, route_[i].tick - route_[i - 1].tick);
      mark(route_[i].at, 4, kWait, words, kRouteInk, waits.size() <= kMostLabelled);
      add_key({"wait", kWait, Key::Mark::kDot});
    }
    const double player = std::clamp(level_.player.radius * scale_, 6.0, 14.0);
    mark(level_.player.start, player, kPlayer, "start", kRouteInk);
    if (!is_playable_) return;
    if (at_ > 0) mark(position_at(route_, at_), player, kPlayer, "player", kRouteInk);
    if (violation_) mark(position_at(route_, violation_->tick), player + 6, kFault, "not legal from here", "#c1121f");
  }

  [[nodiscard]] std::string summary() const {
    const Vec2 size = bounds_.size();
    std::string words = fmt::format("{} × {} m", trimmed(size.x, 1), trimmed(size.y, 1));
    const std::size_t guards = level_.guards.size();
    if (guards > 0)
      words += fmt::format(" · {} guard{}, shown at {}", guards, guards == 1 ? "" : "s", show_time(level_, at_));
    if (!underlay_.routes.empty()) words += fmt::format(" · {} routes", underlay_.routes.size());
    if (violation_) return words + " · the route breaks a rule at " + show_time(level_, violation_->tick);
    return route_.empty() ? words : words + " · the route arrives unseen at " + show_time(level_, route_.back().tick);
  }

  void draw_scale() {
    double metres = std::pow(10, std::floor(std::log10(110 / scale_)));
    metres *= metres * 5 * scale_ <= 110 ? 5 : metres * 2 * scale_ <= 110 ? 2 : 1;
    const Vec2 right{frame_.high.x, frame_.high.y + 26};
    const Vec2 left = right - Vec2{metres * scale_, 0};
    canvas_.line({left - Vec2{0, 5}, left, right, right - Vec2{0, 5}},
                 R"(fill="none" stroke="#5a6472" stroke-width="1.5")");
    canvas_.text(left - Vec2{8, 0}, fmt::format("{:g} m", metres), 13, Canvas::Align::kEnd, kQuietText);
  }

  /// Returns the height of the picture.
  double draw_legend() {
    constexpr double kRoomForScale = 170;
    Vec2 at{kMargin, frame_.high.y + 22};
    for (const Key& key : keys_) {
      const double width = 26 + Canvas::width_of(key.words, 13);
      if (at.x + width > frame_.high.x - kRoomForScale) at = {kMargin, at.y + 22};
      if (key.mark == Key::Mark::kDot) canvas_.circle(at + Vec2{11, 0}, 6, key.style);
      if (key.mark == Key::Mark::kLine) canvas_.line({at, at + Vec2{20, 0}}, key.style);
      if (key.mark == Key::Mark::kPatch) canvas_.shape(Box{at + Vec2{2, -7}, at + Vec2{20, 7}}.corners(), key.style);
      canvas_.text(at + Vec2{26, 4.5}, key.words, 13, Canvas::Align::kStart, kQuietText);
      at.x += width + 16;
    }
    return at.y + 24;
  }

  const World& world_;
  const Level& level_;
  const Route& route_;
  const Underlay& underlay_;
  Tick at_;
  Box bounds_;
  double scale_ = 1;  // Pixels to a metre.
  Box frame_;
  std::optional<Violation> violation_;
  bool is_playable_ = false;
  std::vector<Firing> firings_;
  std::vector<Pose> poses_;
  Canvas canvas_;
  std::vector<Label> labels_;
  std::vector<Key> keys_;
};

}  // namespace

std::string draw_svg(const World& world, const Route& route, Tick at) { return draw_svg(world, route, at, {}); }

std::string draw_svg(const World& world, const Route& route, Tick at, const Underlay& underlay) {
  return Picture(world, route, at, underlay).draw();
}

}  // namespace skulk
