#pragma once

#include "level/items.hpp"

// A key's `carried_by` and the intent `never_taken_down` name guards. These keep them true as the guards are edited.
namespace studio {

/// `after` is `before` with the id at a path changed. If that is a guard's, what named it follows.
JsonText follow_renaming(const JsonText& before, JsonText after, const Path& renamed);

struct Bereft {
  JsonText level;
  std::vector<std::string> dropped;  ///< The ids of keys that now lie where their guards stood.
};

/// `after` is `before` with some things removed.
Bereft follow_removal(const JsonText& before, const JsonText& after);

/// Gives a key to a guard in place of its own area. With no name, it lies where its guard stands.
JsonText hand_key_to(const JsonText& level, const Path& key, const std::string& guard);

}  // namespace studio
