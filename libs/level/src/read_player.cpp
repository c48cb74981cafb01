#include "read_player.hpp"

#include <fmt/core.h>

namespace skulk {
namespace {

/// With no speed of their own, crouching is this many times as slow as walking, and running this many times as fast.
constexpr double kBetweenPaces = 2;

double read_crouch(const FieldReader& crouch, double walking) {
  const double speed = crouch.number_if_given("speed").value_or(walking / kBetweenPaces);
  if (speed <= walking) return speed;
  crouch["speed"].fail(fmt::format("crouching is faster than walking, which is {:g} m/s", walking),
                       R"(lower it, or raise the player's "speed")");
}

Player::Run read_run(const FieldReader& run, double walking) {
  const double speed = run.number_if_given("speed").value_or(walking * kBetweenPaces);
  if (speed >= walking) return {speed, run.number("heard")};
  run["speed"].fail(fmt::format("running is slower than walking, which is {:g} m/s", walking),
                    R"(raise it, or lower the player's "speed")");
}

std::optional<FieldReader> find_move(const FieldReader& player, std::string_view key) {
  if (const std::optional<JsonNode> given = player.find(key);
      given && given->value().kind == JsonValue::Kind::kBoolean) {
    given->fail("expected an object, found true or false",
                fmt::format(R"("{}": {{}} is enough to allow it; leave it out for a player who has none)", key));
  }
  return player.object(key);
}

}  // namespace

Player read_player(const FieldReader& object, ShapeReader& shapes) {
  Player player{shapes.place(object, "start"), object.number("speed"), object.number("radius")};
  if (const std::optional<FieldReader> crouch = find_move(object, "crouch"))
    player.crouch_speed = read_crouch(*crouch, player.speed);
  if (const std::optional<FieldReader> run = find_move(object, "run")) player.run = read_run(*run, player.speed);
  if (const std::optional<FieldReader> takedown = find_move(object, "takedown")) {
    player.takedown = {takedown->number("reach"), takedown->seconds("seconds"),
                       takedown->find("uses") ? takedown->whole("uses") : kWithoutEnd, takedown->flag("bodies")};
  }
  return player;
}

}  // namespace skulk
