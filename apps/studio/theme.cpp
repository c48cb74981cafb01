#include "theme.hpp"

#include <QApplication>
#include <QPalette>

#include "skulk/report/draw_list.hpp"

namespace studio {

void set_dark(bool is_dark) {
  QApplication::setStyle("Fusion");
  QPalette palette(is_dark ? QColor(0x3a, 0x3f, 0x47) : QColor(0xee, 0xf0, 0xf3),
                   is_dark ? QColor(0x2b, 0x2f, 0x36) : QColor(0xf3, 0xf4, 0xf6));
  palette.setColor(QPalette::Base, is_dark ? QColor(0x20, 0x23, 0x29) : Qt::white);
  palette.setColor(QPalette::Highlight, ink::kBlue);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, ink::kGrey);
  for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
    palette.setColor(QPalette::Disabled, role, ink::kGrey);
  QApplication::setPalette(palette);
}

bool is_dark() { return QApplication::palette().window().color().lightness() < 128; }
QColor solid_colour() {
  return is_dark() ? QColor(0x14, 0x17, 0x1c) : colour_of(style_of(skulk::drawing::Kind::kSolid).fill);
}
QColor floor_colour() {
  return is_dark() ? QColor(0x45, 0x4c, 0x57) : colour_of(style_of(skulk::drawing::Kind::kFloor).fill);
}
QColor text_colour() { return QApplication::palette().text().color(); }

}  // namespace studio
