#include "skulk/level/json_document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "skulk/base/files.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/level/problem.hpp"

namespace skulk {
namespace {

using Kind = JsonValue::Kind;
constexpr std::size_t kNowhere = std::string::npos;

int count_lines(std::string_view text) { return static_cast<int>(std::count(text.begin(), text.end(), '\n')); }

void blank(std::string& text, std::size_t from, std::size_t to) {
  for (std::size_t i = from; i < std::min(to, text.size()); ++i) text[i] = text[i] == '\n' ? '\n' : ' ';
}

/// Blanks out what people type and strict JSON forbids. Nothing moves, so the parser's places stay true.
void make_strict(std::string& text, const std::string& file) {
  const auto fail = [&](std::size_t at, const char* cause, const char* fix) {
    throw InputError(Problem{file, 1 + count_lines({text.data(), at}), "", cause, fix});
  };
  std::size_t comma = kNowhere;  // The last token, if it was a comma after a value.
  char previous = ',';
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    if (rest.starts_with("//") || rest.starts_with('#')) {
      blank(text, i, text.find('\n', i));
    } else if (rest.starts_with("/*")) {
      const std::size_t end = text.find("*/", i + 2);
      if (end == kNowhere) fail(i, "this comment never ends", "close it with */");
      blank(text, i, end + 2);
    } else if (rest.starts_with("\xc2\xa0")) {  // The no-break space that comes with text pasted from a web page.
      blank(text, i, i + 2);
    }
    const char letter = text[i];
    if (letter == ' ' || letter == '\t' || letter == '\n') continue;
    if (letter == '\0') fail(i, "this is not text: it holds a zero byte", "save the file as UTF-8 JSON");
    if ((letter == ']' || letter == '}') && comma != kNowhere) text[comma] = ' ';
    comma = letter == ',' && std::string_view(",[{:").find(previous) == kNowhere ? i : kNowhere;
    previous = letter;
    if (letter != '"') continue;
    for (++i; i < text.size() && text[i] != '"' && text[i] != '\n'; ++i) i += text[i] == '\\' ? 1 : 0;
  }
}

/// Receives the parser's events and builds the tree, noting how far the parser has read at each.
class Builder {
 public:
  Builder(const std::string& text, const std::string& file, const BulkKeys& bulk)
      : text_(text), file_(file), bulk_(bulk), input_(text) {}

  JsonValue build() {
    nlohmann::json::sax_parse(input_, this);
    return std::move(root_);
  }

  bool null() { return add(Kind::kNull); }
  bool boolean(bool value) { return add(Kind::kBoolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return add(Kind::kNumber, static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) {
    if (!is_packing()) return add(Kind::kNumber, static_cast<double>(value));
    open_.back()->text.append(std::to_string(value)).push_back(',');
    return true;
  }
  bool number_float(double value, const std::string& /*spelling*/) { return add(Kind::kNumber, value); }
  bool string(std::string& value) { return add(Kind::kText, 0, std::move(value)); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return add(Kind::kObject); }
  bool start_array(std::size_t /*size*/) { return add(Kind::kList); }
  bool end_object() { return end_array(); }
  bool end_array() {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
      return true;
    }
    if (is_packing() && open_.back()->children.empty()) open_.back()->kind = Kind::kText;
    open_.pop_back();
    return true;
  }
  bool key(std::string& name) {
    key_ = std::move(name);
    key_line_ = line();
    return true;
  }

  bool parse_error(std::size_t /*place*/, const std::string& /*token*/, const nlohmann::json::exception& error) {
    const std::string_view message = error.what();
    const auto says = [&](std::string_view part) { return message.find(part) != kNowhere; };
    if (says("number overflow")) fail("this number is too large", "write a smaller one");
    if (says("UTF-8")) fail("this text is not UTF-8", "save the file with the UTF-8 encoding");
    if (says("forbidden character after backslash")) fail("a backslash starts an escape", R"(write / or \\ instead)");
    if (says("invalid string")) fail("this text is not closed, or holds a tab", "end it with \" on the same line");
    if (says("unexpected end of input")) {
      if (open_.empty()) fail("the file is empty", "it should hold one JSON object");
      fail(fmt::format("the file ends before the bracket on line {} is closed", open_.back()->line),
           open_.back()->kind == Kind::kList ? "add the missing ]" : "add the missing }");
    }
    if (says("expected end of input"))
      fail("there is more after the closing bracket", "check that the brackets pair up");
    const std::string near = "this is not valid JSON: " + in_quotes(line_text());
    if (says("invalid literal")) fail(near, "put keys and text in straight double quotes, and write numbers like 0.5");
    if (says("invalid number")) fail(near, "write numbers like 2, 0.5 or -3");
    if (says("expected ':'")) fail(near, "put a colon after the key");
    if (says("expected '}'") || says("expected ']'")) fail(near, "a comma or a closing bracket is missing before this");
    fail(near, "look for a missing value, or a doubled comma");
  }

 private:
  static bool lists(const std::vector<std::string_view>& keys, std::string_view key) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
  }

