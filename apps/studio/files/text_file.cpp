#include "files/text_file.hpp"

#include <utility>

#include "skulk/base/files.hpp"
#include "skulk/base/names.hpp"

namespace studio {

using namespace skulk;
namespace fs = std::filesystem;

Source read_source(const fs::path& path, const ImportOptions& options) {
  Source source{fs::absolute(path), read_file(path), true, false, options};
  const std::string extension = path.extension().string();
  const bool is_wide = source.text.substr(0, 4).find('\0') != std::string::npos;
  if (equal_ignoring_case(extension, ".xml")) return source;
  if (is_wide) source.text = decode_text(source.text);
  // A level with mistakes must open, so only what is surely not Skulk's own goes to the importer.
  if (source.text.find("\"skulk") != std::string::npos && !Names({".tmx", ".tmj", ".ldtk", ".map"}).find(extension))
    return source;
  OpenedLevel opened = open_level(source.text, source.path, options);
  source.is_imported = !opened.converted.empty();
  if (source.is_imported) source.text = std::move(opened.converted);
  source.notes = std::move(opened.notes);
  return source;
}

/// Only the part that differs is kept.
class TextFile::Change final : public QUndoCommand {
 public:
  Change(TextFile& file, const QString& label, std::string_view after) : QUndoCommand(label), file_(file) {
    std::string_view before = file.settled_;
    at_ = std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();
    before.remove_prefix(at_);
    after.remove_prefix(at_);
    const std::size_t same =
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
    removed_ = before.substr(0, before.size() - same);
    added_ = after.substr(0, after.size() - same);
  }

  void redo() override { file_.settle(std::string(file_.settled_).replace(at_, removed_.size(), added_)); }
  void undo() override { file_.settle(std::string(file_.settled_).replace(at_, added_.size(), removed_)); }

 private:
  TextFile& file_;
  std::size_t at_;
  std::string removed_;
  std::string added_;
};

TextFile::TextFile(Source source) : source_(std::move(source)), text_(source_.text), settled_(text_), on_disk_(text_) {
  copy_timer_.setSingleShot(true);
  QObject::connect(&copy_timer_, &QTimer::timeout, [this] { keep_copy(); });
  // Editors save in several steps, so it waits for the last.
  watch_timer_.setSingleShot(true);
  watch_timer_.setInterval(150);
  QObject::connect(&watch_timer_, &QTimer::timeout, [this] { look_at_disk(); });
  QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, [this] { watch_timer_.start(); });
  QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, [this] { watch_timer_.start(); });
  watch();
}

void TextFile::watch() {
  std::error_code ignored;
  if (!source_.is_on_disk) return;
  // A file that is replaced drops out of the watch, so its folder is watched too.
  for (const fs::path& path : {source_.path, source_.path.parent_path()}) {
    if (exists(path, ignored)) watcher_.addPath(QString::fromStdString(path.string()));
  }
}

void TextFile::preview(std::string text) {
  text_ = std::move(text);
  on_change();
}

void TextFile::commit(const QString& label, std::string text) {
  text == settled_ ? preview(std::move(text)) : history_.push(new Change(*this, label, text));
}

void TextFile::settle(std::string text) {
  settled_ = text;
  if (!copy_timer_.isActive()) copy_timer_.start(200);
  preview(std::move(text));
}

void TextFile::keep_copy() {
  try {
    has_edits() ? copy_.keep(source_.is_imported ? source_.path.stem().concat(".json") : source_.path, settled_)
                : copy_.drop();
  } catch (const InputError& error) {
    on_trouble(QString("There is no recovery copy of your edits. %1").arg(error.what()));
  }
}

void TextFile::save_as(const fs::path& path) {
  std::error_code ignored;
  const bool is_same = source_.is_on_disk && fs::equivalent(path, source_.path, ignored);
  if (is_same && source_.is_imported)
    throw InputError(Problem{path.string(), 0, "", "this is another editor's map",
                             "save the level under a name that ends in .json"});
  // Left alone, a UTF-16 file stays as it is.
  if (!is_same || has_edits() || on_disk_ != settled_) write_file(path, settled_);
  source_ = {fs::absolute(path), on_disk_ = settled_, true};
  copy_.drop();
  watch();
  on_change();
}

void TextFile::reload() {
  source_.text = on_disk_;
  commit("Reload", on_disk_);
}

void TextFile::look_at_disk() {
  watch();
  try {
    Source now = read_source(source_.path, source_.options);
    if (now.text == on_disk_) return;
    validate(now.text);
    on_disk_ = now.text;
    has_edits() || text_ != settled_ ? on_conflict() : reload();
  } catch (const InputError& error) {
    if (std::exchange(on_disk_, "").empty()) return;
    on_trouble(QString("The file on the disk cannot be read, so this is how it last was. %1").arg(error.what()));
  }
}

}  // namespace studio
