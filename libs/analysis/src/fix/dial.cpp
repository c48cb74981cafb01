#include "fix/dial.hpp"

#include <fmt/core.h>

namespace skulk::fixing {
namespace {

/// Longer ladders have larger steps.
constexpr int kMostRungs = 64;

}  // namespace

double round_step(double most) {
  // Files are written to a thousandth.
  most = std::max(most, 0.001) * (1 + 1e-9);
  const double power = std::pow(10.0, std::floor(std::log10(most)));
  return 5 * power <= most ? 5 * power : power;
}

double to_step(double value, double step) { return std::round(std::round(value / step) * step * 1000) / 1000 + 0.0; }

Vec2 to_step(Vec2 point, double step) { return {to_step(point.x, step), to_step(point.y, step)}; }

double place_step(const Level& level) { return round_step(2.5 * level.player.radius); }

void Dial::turn_to(double limit, std::vector<Ladder>& ladders) const {
  const double way = limit > now ? 1 : -1;
  const double stride = std::max(step, round_step(5 * std::abs(limit - now) / kMostRungs));
  const double first = way * std::floor(way * now / stride + 1 + 1e-6);
  const auto shown = [&](double value) { return kind == Change::Kind::kFacing ? normalized({value}).value : value; };
  Ladder ladder{{}, is_monotone};
  for (int rung = 0; rung <= kMostRungs; ++rung) {
    const double value = to_step((first + way * rung) * stride, step);
    if (way * (value - limit) > 1e-9) break;
    Edit& edit = ladder.rungs.emplace_back(
        Edit{kind, places, fmt::format("{0}{1:g}{2}{3} (now {4:g}{2})", before, shown(value), unit, after, shown(now)),
             std::abs(value - now) / whole * std::sqrt(static_cast<double>(places.size()))});
    for (Setting& setting : edit.settings)
      setting.value = std::string(form).replace(form.rfind('#'), 1, editing::to_json(shown(value)));
  }
  if (!ladder.rungs.empty()) ladders.push_back(std::move(ladder));
}

}  // namespace skulk::fixing
