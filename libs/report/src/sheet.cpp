#include "sheet.hpp"

namespace skulk {
namespace {

constexpr double kRimPixels = 18;
constexpr double kLeastWidthPixels = 620;
constexpr double kGapPixels = 12;
constexpr double kNamePixels = 24;

}  // namespace

Sheet::Sheet(std::vector<drawing::View> views, Vec2 corner) : views_(std::move(views)) {
  for (const drawing::View& view : views_)
    plan_.add(Box{view.bounds.low - view.offset, view.bounds.high - view.offset});
  const Vec2 size = plan_.size();
  const auto count = static_cast<int>(views_.size());
  // More storeys make the picture larger, and each of them smaller.
  const double longest = (std::max(size.x, size.y) > 150 ? 1500 : 860) * std::cbrt(count);
  int columns = 1;
  for (int across = 1; across <= count; ++across) {
    const int down = (count + across - 1) / across;
    const double scale = std::min(longest / (size.x * across), 0.85 * longest / (size.y * down));
    if (scale <= scale_) continue;
    scale_ = scale;
    columns = across;
  }
  const Vec2 frame{std::max(size.x * scale_ + 2 * kRimPixels, kLeastWidthPixels / columns),
                   size.y * scale_ + 2 * kRimPixels};
  const double name = views_.front().name.empty() ? 0 : kNamePixels;
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    const Vec2 low = corner + Vec2{(i % columns) * (frame.x + kGapPixels), row * (frame.y + name + kGapPixels) + name};
    bounds_.add(frames_.emplace_back(Box{low, low + frame}));
  }
}

Vec2 Sheet::place(StoreyId storey, Vec2 at) const {
  const Vec2 from_middle = (at - views_[index(storey)].offset - lerp(plan_.low, plan_.high, 0.5)) * scale_;
  return lerp(frame(storey).low, frame(storey).high, 0.5) + Vec2{from_middle.x, -from_middle.y};
}

}  // namespace skulk
