#pragma once

#include "skulk/report/draw_list.hpp"

namespace skulk {

/// Where each storey goes in a picture: in frames of one size, so that what is above something is drawn in the same
/// spot.
class Sheet {
 public:
  /// `corner` is the top left of the first frame, in pixels.
  Sheet(std::vector<drawing::View> views, Vec2 corner);

  [[nodiscard]] const std::vector<drawing::View>& views() const { return views_; }
  /// Pixels to a metre.
  [[nodiscard]] double scale() const { return scale_; }
  /// In metres, of all the floors laid over one another.
  [[nodiscard]] Vec2 plan_size() const { return plan_.size(); }
  /// It has room for the storey's name above it, if it has one.
  [[nodiscard]] const Box& frame(StoreyId storey) const { return frames_[index(storey)]; }
  /// Of all the frames.
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  /// The pixel at which a storey's frame shows a point of the level's plane.
  [[nodiscard]] Vec2 place(StoreyId storey, Vec2 at) const;

 private:
  std::vector<drawing::View> views_;
  Box plan_;
  double scale_ = 0;
  std::vector<Box> frames_;
  Box bounds_;
};

}  // namespace skulk
