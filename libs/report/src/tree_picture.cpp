#include "skulk/report/tree_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "markup.hpp"
#include "skulk/level/units.hpp"

namespace skulk {
namespace {

using behavior::NodeId;

constexpr double kLetter = 7.3;  // Of the font, whose letters are all as wide.
constexpr double kLine = 15;
constexpr double kPadding = 7;
constexpr double kColumnGap = 26;
constexpr double kTreeMargin = 16;
constexpr double kHeading = 64;
constexpr std::size_t kMostLetters = 46;

/// By category: the fill and the outline.
constexpr std::array<std::array<const char*, 2>, 5> kInks{{{"#e3f0f9", "#0072b2"},
                                                           {"#e2f4ee", "#00785a"},
                                                           {"#fdf0dc", "#b36b00"},
                                                           {"#eceef1", "#39424f"},
                                                           {"#f5e8f2", "#9c3f86"}}};

bool begins_letter(char byte) { return (byte & 0xc0) != 0x80; }

std::string shortened(std::string text) {
  std::size_t letters = 0;
  const auto end = std::find_if(text.begin(), text.end(),
                                [&](char byte) { return begins_letter(byte) && ++letters > kMostLetters; });
  return end == text.end() ? text : std::string(text.begin(), end) + "…";
}

class TreePicture {
 public:
  explicit TreePicture(const behavior::Tree& tree) : tree_(tree), boxes_(tree.nodes().size()) {
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      const behavior::NodeInfo& node = tree.nodes()[i];
      Box& box = boxes_[i];
      box.lines.push_back(shortened(node.name));
      if (node.name != node.kind->id) box.lines.push_back(shortened(node.kind->id));
      for (const auto& [name, value] : node.attributes) {
        if (name != "name" && (name != "ID" || value != node.name))
          box.lines.push_back(shortened(fmt::format("{} = {}", name, value)));
      }
      for (const std::string& line : box.lines)
        box.width =
            std::max(box.width, kLetter * static_cast<double>(std::count_if(line.begin(), line.end(), begins_letter)) +
                                    2 * kPadding);
      box.height = kLine * static_cast<double>(box.lines.size()) + kPadding;
    }
    place(NodeId{}, kTreeMargin);
  }

  [[nodiscard]] std::string svg() const {
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
<text x="{2}" y="24" font-size="16" font-weight="bold">{3}</text>
)",
        right_ + kTreeMargin, bottom_ + kTreeMargin, kTreeMargin, escaped(shortened(tree_.id())));
    for (std::size_t i = 0; i < kInks.size(); ++i) {
      const auto category = static_cast<behavior::Category>(i);
      const Box key{{std::string(name_of(category))}, kTreeMargin + 90 * static_cast<double>(i), 44, 82, 20};
      svg += draw(key, category);
    }
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      const behavior::NodeInfo& node = tree_.nodes()[i];
      if (node.parent) {
        const Box& from = boxes_[index(*node.parent)];
        svg += fmt::format(R"(<path d="M{:.1f} {:.1f}h{}V{:.1f}H{:.1f}" fill="none" stroke="#8a93a0"/>)",
                           from.left + from.width, from.middle, kColumnGap / 2, boxes_[i].middle, boxes_[i].left);
      }
      svg += draw(boxes_[i], node.kind->category);
    }
    return svg + "</svg>\n";
  }

 private:
  struct Box {
    std::vector<std::string> lines;
    double left = 0;
    double middle = 0;
    double width = 0;
    double height = 0;
  };

  /// Each node is level with the middle of its children, and has rows of its own, so nothing can overlap.
  void place(NodeId id, double left) {
    Box& box = boxes_[index(id)];
    const std::vector<NodeId>& children = tree_[id].children;
    box.left = left;
    right_ = std::max(right_, left + box.width);
    const double top = bottom_;
    for (const NodeId child : children) place(child, left + box.width + kColumnGap);
    const double middle =
        children.empty() ? 0 : (boxes_[index(children.front())].middle + boxes_[index(children.back())].middle) / 2;
    box.middle = std::max(middle, top + box.height / 2);
    bottom_ = std::max(bottom_, box.middle + box.height / 2 + 6);
  }

  static std::string draw(const Box& box, behavior::Category category) {
    const double top = box.middle - box.height / 2;
    std::string svg =
        fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{}" fill="{}" stroke="{}"/>)",
                    box.left, top, box.width, box.height, category == behavior::Category::kCondition ? 11 : 3,
                    kInks[index(category)][0], kInks[index(category)][1]);
    for (std::size_t line = 0; line < box.lines.size(); ++line) {
      svg += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", box.left + kPadding,
                         top + kLine * static_cast<double>(line + 1),
                         line == 0 ? R"(font-weight="bold" fill="#1f2733")" : R"(fill="#4a5462")",
                         escaped(box.lines[line]));
    }
    return svg + "\n";
  }

  const behavior::Tree& tree_;
  std::vector<Box> boxes_;
  double right_ = 480;
  double bottom_ = kHeading;
};

}  // namespace

std::string draw_tree(const behavior::Tree& tree) { return TreePicture(tree).svg(); }

}  // namespace skulk
