#include <bit>

#include "scene/set.hpp"
#include "ui/hud.hpp"

namespace noesc {

void draw_minimap(const Hud& hud, unsigned picture, const Box& bounds) {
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
  list.AddImageQuad(std::bit_cast<ImTextureID>(std::uintptr_t{picture}), place(corners[0]), place(corners[1]),
                    place(corners[2]), place(corners[3]));
  for (std::size_t i = 0; i < level.doors.size(); ++i) {
    if (hud.game.doors()[i].swing < 0.3)
      list.AddLine(place(level.doors[i].span.from), place(level.doors[i].span.to), IM_COL32(190, 140, 90, 255), 2);
  }
  for (const Trap& trap : level.traps) {
    for (std::size_t i = 0; i < trap.shape.size(); ++i)
      list.AddLine(place(trap.shape[i]), place(trap.shape[(i + 1) % trap.shape.size()]), ink::kRed);
  }
  for (std::size_t i = 0; i < level.guards.size(); ++i) {
    const play::Foe& foe = hud.game.foes()[i];
    if (!hud.game.is_on_minimap(foe) || distance(foe.pose.at, player) > kMetresAcross) continue;
    const Pose pose = shown_pose(hud.game, foe, 0);
    const Degrees side = std::min(level.guards[i].eyes.fov * 0.5, Degrees{60});
    list.AddTriangleFilled(place(pose.at), place(pose.at + direction(pose.facing + side) * 2.6),
                           place(pose.at + direction(pose.facing - side) * 2.6), ink_of(foe) & 0x60ffffff);
    list.AddCircleFilled(place(pose.at), 3.5F, ink_of(foe));
  }
  for (std::size_t i = 0; i < level.objectives.size(); ++i) {
    const ImVec2 at = pinned(level.objectives[i].area.centre);
    if (!hud.game.is_hacked(static_cast<ObjectiveId>(i)))
      list.AddRectFilled({at.x - 4, at.y - 4}, {at.x + 4, at.y + 4}, ink::kAmber);
  }
  list.AddCircle(hud.game.objectives_left() == 0 ? pinned(level.goal.centre) : place(level.goal.centre), 5, ink::kGreen,
                 0, 2.5F);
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
