#pragma once

#include <QTimer>
#include <array>
#include <filesystem>
#include <functional>
#include <map>

#include "skulk/base/overwriting.hpp"

namespace studio {

/// Some files, each with marks that differ once it has been changed, replaced, made or removed.
class FileStamps {
 public:
  /// One that is here already keeps its stamp.
  void add(const std::filesystem::path& file);
  /// While this lasts, each file is added just before it is read on this thread.
  [[nodiscard]] skulk::ReadWatch add_reads();
  /// Adds the files of `others` as they are now.
  void add_files_of(const FileStamps& others);
  /// Throws InputError if `output` is one of them.
  void check_not_among(const std::filesystem::path& output) const;
  /// Whether a file differs from `known` and is the same as in `before`. All three are of the same files.
  [[nodiscard]] bool has_settled_change(const FileStamps& known, const FileStamps& before) const;

 private:
  std::map<std::filesystem::path, std::array<std::int64_t, 5>> stamps_;
};

/// Says when files are no longer as they were. It looks for itself, since QFileSystemWatcher loses a file for good
/// when a folder above it is removed or renamed, as by git, and does not see a link that is pointed elsewhere.
class DiskWatch {
 public:
  explicit DiskWatch(std::function<void()> on_change);

  void watch(FileStamps files) { known_ = last_seen_ = std::move(files); }
  [[nodiscard]] const FileStamps& files() const { return known_; }

 private:
  void look();

  std::function<void()> on_change_;
  FileStamps known_;
  FileStamps last_seen_;
  QTimer timer_;
};

}  // namespace studio
