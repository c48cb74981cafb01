#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <QUndoStack>
#include <functional>

#include "files/recovery.hpp"
#include "skulk/import/import.hpp"

namespace studio {

/// Where a text is from.
struct Source {
  std::filesystem::path path;  ///< For one that has never been saved, only a name.
  std::string text{};
  bool is_on_disk = false;
  bool is_imported = false;  ///< The text was converted from another editor's map, which is never written to.
  skulk::ImportOptions options{};
  std::vector<std::string> notes{};
};

/// Throws InputError.
Source read_source(const std::filesystem::path& path, const skulk::ImportOptions& options = {});

/// The text that an editor works on. Every edit is a change to it, so undoing gives back the very bytes.
class TextFile {
 public:
  explicit TextFile(Source source);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] bool has_edits() const { return settled_ != source_.text; }
  QUndoStack& history() { return history_; }

  /// Shows a text that is not yet a step of the history, as in a drag.
  void preview(std::string text);
  /// Makes one step of all that has changed since the last.
  void commit(const QString& label, std::string text);
  /// Throws InputError, and then nothing has changed.
  void save_as(const std::filesystem::path& path);
  /// Takes what is on the disk now, as a step that can be undone.
  void reload();
  /// Writes the recovery copy now, and not in a moment.
  void keep_copy();

  /// Throws InputError for a text that the editor cannot show.
  std::function<void(const std::string&)> validate;
  std::function<void()> on_change;
  /// The file has changed on the disk, and there are edits.
  std::function<void()> on_conflict;
  std::function<void(const QString&)> on_trouble;

 private:
  class Change;

  void settle(std::string text);
  void watch();
  void look_at_disk();

  Source source_;
  std::string text_;
  std::string settled_;  // The text at the history's current step.
  std::string on_disk_;  // As it was when last looked at.
  QUndoStack history_;
  RecoveryCopy copy_;
  QTimer copy_timer_;
  QFileSystemWatcher watcher_;
  QTimer watch_timer_;
};

}  // namespace studio
