#include "level/map_painter.hpp"

#include <set>

#include "skulk/base/names.hpp"
#include "skulk/level/sight.hpp"
#include "theme.hpp"

namespace studio {
namespace {

using Kind = Item::Kind;

constexpr std::size_t kMostLabels = 60;

double pixel_of(const QPainter& painter) { return 1 / painter.transform().m11(); }

void dot(QPainter& painter, Vec2 at, double radius, const QColor& fill, const QPen& pen) {
  radius = std::max(radius, 5 * pixel_of(painter));
  painter.setBrush(fill);
  painter.setPen(pen);
  painter.drawEllipse(qt(at), radius, radius);
}

void arrow(QPainter& painter, Vec2 from, Vec2 to, const QPen& pen) {
  if (from == to) return;
  painter.setPen(pen);
  painter.drawLine(qt(from), qt(to));
  if (distance(from, to) < 24 * pixel_of(painter)) return;
  const Vec2 way = unit(to - from) * (8 * pixel_of(painter));
  const Vec2 tip = lerp(from, to, 0.6);
  painter.setPen(pen_of(pen.color(), pen.widthF()));
  painter.drawPolyline(qt(Polygon{tip - way + left_of(way) * 0.55, tip, tip - way - left_of(way) * 0.55}));
}

QColor fill_of(const Item& item) {
  const std::string& blocks = (*item.value)["blocks"].text;
  const QColor wall = equal_ignoring_case(blocks, "movement") ? ink::kGrey
                      : equal_ignoring_case(blocks, "sight")  ? QColor(0x7a, 0x8f, 0x5c, 170)
                                                              : solid_colour();
  const std::array fills{floor_colour(), QColor(Qt::transparent), faded(Qt::black, 55),   faded(ink::kGreen, 95),
                         wall,           faded(ink::kRed, 120),   QColor(Qt::transparent)};
  return fills[index(item.kind)];
}

QColor ink_of(Kind kind) {
  if (kind == Kind::kPlayer) return ink::kBlue;
  if (kind == Kind::kGoal || kind == Kind::kObjective) return ink::kGreen;
  return kind == Kind::kAlarm ? ink::kRed : kind == Kind::kDistraction ? ink::kPurple : ink::kOrange;
}

void paint_shapes(QPainter& painter, const MapScene& scene, Kind first, Kind last, const Box& view) {
  for (const Item& item : scene.items.all) {
    if (item.kind < first || item.kind > last || !item.bounds().overlaps(view)) continue;
    painter.setBrush(fill_of(item));
    painter.setPen(item.kind == Kind::kDoor    ? pen_of(QColor(0xa8, 0x74, 0x4a), 3)
                   : item.kind == Kind::kFloor ? pen_of(floor_colour(), 0)
                                               : Qt::NoPen);
    painter.drawPolygon(qt(item.outline));
  }
}

bool is_marked(const Timetable& table, std::size_t cell, Tick tick) {
  return cell < table.size() && std::any_of(table[cell].begin(), table[cell].end(),
                                            [&](Stay stay) { return stay.first <= tick && tick <= stay.last; });
}

QColor layer_colour(const MapScene& scene, const Maps& maps, const Spread* spread, std::size_t cell) {
  const auto ramp = [](const QColor& colour, double share) {
    return faded(colour, share > 0 ? 30 + static_cast<int>(200 * std::sqrt(std::min(share, 1.0))) : 0);
  };
  switch (scene.layer) {
    case Layer::kReachable:
      if (spread == nullptr || !is_marked(spread->reachable, cell, scene.tick)) return Qt::transparent;
      return faded(ink::kSelection, is_marked(spread->winning, cell, scene.tick) ? 130 : 55);
    case Layer::kWatched:
      return ramp(ink::kOrange, maps.has_watch ? maps.watched[cell] : 0);
    case Layer::kSafe:
      return faded(ink::kGreen, maps.has_watch && maps.is_safe[cell] ? 130 : 0);
    case Layer::kWinning:
      return faded(ink::kBlue, cell < maps.winning.size() && !maps.winning[cell].empty() ? 110 : 0);
    default:
      return ramp(ink::kPurple, cell < maps.heat.size() ? maps.heat[cell] : 0);
  }
}

void paint_layer(QPainter& painter, const MapScene& scene) {
  if (!scene.is_fresh || !scene.answer.analysis || scene.layer == Layer::kNone) return;
  const Maps& maps = scene.answer.analysis->maps;
  const auto own = std::find_if(maps.spreads.begin(), maps.spreads.end(), [&](const Spread& spread) {
    return spread.strategy == scene.strategy || scene.route().empty();
  });
  QImage image(maps.grid.columns, maps.grid.rows, QImage::Format_ARGB32);
  image.fill(Qt::transparent);
  for (int cell = 0; cell < std::ssize(maps.is_floor); ++cell) {
    if (maps.is_floor[cell])
      image.setPixel(cell % image.width(), cell / image.width(),
                     layer_colour(scene, maps, own != maps.spreads.end() ? &*own : nullptr, cell).rgba());
  }
  painter.drawImage(QRectF(qt(maps.grid.corner), QSizeF(image.size()) * maps.grid.cell), image);
  painter.setPen(pen_of(text_colour(), 3, Qt::DotLine));
  for (const ChokePoint& choke : maps.choke_points) {
    if (scene.layer == Layer::kHeat) painter.drawLine(qt(choke.gate.from), qt(choke.gate.to));
  }
}

void paint_grid(QPainter& painter, const Box& view, double scale) {
  const double step = std::pow(10, std::ceil(std::log10(14 / scale)));
  painter.setPen(pen_of(faded(ink::kGrey, 45), 0));
  painter.setRenderHint(QPainter::Antialiasing, false);
  for (auto x = static_cast<int>(view.low.x / step); x * step < view.high.x; ++x)
    painter.drawLine(QLineF(x * step, view.low.y, x * step, view.high.y));
  for (auto y = static_cast<int>(view.low.y / step); y * step < view.high.y; ++y)
    painter.drawLine(QLineF(view.low.x, y * step, view.high.x, y * step));
  painter.setRenderHint(QPainter::Antialiasing);
}

void paint_sketch(QPainter& painter, const Sketch& sketch, double growth) {
  painter.setBrush(Qt::NoBrush);
  painter.setPen(pen_of(faded(ink::kGrey, 160), 0));
  for (const Polygon& triangle : sketch.triangles) painter.drawPolygon(qt(triangle));
  for (const auto& [tree, colour] :
       {std::pair{&sketch.tree, faded(text_colour(), 130)}, {&sketch.distracted_tree, ink::kPurple}}) {
    painter.setPen(pen_of(colour, 0));
    const auto grown = static_cast<std::size_t>(growth * static_cast<double>(tree->size()));
    for (const Segment& move : std::span(*tree).first(grown)) painter.drawLine(qt(move.from), qt(move.to));
  }
  for (const Vec2 midpoint : sketch.midpoints) dot(painter, midpoint, 0, ink::kYellow, pen_of(text_colour(), 1.5));
}

void paint_marks(QPainter& painter, const MapScene& scene, const Box& view) {
  for (const Reflex& reflex : scene.items.reflexes) {
    arrow(painter, reflex.from, reflex.guard, pen_of(faded(ink::kPurple, 150), 1, Qt::DotLine));
    if (reflex.goes_to) arrow(painter, reflex.guard, *reflex.goes_to, pen_of(ink::kPurple, 1.5, Qt::DashLine));
  }
  for (const Item& item : scene.items.all) {
    if (item.is_shape()) continue;
    for (std::size_t i = 0; item.patrol.size() > 1 && i < item.patrol.size(); ++i)
      arrow(painter, item.patrol[i], item.patrol[(i + 1) % item.patrol.size()], pen_of(faded(ink::kOrange, 190), 1));
    if (item.earshot) arrow(painter, item.area.centre, item.earshot->centre, pen_of(ink::kPurple, 1.5, Qt::DashLine));
    if (!item.bounds().padded(1).overlaps(view)) continue;
    if (item.kind == Kind::kStep) {
      painter.fillRect(
          QRectF(qt(item.area.centre) - QPointF(2, 2) * pixel_of(painter), QSizeF(4, 4) * pixel_of(painter)),
          ink::kOrange);
    } else {
      const bool is_solid = item.kind == Kind::kGuard && scene.tick == 0;
      dot(painter, item.area.centre, item.area.radius, faded(ink_of(item.kind), is_solid ? 255 : 70),
          pen_of(ink_of(item.kind), item.eyes ? 1 : 2));
    }
  }
}

void paint_route(QPainter& painter, const MapScene& scene) {
  const Route& route = scene.route();
  if (route.empty()) return;
  QPolygonF line;
  for (const Keyframe& keyframe : route) line << qt(keyframe.at);
  painter.setPen(pen_of(faded(is_dark() ? ink::kSelection : ink::kBlue, scene.is_fresh ? 255 : 90), 2.5));
  painter.drawPolyline(line);
  dot(painter, position_at(route, scene.tick), 0, ink::kBlue, pen_of(Qt::white, 1.5));
}

void paint_selection(QPainter& painter, const MapScene& scene) {
  const std::set<Path> chosen(scene.selection.begin(), scene.selection.end());
  const double pixel = pixel_of(painter);
  for (const Item& item : scene.items.all) {
    if (!chosen.contains(item.path)) continue;
    if (item.earshot)
      dot(painter, item.earshot->centre, item.earshot->radius, Qt::transparent, pen_of(ink::kPurple, 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.setPen(pen_of(ink::kSelection, 2));
    item.is_shape() ? painter.drawPolygon(qt(item.outline))
                    : dot(painter, item.area.centre, std::max(item.area.radius, 5 * pixel) + 4 * pixel, Qt::transparent,
                          painter.pen());
    painter.setBrush(Qt::white);
    for (const Grip& grip : chosen.size() == 1 ? grips_of(item) : std::vector<Grip>())
      painter.drawRect(QRectF(qt(grip.at) - QPointF(4, 4) * pixel, QSizeF(8, 8) * pixel));
  }
}

/// In pixels, since the plane is upside down to text. Those that would overlap are left out.
void paint_labels(QPainter& painter, const MapScene& scene, const Box& view) {
  const QTransform to_pixels = painter.transform();
  painter.resetTransform();
  std::vector<QRectF> taken;
  const auto label = [&](Vec2 at, const QString& words, const QColor& colour, const QColor& ground) {
    QRectF box(QPointF(), painter.fontMetrics().size(0, words) + QSize(8, 0));
    box.moveCenter(to_pixels.map(qt(at)) - QPointF(0, 21));
    box.moveLeft(std::max(2.0, std::min(box.left(), painter.device()->width() - box.width() - 2)));
    if (words.isEmpty() ||
        std::any_of(taken.begin(), taken.end(), [&](const QRectF& other) { return other.intersects(box); }))
      return;
    painter.fillRect(taken.emplace_back(box), ground);
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignCenter, words);
  };
  for (const Problem& problem : scene.answer.problems) {
    const std::optional<Vec2> at = place_of_problem(scene, problem);
    if (!at) continue;
    painter.setBrush(Qt::NoBrush);
    painter.setPen(pen_of(ink::kRed, 3));
    painter.drawEllipse(to_pixels.map(qt(*at)), 11, 11);
    label(*at, qt(problem.cause).left(90), Qt::white, ink::kRed);
  }
  const auto is_named = [&](const Item& item) {
    return !item.is_shape() && item.kind != Kind::kStep && item.bounds().overlaps(view);
  };
  const bool is_crowded =
      static_cast<std::size_t>(std::count_if(scene.items.all.begin(), scene.items.all.end(), is_named)) > kMostLabels;
  for (const Item& item : scene.items.all) {
    if (is_named(item) && !(is_crowded && item.eyes))
      label(item.area.centre, qt(item.label()).left(30), ink_of(item.kind).darker(125), faded(Qt::white, 225));
  }
  painter.setTransform(to_pixels);
}

}  // namespace

const Route& MapScene::route() const {
  return strategy && answer.analysis && *strategy < answer.analysis->strategies.size()
             ? answer.analysis->strategies[*strategy].example
             : answer.route;
}

std::optional<Vec2> place_of_problem(const MapScene& scene, const Problem& problem) {
  const Path path = path_of(problem.key);
  if (scene.level.root().at(path).is_point()) return scene.level.root().at(path).point();
  const Item* item = scene.items.holding(path);
  return item != nullptr ? std::optional(lerp(item->bounds().low, item->bounds().high, 0.5)) : std::nullopt;
}

void MapPainter::paint_ground(QPainter& painter, const MapScene& scene) {
  const std::shared_ptr<const TileMap> map = scene.world ? scene.world->level().map : nullptr;
  if (!map) return;
  const TileMask& floor = map->walkable;
  if (!map_ || is_dark_ != is_dark() || map_->walkable.filled != floor.filled) {
    tiles_ = QImage(floor.columns, floor.rows, QImage::Format_RGB32);
    const std::array colours{solid_colour().rgb(), ink::kGrey.rgb(), floor_colour().rgb()};
    for (int i = 0; i < std::ssize(floor.filled); ++i)
      tiles_.setPixel(i % floor.columns, i / floor.columns,
                      colours[floor.filled[i] != 0                ? 2
                              : map->open_to_sight.filled[i] != 0 ? 1
                                                                  : 0]);
    map_ = map;
    is_dark_ = is_dark();
  }
  painter.drawImage(QRectF(QPointF(), QSizeF(tiles_.size()) * floor.tile), tiles_);
}

/// At the start they are where the text says, so a guard that is dragged takes its cone along at once.
void MapPainter::paint_guards(QPainter& painter, const MapScene& scene, const Box& view) {
  std::vector<std::pair<Eyes, Pose>> guards;
  const bool is_played = scene.is_fresh && scene.answer.world && (scene.tick > 0 || scene.world->force() != nullptr);
  if (is_played) {
    const std::vector<Pose> poses = poses_at(*scene.world, firings_of(scene.world->level(), scene.route()), scene.tick);
    for (std::size_t i = 0; i < poses.size(); ++i) guards.emplace_back(scene.world->level().guards[i].eyes, poses[i]);
  }
  for (const Item& item : scene.items.all) {
    if (item.eyes && !is_played) guards.emplace_back(*item.eyes, Pose{item.area.centre, item.facing});
  }
  constexpr double kFewPixels = 20;
  for (const auto& [eyes, pose] : guards) {
    if (!Disc{pose.at, eyes.reach()}.bounds().overlaps(view)) continue;
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(ink::kYellow, 105));
    const QPointF corner(eyes.range, eyes.range);
    if (scene.world && eyes.range > kFewPixels * pixel_of(painter)) {
      painter.drawPolygon(qt(visible_area(scene.world->terrain(), eyes, pose)));
    } else {
      painter.drawPie(QRectF(qt(pose.at) - corner, qt(pose.at) + corner),
                      static_cast<int>(-16 * (normalized(pose.facing).value + eyes.fov.value / 2)),
                      static_cast<int>(16 * eyes.fov.value));
    }
    if (is_played) dot(painter, pose.at, 0, ink::kOrange, pen_of(Qt::white, 1));
  }
}

void MapPainter::paint(QPainter& painter, const MapScene& scene, const Box& view, double scale) {
  // Smoothing the edges of what covers the whole window would take most of a frame.
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.fillRect(QRectF(qt(view.padded(1).low), qt(view.padded(1).high)), solid_colour());
  paint_ground(painter, scene);
  paint_shapes(painter, scene, Kind::kFloor, Kind::kFloor, view);
  paint_layer(painter, scene);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_guards(painter, scene, view);
  paint_shapes(painter, scene, Kind::kRoom, Kind::kDoor, view);
  paint_grid(painter, view, scale);
  if (scene.answer.sketch && scene.is_fresh) paint_sketch(painter, *scene.answer.sketch, scene.growth);
  paint_marks(painter, scene, view);
  paint_route(painter, scene);
  paint_selection(painter, scene);
  paint_labels(painter, scene, view);
}

}  // namespace studio
