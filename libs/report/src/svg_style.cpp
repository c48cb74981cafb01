#include "svg_style.hpp"

#include <fmt/core.h>

namespace skulk {
namespace {

bool has_pattern(const drawing::Style& style) {
  return style.form == drawing::Form::kArea && style.texture != drawing::Texture::kPlain;
}

std::string svg_paint(const char* part, drawing::Rgba colour, double opacity = 1) {
  const double alpha = opacity * (colour & 0xff) / 0xff;
  const std::string solid = fmt::format(R"({}="{}")", part, colour == 0 ? "none" : svg_colour(colour));
  return colour == 0 || alpha == 1 ? solid : fmt::format(R"({} {}-opacity="{:.2f}")", solid, part, alpha);
}

}  // namespace

std::string svg_colour(drawing::Rgba colour) { return fmt::format("#{:06x}", colour >> 8); }

std::string svg_style(const drawing::Style& style, double opacity) {
  std::string fill = has_pattern(style)
                         ? fmt::format(R"svg(fill="url(#{})" fill-opacity="{:.2f}")svg", style.name, opacity)
                         : svg_paint("fill", style.fill, opacity);
  if (style.stroke == 0) return fill;
  const char* dashes =
      style.texture == drawing::Texture::kDotted ? R"( stroke-dasharray="0.1 6")" : R"( stroke-dasharray="3 4")";
  return fmt::format(R"({} {} stroke-width="{}"{})", fill, svg_paint("stroke", style.stroke, opacity),
                     style.stroke_pixels, style.is_dashed ? dashes : "");
}

std::string svg_pattern(const drawing::Style& style) {
  if (!has_pattern(style)) return "";
  const char* mark = style.texture == drawing::Texture::kDotted ? R"(circle cx="3" cy="3" r="0.8")"
                                                                : R"(rect x="2" width="1.3" height="6")";
  return fmt::format(
      R"svg(<pattern id="{}" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">)svg"
      R"(<rect width="6" height="6" {}/><{} {}/></pattern>)"
      "\n",
      style.name, svg_paint("fill", style.fill), mark, svg_paint("fill", style.stroke));
}

}  // namespace skulk
