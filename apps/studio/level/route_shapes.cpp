#include "level/route_shapes.hpp"

#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"
#include "skulk/report/words.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/mobility.hpp"

namespace studio {
namespace {

using drawing::Shape;
using Mark = drawing::Kind;

/// For how long the earshot of a thrown or carried noise is shown.
constexpr Seconds kNoiseShown{2};
constexpr double kCrossPixels = 6;
constexpr double kInLinkOpacity = 0.35;

class RouteLister {
 public:
  RouteLister(const MapScene& scene, double pixel)
      : scene_(scene), world_(*scene.world), level_(world_.level()), route_(scene.route()), pixel_(pixel) {}

  std::vector<Shape> list() && {
    add_legs();
    add_glimpses();
    add_uses();
    add_noises();
    add_takedowns();
    if (!is_in_link(route_, scene_.tick)) add_player();
    return std::move(shapes_);
  }

 private:
  void add_legs() {
    // One who stays put has a gait too, which must not break the line.
    std::optional<Mark> last;
    for (std::size_t i = 1; i < route_.size(); ++i) {
      const Keyframe& from = route_[i - 1];
      const Keyframe& to = route_[i];
      if (from.at == to.at) continue;
      const Mark kind = from.take.empty() ? drawing::kind_of(world_.mobility().gait_of(from, to, tolerance::kLenient))
                                          : Mark::kRouteInLink;
      if (std::exchange(last, kind) != kind)
        shapes_.push_back(
            {.kind = kind, .paths = {Polygon{from.at}}, .opacity = from.take.empty() ? 1 : kInLinkOpacity});
      shapes_.back().paths.front().push_back(to.at);
    }
  }

  void add_glimpses() {
    const std::vector<Tick>& meter = scene_.played.meter;
    const auto rises = [&](Tick tick) { return tick > 0 && meter[tick] > meter[tick - 1]; };
    for (Tick tick = 1; tick < std::ssize(meter); ++tick) {
      if (!rises(tick)) continue;
      if (!rises(tick - 1)) shapes_.push_back({Mark::kGlimpsed, {Polygon{position_at(route_, tick)}}});
      shapes_.back().paths.front().push_back(position_at(route_, tick));
    }
  }

  /// What has a place on the map is drawn there already.
  void add_uses() {
    for (const Keyframe& keyframe : route_) {
      for (const std::string& name : keyframe.use) {
        const std::optional<std::size_t> number = find_id(level_.distractions, name);
        if (!number) continue;
        const Distraction& used = level_.distractions[*number];
        if (used.throw_range && keyframe.aim) {
          shapes_.push_back({Mark::kThrow, {drawing::arc_of({keyframe.at, *keyframe.aim})}});
          shapes_.push_back({Mark::kAim, {}, {*keyframe.aim, 0}, name});
        } else if (!used.has_place()) {
          shapes_.push_back({Mark::kUse, {}, {keyframe.at, 0}, (used.carried_by ? "take " : "") + name});
        }
      }
    }
  }

  void add_noises() {
    for (const Firing& firing : scene_.played.firings) {
      const Noise* noise = firing.at ? level_.noise_of(firing.distraction) : nullptr;
      if (noise != nullptr && firing.tick <= scene_.tick && level_.time_of(scene_.tick - firing.tick) <= kNoiseShown)
        shapes_.push_back({Mark::kNoise, {}, noise->made_at(*firing.at).earshot});
    }
  }

  void add_takedowns() {
    const double arm = kCrossPixels * pixel_;
    for (const Body& body : scene_.played.bodies) {
      const Vec2 at = body.at;
      const bool is_down = body.fell < scene_.tick;
      const std::string& id = level_.guards[index(body.guard)].id;
      shapes_.push_back(
          {Mark::kTakedown,
           {Polygon{at - Vec2{arm, arm}, at + Vec2{arm, arm}}, Polygon{at - Vec2{arm, -arm}, at + Vec2{arm, -arm}}}});
      if (is_down) shapes_.push_back({.kind = Mark::kBody, .disc = {at, 0}, .label = id, .remark = "is down"});
    }
  }

  void add_player() {
    const Vec2 at = position_at(route_, scene_.tick);
    const Gait gait = gait_at(world_.mobility(), route_, scene_.tick);
    if (const double heard = earshot(world_, gait, at, tolerance::kLenient); heard > 0)
      shapes_.push_back({Mark::kFootsteps, {}, {at, heard}});
    Shape player{Mark::kPlayer, {}, {at, 0}};
    if (scene_.tick > 0)
      player.label = gait == Gait::kCrouching ? "crouching" : gait == Gait::kRunning ? "running" : "";
    const std::vector<Tick>& meter = scene_.played.meter;
    if (scene_.tick < std::ssize(meter) && meter[scene_.tick] > 0)
      player.remark =
          joined("meter ", show_time(level_, meter[scene_.tick]), " of ", show_time(level_, level_.grace_ticks()));
    shapes_.push_back(std::move(player));
  }

  const MapScene& scene_;
  const World& world_;
  const Level& level_;
  const Route& route_;
  double pixel_;
  std::vector<Shape> shapes_;
};

}  // namespace

std::vector<Shape> route_shapes(const MapScene& scene, double pixel) {
  return scene.route().empty() ? std::vector<Shape>() : RouteLister(scene, pixel).list();
}

}  // namespace studio
