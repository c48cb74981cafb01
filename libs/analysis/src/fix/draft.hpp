#pragma once

#include "skulk/analysis/fix.hpp"
#include "skulk/level/json_text.hpp"

namespace skulk::fixing {

using editing::Json;
using editing::JsonText;
using editing::Path;
using editing::operator/;

struct Setting {
  std::string id;
  Path path;
  std::string value;      ///< JSON.
  bool is_added = false;  ///< To the list at `path`.
};

/// What a designer would call one change.
struct Edit {
  Change::Kind kind{};
  std::vector<Setting> settings;
  std::string words;
  double size = 0;  ///< See `tuning.hpp`.
};

/// Whether two edits cannot both be made: they change the same value, or each adds something.
bool clash(const Edit& a, const Edit& b);

/// Edits of one value in one direction, the smallest first. It is never empty.
struct Ladder {
  std::vector<Edit> rungs;
  /// If one rung does what is wanted, those above are likely to. That is not so of a change in timing.
  bool is_monotone = true;

  [[nodiscard]] std::size_t top() const { return rungs.size() - 1; }
};

/// A level's file after some edits. Its world is always read from its text, so that what is checked is what is written.
class Draft {
 public:
  /// Throws InputError.
  Draft(std::string_view bytes, const std::filesystem::path& file, Looking looking, double margin);

  /// Nothing, if the reader would refuse the result or have a new doubt about it.
  [[nodiscard]] std::optional<Draft> after(const Edit& edit) const;

  [[nodiscard]] const Json& json() const { return text_->root(); }
  [[nodiscard]] const std::string& text() const { return text_->text(); }
  [[nodiscard]] std::string source_of(const Json& value) const { return text_->source_of(value); }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Level& level() const { return world_.level(); }
  [[nodiscard]] const std::vector<Edit>& edits() const { return edits_; }
  [[nodiscard]] const std::vector<Change>& changes() const { return changes_; }
  [[nodiscard]] double size() const;
  /// Whether an edit clashes with none of these.
  [[nodiscard]] bool admits(const Edit& edit) const;
  /// Where the file has the thing with an id, in the first of these lists that does.
  [[nodiscard]] std::optional<Path> path_of(const std::string& id, std::initializer_list<const char*> lists) const;

 private:
  std::filesystem::path file_;
  std::shared_ptr<const JsonText> text_;
  World world_;
  std::vector<Edit> edits_;
  std::vector<Change> changes_;
};

}  // namespace skulk::fixing
