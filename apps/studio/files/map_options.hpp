#pragma once

#include <QVariantMap>
#include <QWidget>

#include "files/text_file.hpp"

// What a map from another editor does not say itself. The command line and a dialog ask for the same things.
namespace studio {

struct MapOption {
  const char* name;
  const char* label;
  const char* value;
  bool may_repeat = false;
};

inline constexpr std::array<MapOption, 6> kMapOptions{{{"solid", "What is solid", "LAYER[=VALUE]", true},
                                                       {"start", "The player's tile", "COL,ROW"},
                                                       {"goal", "The goal's tile", "COL,ROW"},
                                                       {"level", "Which level of an LDtk project", "NAME"},
                                                       {"tile", "The size of a tile", "METRES"},
                                                       {"as", "What its own names mean", "THEIRS=OURS", true}}};

/// `typed` holds a list of texts for each option, by name. Throws InputError.
skulk::ImportOptions import_options(const QVariantMap& typed);

/// Reads a file, and asks for options until they are enough. It begins with `typed`, and leaves the answers there.
/// Nothing if the user gives up. Throws InputError for a mistake that no option can mend.
std::optional<Source> read_or_ask(QWidget* parent, const std::filesystem::path& path, QVariantMap& typed);

}  // namespace studio
