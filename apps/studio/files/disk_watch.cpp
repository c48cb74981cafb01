#include "files/disk_watch.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

namespace studio {

void FileStamps::add(const std::filesystem::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) status = {};
  // Unlike the time of modification, the time of change cannot be set back.
  stamps_.try_emplace(file, std::array<std::int64_t, 5>{static_cast<std::int64_t>(status.st_dev),
                                                        static_cast<std::int64_t>(status.st_ino), status.st_size,
                                                        status.st_ctim.tv_sec, status.st_ctim.tv_nsec});
}

skulk::ReadWatch FileStamps::add_reads() {
  return skulk::ReadWatch([this](const std::filesystem::path& file) { add(file); });
}

void FileStamps::add_files_of(const FileStamps& others) {
  for (const auto& [file, stamp] : others.stamps_) add(file);
}

void FileStamps::check_not_among(const std::filesystem::path& output) const {
  for (const auto& [file, stamp] : stamps_) skulk::check_not_input(output, file);
}

bool FileStamps::has_settled_change(const FileStamps& known, const FileStamps& before) const {
  return std::any_of(stamps_.begin(), stamps_.end(), [&](const auto& file) {
    return file.second != known.stamps_.at(file.first) && file.second == before.stamps_.at(file.first);
  });
}

DiskWatch::DiskWatch(std::function<void()> on_change) : on_change_(std::move(on_change)) {
  QObject::connect(&timer_, &QTimer::timeout, [this] { look(); });
  timer_.start(150);
}

void DiskWatch::look() {
  FileStamps now;
  now.add_files_of(known_);
  // Editors save in several steps, so it waits until two looks agree.
  if (!now.has_settled_change(known_, std::exchange(last_seen_, now))) return;
  known_ = std::move(now);
  on_change_();
}

}  // namespace studio
