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
  /// Moves the pointer to a share of an element's width, halfway down it.
  void point_at(const std::string& selector, double across = 0.5);
  void click(const std::string& selector, double across = 0.5);
  void press(const std::string& key, int code);
  void zoom_in();

  /// Every exception that the page has thrown, and everything that it was refused.
  [[nodiscard]] const std::vector<std::string>& errors() const { return errors_; }

 private:
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters = nlohmann::json::object());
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
