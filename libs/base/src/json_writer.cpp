#include "skulk/base/json_writer.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <span>

#include "letters.hpp"
#include "skulk/base/text.hpp"

namespace skulk {
namespace {

struct JsonLayout {
  bool is_file = false;
  bool has_spaces = true;  ///< After commas.
  std::span<const std::string_view> also_split{};
};

bool begins_number(char letter) { return letter == '-' || (letter >= '0' && letter <= '9'); }

/// The library can give a line to every value or to none. This spaces out its text with none, so that a keyframe or a
/// map's row has one line.
class JsonFormatter {
 public:
  JsonFormatter(std::string_view dumped, const JsonLayout& layout) : rest_(dumped), layout_(layout) {}

  std::string run() && {
    text_.reserve(rest_.size() + rest_.size() / 4);
    while (!rest_.empty()) {
      if (rest_.front() == '"') {
        copy_string();
      } else if (begins_number(rest_.front())) {
        copy_number();
      } else {
        copy_mark(take(1).front());
      }
    }
    assert(open_.empty());
    return std::move(text_);
  }

 private:
  struct Container {
    bool is_split;
    bool has_spaces;
  };

  std::string_view take(std::size_t bytes) {
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void new_line() { text_.append(1, '\n').append(2 * indent_, ' '); }

  void copy_plain_letters() {
    const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    text_ += take(std::find_if_not(rest_.begin(), rest_.end(), is_plain) - rest_.begin());
  }

  /// The library escapes only the controls below U+0020.
  void copy_string() {
    const char* begin = rest_.data() + 1;
    text_ += take(1);
    for (copy_plain_letters(); rest_.front() != '"'; copy_plain_letters()) {
      const auto [code, bytes] = first_letter(rest_);
      assert(bytes > 0);
      const std::string_view letter = take(code == '\\' ? 2 : bytes);
      if (is_control(code)) {
        text_.append("\\u").append(in_hex(code, 4));
      } else {
        text_ += letter;
      }
    }
    last_string_ = {begin, rest_.data()};
    text_ += take(1);
  }

  /// The library ends a whole number with ".0", and now and then spends 17 digits where a few read back the same.
  void copy_number() {
    constexpr std::size_t kSurelyShortest = 15;
    const auto ends_number = [](char letter) { return letter == ',' || letter == ']' || letter == '}'; };
    const std::string_view digits = take(std::find_if(rest_.begin(), rest_.end(), ends_number) - rest_.begin());
    if (digits.ends_with(".0")) {
      text_ += digits.substr(0, digits.size() - 2);
    } else if (digits.size() > kSurelyShortest && digits.find('.') != std::string_view::npos) {
      double value = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), value);
      text_ += joined(value);
    } else {
      text_ += digits;
    }
  }

  void copy_mark(char mark) {
    if (mark == ']' || mark == '}') close();
    text_ += mark;
    if (mark == '[' || mark == '{') open(mark == '[');
    if (mark == ',' && open_.back().is_split) {
      new_line();
    } else if (mark == ':' || (mark == ',' && open_.back().has_spaces)) {
      text_ += ' ';
    }
    follows_key_ = mark == ':';
  }

  void open(bool is_list) {
    const bool is_named = follows_key_ && std::ranges::count(layout_.also_split, last_string_) > 0;
    const bool is_outer = open_.empty() || (open_.size() == 1 && is_list && !begins_number(rest_.front()));
    const bool is_empty = rest_.front() == ']' || rest_.front() == '}';
    const bool is_split = layout_.is_file && !is_empty && (is_named || is_outer);
    const bool had_spaces = open_.empty() ? layout_.has_spaces : open_.back().has_spaces;
    open_.push_back({is_split, had_spaces && !(is_named && is_list)});
    if (!is_split) return;
    ++indent_;
    new_line();
  }

  void close() {
    if (open_.back().is_split) {
      --indent_;
      new_line();
    }
    open_.pop_back();
  }

  std::string_view rest_;
  JsonLayout layout_;
  std::string text_;
  std::vector<Container> open_;
  std::size_t indent_ = 0;
  std::string_view last_string_;
  bool follows_key_ = false;
};

std::string write_json(const OrderedJson& value, const JsonLayout& layout) {
  const std::string dumped = value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
  return JsonFormatter(dumped, layout).run();
}

}  // namespace

OrderedJson json_number(double value, int decimals) {
  if (!std::isfinite(value)) return nullptr;
  if (value != std::trunc(value)) {
    // Scaling by a power of ten would round twice. A number with a fraction has at most 16 digits before it.
    std::array<char, 48> digits{};
    const auto [end, error] =
        std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed, decimals);
    assert(error == std::errc{});
    std::from_chars(digits.data(), end, value);
  }
  return value + 0.0;  // Not -0.
}

OrderedJson json_merged(OrderedJson first, OrderedJson second) {
  // An object copies its members whenever it outgrows its room, so all the room is taken first.
  OrderedJson::object_t members;
  members.reserve(first.size() + second.size());
  for (OrderedJson* part : {&first, &second}) {
    for (auto& [key, value] : part->get_ref<OrderedJson::object_t&>()) members[key] = std::move(value);
  }
  return members;
}

std::string json_file(const OrderedJson& value, std::initializer_list<std::string_view> also_split) {
  return write_json(value, {.is_file = true, .also_split = also_split}) + '\n';
}

std::string json_line(const OrderedJson& value) { return write_json(value, {}); }
std::string json_compact(const OrderedJson& value) { return write_json(value, {.has_spaces = false}); }

}  // namespace skulk
