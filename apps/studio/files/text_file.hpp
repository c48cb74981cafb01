#pragma once

#include <QTimer>
#include <QUndoStack>
#include <functional>

#include "files/disk_watch.hpp"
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
  std::vector<std::string> warnings{};  ///< Those about an imported map that reading `text` would not give.
  std::string bytes{};                  ///< Of the file.
  FileStamps files{};                   ///< The file, and all that was read to convert it.
};

/// Throws InputError.
Source read_source(const std::filesystem::path& path, const skulk::ImportOptions& options = {});

/// A save found a change on the disk that the user had not been told of. By now they have been.
class ChangedOnDisk final : public skulk::InputError {
 public:
  explicit ChangedOnDisk(const std::filesystem::path& file)
      : InputError(skulk::Problem{file.string(), 0, "", "it has changed on the disk",
                                  "reload it, or save again to write over the change"}) {}
};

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
  /// What was in the file is kept beside it unless it is what this text came from, and that copy is returned.
  /// Throws InputError, and then nothing has changed.
  std::optional<std::filesystem::path> save_as(const std::filesystem::path& path);
  /// Takes what is on the disk now, as a step that can be undone.
  void reload();
  /// Writes the recovery copy now, and not in a moment. Returns whether it could.
  bool keep_copy();

  /// The other files that the text refers to. With `has_mistakes`, reading may have stopped short of some of them.
  void set_inputs(FileStamps inputs, bool has_mistakes);
  /// Throws InputError if `output` is this file, or one that it refers to.
  void check_not_input(const std::filesystem::path& output) const;

  /// Throws InputError for a text that the editor cannot show.
  std::function<void(const std::string&)> validate;
  std::function<void()> on_change;
  std::function<void()> on_inputs_change = [] {};
  /// The file has changed on the disk, and there are edits.
  std::function<void()> on_conflict;
  std::function<void(const QString&)> on_disk_trouble;
  /// The conflict or the trouble is over.
  std::function<void()> on_disk_agrees = [] {};
  std::function<void(const QString&)> on_trouble;

 private:
  class Change;

  void settle(std::string text);
  void look_at_disk();
  void take(Source now);
  /// Throws ChangedOnDisk.
  void check_disk_is_known();

  Source source_;
  std::string text_;
  std::string settled_;                    // The text at the history's current step.
  std::optional<Source> rival_;            // What is on the disk, while that conflicts with the edits.
  std::optional<std::string> told_bytes_;  // The file's, when the user was last told that it differs.
  QUndoStack history_;
  RecoveryCopy copy_;
  QTimer copy_timer_;
  DiskWatch own_watch_{[this] { look_at_disk(); }};
  DiskWatch inputs_watch_{[this] { on_inputs_change(); }};
};

}  // namespace studio
