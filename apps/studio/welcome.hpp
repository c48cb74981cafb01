#pragma once

#include <QWidget>
#include <functional>
#include <span>

#include "files/text_file.hpp"

namespace studio {

/// A file that comes with the studio.
struct Example {
  const char* title;
  const char* about;
  const char* name;
  std::string_view text;

  [[nodiscard]] Source source() const { return {name, std::string(text)}; }
};

/// The blank ones are first: a level, a tree, and sound tables.
std::span<const Example> examples();
const Example& office_example();

struct WelcomeActions {
  std::function<void(Source)> open;
  std::function<void(const QString&)> open_file;
  std::function<void(const Recovered&)> recover;
};

/// The first screen.
QWidget* make_welcome(const QStringList& recent, const WelcomeActions& actions);

}  // namespace studio
