#pragma once

#include <cstdio>
#include <nlohmann/json.hpp>

#include "support/fixtures.hpp"

namespace skulk::test {

/// A page in headless Chromium, driven by real input events over the pipes of its DevTools protocol.
class Browser {
 public:
  explicit Browser(const std::string& file);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// The value of a script, once any promise that it gives is kept.
  nlohmann::json evaluate(const std::string& script);
  /// Waits for a script to be true, even while pages are loaded. Throws if it never is.
  void wait_until(const std::string& condition);
  /// Waits for the page to be drawn.
  void settle();

  void open(const std::string& file);
  /// As the browser's own buttons do. `arrived` is a script that is true once it is there.
  void go_back(const std::string& arrived);
  void reload();
  /// In CSS pixels. A phone has a touch screen.
  void set_screen(int width, int height, bool is_phone = false);
  void prefer_dark(bool is_dark);

  /// Moves the pointer to a share of an element's width, halfway down it.
  void point_at(const std::string& selector, double across = 0.5);
  void click(const std::string& selector, double across = 0.5);
  void press(const std::string& key, int code);
  /// A key that has a letter.
  void type(char letter);
  void zoom_in();

  // Places in the window are in CSS pixels.
  void point_at(Vec2 pixel);
  void click(Vec2 pixel);
  void drag(Vec2 from, Vec2 to);
  void tap(Vec2 pixel);
  /// Puts fingers down, slides each along its stroke, and lifts them.
  void touch(const std::vector<Segment>& strokes);

  /// Every exception that the page has thrown, and everything that it was refused.
  [[nodiscard]] const std::vector<std::string>& errors() const { return errors_; }

 private:
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters = nlohmann::json::object());
  void press_button();
  void mouse(const char* type, nlohmann::json parameters);

  Folder profile_;
  int process_ = 0;
  std::FILE* commands_ = nullptr;
  std::FILE* replies_ = nullptr;
  int calls_ = 0;
  std::string session_;
  nlohmann::json pointer_;
  std::vector<std::string> errors_;
};

}  // namespace skulk::test
