#pragma once

#include <QLockFile>
#include <filesystem>
#include <vector>

namespace studio {

/// A copy of one file's unsaved text. It is removed when this is, so it outlives only a studio that was killed.
class RecoveryCopy {
 public:
  RecoveryCopy();
  RecoveryCopy(const RecoveryCopy&) = delete;
  RecoveryCopy& operator=(const RecoveryCopy&) = delete;
  ~RecoveryCopy() { drop(); }

  /// `file` may be only a name. Throws InputError.
  void keep(const std::filesystem::path& file, const std::string& text);
  void drop();

 private:
  std::filesystem::path path_;
  QLockFile lock_;
};

struct Recovered {
  std::filesystem::path copy;
  std::filesystem::path file;
  std::string text;
};

/// The copies that no running studio owns.
std::vector<Recovered> abandoned_copies();

}  // namespace studio
