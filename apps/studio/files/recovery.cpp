#include "files/recovery.hpp"

#include <QStandardPaths>
#include <QUuid>

#include "skulk/base/files.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/base/text.hpp"

namespace studio {
namespace {

namespace fs = std::filesystem;
using namespace skulk;

/// A copy is this line, the file's path, a zero byte, and the text.
constexpr std::string_view kHeading = "skulk recovery 1\n";

fs::path folder() {
  return fs::path(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString()) /
         "skulk/recovery";
}
QString lock_of(const fs::path& copy) { return QString::fromStdString(joined(copy.string(), ".lock")); }

}  // namespace

RecoveryCopy::RecoveryCopy()
    : path_(folder() / joined(QUuid::createUuid().toString(QUuid::Id128).toStdString(), ".copy")),
      lock_(lock_of(path_)) {}

void RecoveryCopy::keep(const fs::path& file, const std::string& text) {
  std::error_code ignored;
  create_directories(folder(), ignored);
  if (!lock_.isLocked()) lock_.tryLock();
  write_file(path_, joined(kHeading, file.string(), std::string(1, '\0'), text));
}

void RecoveryCopy::drop() {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

std::vector<Recovered> abandoned_copies() {
  std::vector<Recovered> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder(), ignored)) {
    QLockFile lock(lock_of(entry.path()));
    lock.setStaleLockTime(0);
    if (entry.path().extension() != ".copy" || !lock.tryLock()) continue;
    try {
      const std::string bytes = read_file(entry.path());
      const std::size_t split = bytes.find('\0');
      if (bytes.starts_with(kHeading) && split != std::string::npos)
        found.push_back(
            {entry.path(), bytes.substr(kHeading.size(), split - kHeading.size()), bytes.substr(split + 1)});
    } catch (const InputError& error) {
      qWarning("%s", error.what());
    }
  }
  return found;
}

}  // namespace studio
