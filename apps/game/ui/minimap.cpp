#include <bit>

#include "ui/hud.hpp"

namespace noesc {
namespace {

/// A door that has swung this share of the way is shown as a gap.
constexpr double kOpenSwing = 0.3;

bool is_gone(const play::Game& game, const drawing::Shape& shape) {
  using enum drawing::Kind;
  if (shape.kind == kDoor) return game.doors()[shape.id].swing >= kOpenSwing;
  if (shape.kind == kKey) return !game.can_use(static_cast<DistractionId>(shape.id));
  if (shape.kind == kLock) return !shape.is_active(game.facts());
  return shape.style().glow == 0 || (shape.kind == kObjective && game.is_hacked(static_cast<ObjectiveId>(shape.id)));
}

/// `place` turns metres into pixels, and `pinned` does so for what the player must make for.
void paint_shape(const Hud& hud, const drawing::Shape& shape, const auto& place, const auto& pinned) {
  using enum drawing::Kind;
  ImDrawList& list = hud.canvas.list;
  const drawing::Style& style = shape.style();
  const bool is_active = shape.is_active(hud.game.facts());
  const auto alpha = static_cast<ImU32>((style.glow & 255) * (is_active ? 1 : 2 * drawing::kInactiveOpacity));
  const ImU32 colour = IM_COL32(style.glow >> 24, style.glow >> 16 & 255, style.glow >> 8 & 255, alpha);
  const bool is_area = shape.form() == drawing::Form::kArea;
  const bool is_closed = is_active && (shape.kind == kGate || shape.kind == kBarrier || shape.kind == kLock);
  const bool is_low =
      shape.kind == kLowWall || shape.kind == kCrawlway || shape.kind == kLowCover || shape.kind == kLoudFloor;
  for (const Polygon& path : shape.paths) {
    for (const Vec2 point : path) list.PathLineTo(place(point));
    list.PathStroke(colour, is_area ? ImDrawFlags_Closed : ImDrawFlags_None,
                    is_closed            ? 3
                    : is_area && !is_low ? 1
                                         : 2);
  }
  const Vec2 centre = shape.disc.centre;
  if (shape.kind == kObjective) {
    const ImVec2 at = pinned(centre);
    list.AddRectFilled({at.x - 4, at.y - 4}, {at.x + 4, at.y + 4}, colour);
  } else if (shape.kind == kGoal) {
    list.AddCircle(hud.game.objectives_left() == 0 ? pinned(centre) : place(centre), 5, colour, 0, 2.5F);
  } else if (shape.kind == kKey) {
    list.AddCircleFilled(pinned(centre), 5, colour, 4);
  } else if (style.form == drawing::Form::kDisc) {
    list.AddCircle(place(centre), 3.5F, colour, 0, 1.5F);
  }
}

}  // namespace

void draw_minimap(const Hud& hud, const FloorMap& map, const Box& bounds) {
  constexpr double kMetresAcross = 36;
  ImDrawList& list = hud.canvas.list;
  const Level& level = hud.game.mission().level();
  const double half = std::min(hud.canvas.size.y / 6.5, 170.0);
  const double scale = 2 * half / kMetresAcross;
  const Vec2 middle{hud.canvas.size.x - half - 20, half + 20};
  const Vec2 player = hud.game.player().at;
  const Vec2 turn = hud.settings.turns_minimap ? direction(Degrees{90} - hud.view.facing) : Vec2{1, 0};
  const auto offset_of = [&](Vec2 at) {
    const Vec2 turned = rotate(at - player, turn) * scale;
    return Vec2{turned.x, -turned.y};
  };
  const auto place = [&](Vec2 at) { return pixel(middle + offset_of(at)); };
  // What is off the map stays on its rim, to show the way.
  const auto pinned = [&](Vec2 at) {
    const Vec2 offset = offset_of(at);
    return pixel(middle + offset / std::max({1.0, std::abs(offset.x) / (half - 7), std::abs(offset.y) / (half - 7)}));
  };

  const ImVec2 low = pixel(middle - Vec2{half, half});
  const ImVec2 high = pixel(middle + Vec2{half, half});
  list.AddRectFilled(low, high, IM_COL32(6, 10, 14, 215));
  list.PushClipRect(low, high);
  const Polygon corners = bounds.corners();
  list.AddImageQuad(std::bit_cast<ImTextureID>(std::uintptr_t{map.picture}), place(corners[0]), place(corners[1]),
                    place(corners[2]), place(corners[3]));
  for (const drawing::Shape& shape : map.shapes) {
    if (!is_gone(hud.game, shape)) paint_shape(hud, shape, place, pinned);
  }
  for (std::size_t i = 0; i < level.guards.size(); ++i) {
    const play::Foe& foe = hud.game.foes()[i];
    if (!hud.game.is_on_minimap(foe) || distance(foe.pose.at, player) > kMetresAcross) continue;
    const Pose pose = shown_pose(hud.game, foe, 0);
    if (foe.is_down) {
      const Vec2 at = middle + offset_of(pose.at);
      for (const Vec2 arm : {Vec2{4, 4}, Vec2{4, -4}})
        list.AddLine(pixel(at - arm), pixel(at + arm), foe.is_found ? ink::kRed : ink::kText, 2);
      continue;
    }
    const Degrees side = std::min(level.guards[i].eyes.fov * 0.5, Degrees{60});
    if (!foe.is_off)
      list.AddTriangleFilled(place(pose.at), place(pose.at + direction(pose.facing + side) * 2.6),
                             place(pose.at + direction(pose.facing - side) * 2.6), ink_of(foe) & 0x60ffffff);
    list.AddCircleFilled(place(pose.at), 3.5F, ink_of(foe));
  }
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    const std::optional<GuardId> carrier = level.distractions[i].carried_by;
    if (!carrier || !hud.game.can_use(static_cast<DistractionId>(i))) continue;
    const play::Foe& foe = hud.game.foes()[index(*carrier)];
    if (hud.game.is_on_minimap(foe)) list.AddCircle(pinned(shown_pose(hud.game, foe, 0).at), 8, ink::kAmber, 4, 2);
  }
  const auto ring = [&](const Disc& disc, ImU32 colour) {
    list.AddCircle(place(disc.centre), static_cast<float>(disc.radius * scale), colour, 48, 1.5F);
  };
  if (const std::optional<Disc> noise = aimed_noise(hud)) {
    ring(*noise, ink::kViolet);
    list.AddCircleFilled(place(noise->centre), 3, ink::kViolet);
  }
  if (hud.game.earshot() > 0) ring({player, hud.game.earshot()}, ink::kRed);
  if (hud.game.speaker().state == play::Prop::State::kResting)
    list.AddCircleFilled(pinned(hud.game.speaker().at), 3, ink::kViolet);
  const auto arrow = [&](double angle, double pixels) {
    return place(player + direction(hud.view.facing + Degrees{angle}) * (pixels / scale));
  };
  list.AddTriangleFilled(arrow(0, 9), arrow(-140, 7), arrow(140, 7), IM_COL32_WHITE);
  list.PopClipRect();
  list.AddRect(low, high, IM_COL32(110, 126, 140, 255));
}

}  // namespace noesc
