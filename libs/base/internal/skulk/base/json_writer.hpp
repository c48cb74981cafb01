#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

// All of Skulk's JSON is built as `OrderedJson`, and becomes text here. In that text, whole numbers have no ".0", other
// numbers read back exactly, bytes that are not UTF-8 become U+FFFD, and whatever can steer a terminal is escaped.
namespace skulk {

using OrderedJson = nlohmann::ordered_json;

/// A number with at most `decimals` after the point, or null if it is not finite. Nine decimals are far finer than the
/// level format's tolerance, and coarse enough to hide the noise of binary fractions.
OrderedJson json_number(double value, int decimals = 9);

/// A list of what `convert` makes of each item.
template <class Items, class Convert>
OrderedJson json_list(const Items& items, Convert convert) {
  OrderedJson list = OrderedJson::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

/// The members of one object, and then those of another. Unlike the library's `update`, it copies no value.
OrderedJson json_merged(OrderedJson first, OrderedJson second);

/// The text of a file. Each member has a line, and so does each item of a member that is a list, unless it lists
/// numbers. The objects and lists whose keys are in `also_split` have a line for each item too, at any depth. Such a
/// list is taken for a table, whose rows have no spaces after their commas.
std::string json_file(const OrderedJson& value, std::initializer_list<std::string_view> also_split = {});
/// On one line.
std::string json_line(const OrderedJson& value);
/// On one line and with no spaces after commas, for data that only a program reads.
std::string json_compact(const OrderedJson& value);

}  // namespace skulk
