#include "ui/hud.hpp"

#include <fmt/core.h>

#include "scene/set.hpp"
#include "sound/synthesis.hpp"

namespace noesc {
namespace {

constexpr double kMargin = 22;

void draw_task(const Hud& hud) {
  const std::size_t all = hud.game.mission().level().objectives.size();
  const int left = hud.game.objectives_left();
  hud.canvas.text({kMargin + 6, kMargin}, 0, left > 0 ? ink::kAmber : ink::kGreen,
                  left > 0 ? fmt::format("Computers hacked: {} of {}", all - left, all) : "Get to the exit", true);
  Vec2 at{kMargin + 6, kMargin};
  for (const std::string& line : holdings_of(hud.game, hud.controls))
    hud.canvas.text(at = at + Vec2{0, 32}, 0, ink::kText, line, true);
}

void draw_progress(const Hud& hud) {
  const play::Game& game = hud.game;
  const Level& level = game.mission().level();
  const auto show = [&](const std::string& words, double share) {
    hud.canvas.bar(hud.canvas.size / 2 + Vec2{-150, 170}, {300, 14}, share, ink::kAmber);
    hud.canvas.text(hud.canvas.size / 2 + Vec2{0, 130}, 0.5, ink::kText, words, true);
  };
  if (const std::optional<play::Transit>& transit = game.player().transit) {
    show("Taking the " + level.links[index(transit->link)].id,
         1.0 * (game.frame() - transit->first_frame) / (transit->last_frame - transit->first_frame));
  } else if (const int left = game.player().frames_pinned; left > 0) {
    show("Taking a guard down", std::max(0.0, 1 - game.mission().frame() * left / level.player.takedown.value().time));
  } else if (game.player().hacking) {
    show("Hacking", game.hack_progress());
  } else if (const auto use = game.use_progress()) {
    show("Working at the " + level.id_of(use->first), use->second);
  }
}

void draw_state(const Hud& hud) {
  const Canvas& canvas = hud.canvas;
  const play::Avatar& player = hud.game.player();
  Vec2 at{kMargin, canvas.size.y - kMargin - 20};
  const auto gauge = [&](const std::string& words, double share, ImU32 colour) {
    canvas.bar(at + Vec2{0, 6}, {130, 9}, share, colour);
    canvas.text(at + Vec2{142, 0}, 0, ink::kText, words);
    at.y -= 25;
  };
  gauge("Health", player.health / play::kFullHealth, player.health < 45 ? ink::kRed : ink::kGreen);
  if (!hud.game.mission().level().player.run)
    gauge("Sprint", player.breath / play::kSprintTime, player.is_winded ? ink::kFaint : ink::kText);
  if (player.has_cloak) gauge(fmt::format("Cloak {}", hud.controls.label(Action::kCloak)), 1, ink::kCyan);
  if (player.cloak > Seconds{0})
    gauge(fmt::format("Cloak: {:.1f} s", player.cloak.count()), player.cloak / play::kCloakTime, ink::kCyan);
  const bool is_pocketed = hud.game.speaker().state == play::Prop::State::kPocketed;
  gauge(fmt::format("{} the speaker {}", is_pocketed ? "Throw" : "Play", hud.controls.label(Action::kSpeaker)),
        is_pocketed ? 1 : 0, ink::kViolet);
  const Shade* shade = hud.game.scene(hud.game.stance()).shade_over({player.at, player.at}, 0);
  gauge(shade == nullptr ? "In the light"
        : shade->hides   ? "Hidden"
                         : "In shadow",
        shade != nullptr ? shade->sight : 1, ink::kAmber);
  const double earshot = hud.game.earshot();
  if (!hud.game.mission().has_paces() && earshot == 0) return;
  const bool is_low = hud.game.stance() == Stance::kCrouching;
  const bool runs = hud.game.is_running();
  const char* gait = runs                ? "Running"
                     : !is_low           ? "Upright"
                     : player.is_ducking ? "Crouching"
                                         : "Still: counts as crouching";
  gauge(earshot > 0 ? fmt::format("{}: heard from {:.2g} m", runs ? gait : "Loud floor", earshot) : gait,
        runs     ? 1
        : is_low ? 0.3
                 : 0.65,
        earshot > 0 ? ink::kRed : ink::kText);
}

void draw_meter(const Hud& hud) {
  const Tick grace = hud.game.mission().level().grace_ticks();
  if (grace == 0) return;
  const Tick meter = hud.game.meter();
  const Vec2 at{hud.canvas.size.x / 2, hud.canvas.size.y - kMargin - 14};
  const ImU32 colour = meter > grace ? ink::kRed : meter > 0 ? ink::kAmber : ink::kText;
  hud.canvas.bar(at - Vec2{120, 0}, {240, 12}, std::min(1.0 * meter / grace, 1.0), colour);
  hud.canvas.text(at - Vec2{0, 30}, 0.5, colour, meter > grace ? "Seen" : meter > 0 ? "Glimpsed" : "Unseen");
}

/// A mark where the throw would land, and a ring as wide as it would be heard.
void draw_aim(const Hud& hud) {
  const std::optional<Disc> noise = aimed_noise(hud);
  if (!noise) return;
  for (const double radius : {0.08, 0.3, noise->radius})
    draw_loop(hud.canvas, rim_of({noise->centre, radius}), ink::kViolet);
  const std::optional<Vec2> foot = hud.canvas.place_of(raised(noise->centre, 0));
  const std::optional<Vec2> top = hud.canvas.place_of(raised(noise->centre, 0.8));
  if (foot && top) hud.canvas.list.AddLine(pixel(*foot), pixel(*top), ink::kViolet, 3);
}

/// The screen's edges go red with a blow, and blue under the cloak. In a link it is all dark.
void draw_tint(const Hud& hud) {
  const play::Avatar& player = hud.game.player();
  if (player.transit) return hud.canvas.list.AddRectFilled({0, 0}, pixel(hud.canvas.size), IM_COL32(4, 6, 9, 255));
  const int hurt = static_cast<int>(190 * std::max(0.0, 1 - player.since_hurt / Seconds{0.7}));
  if (hurt == 0 && player.cloak <= Seconds{0}) return;
  const ImU32 edge = hurt > 0 ? IM_COL32(220, 20, 10, hurt) : IM_COL32(60, 170, 255, 120);
  const ImU32 clear = edge & ~IM_COL32_A_MASK;
  const Vec2 size = hud.canvas.size;
  hud.canvas.list.AddRectFilledMultiColor({0, 0}, pixel({size.x / 5, size.y}), edge, clear, clear, edge);
  hud.canvas.list.AddRectFilledMultiColor(pixel({size.x * 0.8, 0}), pixel(size), clear, edge, edge, clear);
}

/// A sign over each wary guard in view, and an arc round the middle toward each that is looking at the player.
void draw_alertness(const Hud& hud) {
  const Canvas& canvas = hud.canvas;
  for (const play::Foe& foe : hud.game.foes()) {
    if (foe.is_down || (foe.suspicion.meter == 0 && !foe.is_investigating && !foe.glimpses_player)) continue;
    if (foe.sees_player || foe.glimpses_player) {
      const auto bearing =
          static_cast<float>(-radians(heading(foe.pose.at - hud.view.at) - hud.view.facing + Degrees{90}));
      const float half = 0.08F + 0.3F * foe.suspicion.meter;
      canvas.list.PathArcTo(pixel(canvas.size / 2), 110, bearing - half, bearing + half);
      canvas.list.PathStroke(ink_of(foe), 0, 6);
    }
    const std::optional<Vec2> head = canvas.place_of(raised(shown_pose(hud.game, foe, 0).at, 2.1));
    if (!head || !hud.game.is_in_view(hud.view.at, foe.pose.at)) continue;
    canvas.list.AddCircleFilled(pixel(*head), 15, ink::kPanel);
    canvas.list.PathArcTo(pixel(*head), 15, -1.57F, -1.57F + 6.28F * foe.suspicion.meter);
    canvas.list.PathStroke(ink_of(foe), 0, 3);
    canvas.text(*head - Vec2{0, 11}, 0.5, ink_of(foe), foe.suspicion.mood == ai::Mood::kAlert ? "!" : "?");
  }
}

void draw_captions(const Hud& hud) {
  constexpr std::array kArrows{"↑", "↖", "←", "↙", "↓", "↘", "→", "↗"};
  Vec2 at = hud.canvas.size - Vec2{kMargin + 6, kMargin + 22};
  std::set<play::Happening::Kind> shown;
  for (auto echo = hud.echoes.rbegin(); echo != hud.echoes.rend() && shown.size() < 4; ++echo) {
    const char* caption = info_of(echo->happening.kind).caption;
    if (!echo->was_heard || caption == nullptr || !shown.insert(echo->happening.kind).second) continue;
    const Degrees bearing = normalized(heading(echo->happening.at - hud.view.at) - hud.view.facing + Degrees{22.5});
    hud.canvas.text(at, 1, ink::kText,
                    fmt::format("{}  {}", caption, kArrows[static_cast<std::size_t>(bearing.value / 45)]), true);
    at.y -= 32;
  }
}

}  // namespace

std::optional<Disc> aimed_noise(const Hud& hud) {
  const std::vector<Distraction>& things = hud.game.mission().level().distractions;
  std::optional<DistractionId> id = hud.controls.is_aiming() ? hud.controls.thing_in_hand(hud.game) : std::nullopt;
  // What is thrown from a place of its own is aimed by standing there.
  if (const std::optional<DistractionId> near = hud.game.switch_in_reach();
      !id && near && things[index(*near)].throw_range)
    id = near;
  const std::optional<Noise>& noise = id ? things[index(*id)].noise : std::nullopt;
  if (!id || !noise) return std::nullopt;
  if (!noise->is_placed_by_use) return noise->earshot;
  return noise->made_at(hud.game.aim_for(*id, hud.view.facing, hud.view.elevation)).earshot;
}

void draw_hud(const Hud& hud, bool is_own) {
  const Canvas& canvas = hud.canvas;
  draw_tint(hud);
  if (!hud.game.player().transit) draw_alertness(hud);
  draw_task(hud);
  draw_progress(hud);
  draw_state(hud);
  draw_meter(hud);
  if (hud.settings.has_captions) draw_captions(hud);
  if (!is_own) return;
  draw_aim(hud);
  canvas.list.AddCircleFilled(pixel(canvas.size / 2), 2, ink::kText);
  if (const std::string prompt = prompt_for(hud.game, hud.controls); !prompt.empty())
    canvas.text(canvas.size / 2 + Vec2{0, 130}, 0.5, ink::kText, prompt, true);
  for (const play::Scenery::Hint& hint : hud.game.mission().scenery().hints) {
    if (hint.area.contains(hud.game.player().at))
      return canvas.text({canvas.size.x / 2, kMargin + 50}, 0.5, ink::kCyan, hud.controls.explain(hint.text), true,
                         canvas.size.x * 0.45);
  }
}

}  // namespace noesc