  [[nodiscard]] bool is_packing() const {
    return skipped_depth_ == 0 && !open_.empty() && open_.back()->kind == Kind::kList &&
           lists(bulk_.packed, open_.back()->key);
  }

  bool add(Kind kind, double number = 0, std::string text = {}) {
    const bool named = !open_.empty() && open_.back()->kind == Kind::kObject;
    if (skipped_depth_ > 0 || (named && lists(bulk_.skipped, key_))) {
      skipped_depth_ += kind == Kind::kList || kind == Kind::kObject ? 1 : 0;
      check_nesting();
      return true;
    }
    if (++values_ > limits::kJsonValues) {
      fail(fmt::format("the file holds more than the limit of {} values", limits::kJsonValues), "split the level");
    }
    JsonValue& value = open_.empty() ? root_ : open_.back()->children.emplace_back();
    value = {kind, named ? key_line_ : line(), number, std::move(text), named ? key_ : "", {}};
    if (kind == Kind::kList || kind == Kind::kObject) open_.push_back(&value);
    check_nesting();
    return true;
  }

  void check_nesting() {
    if (open_.size() + skipped_depth_ <= limits::kNesting) return;
    fail(fmt::format("brackets nest deeper than the limit of {}", limits::kNesting), "check that they pair up");
  }

  /// The line of the last letter read, leaving out a line break that was read only to find the end of a number.
  int line() {
    const auto read = static_cast<std::size_t>(input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    const std::size_t last = std::max(counted_, read == 0 ? 0 : read - 1);
    line_ += count_lines(std::string_view(text_).substr(counted_, last - counted_));
    counted_ = last;
    return line_;
  }

  /// The words round the place of a syntax error, as plain ASCII because they may be any bytes at all.
  std::string line_text() {
    constexpr std::size_t kContext = 24;
    line();
    const std::size_t line_start = counted_ == 0 ? 0 : text_.rfind('\n', counted_ - 1) + 1;
    const std::size_t from = std::max(line_start, counted_ - std::min(counted_, kContext));
    std::string words = text_.substr(from, std::min(text_.find('\n', counted_), counted_ + kContext) - from);
    std::replace_if(
        words.begin(), words.end(), [](char letter) { return (letter & 0x80) != 0; }, '?');
    return words.substr(std::min(words.size(), words.find_first_not_of(" \t")));
  }

  [[noreturn]] void fail(std::string cause, std::string fix) {
    throw InputError(Problem{file_, line(), "", std::move(cause), std::move(fix)});
  }

  const std::string& text_;
  const std::string& file_;
  const BulkKeys& bulk_;
  std::istringstream input_;
  JsonValue root_;
  std::vector<JsonValue*> open_;
  std::string key_;
  int key_line_ = 1;
  int line_ = 1;
  std::size_t counted_ = 0;
  std::size_t values_ = 0;
  std::size_t skipped_depth_ = 0;
};

}  // namespace

JsonValue parse_json(std::string_view bytes, const std::string& file, const BulkKeys& bulk) {
  std::string text = decode_text(bytes);
  make_strict(text, file);
  return Builder(text, file, bulk).build();
}

}  // namespace skulk
