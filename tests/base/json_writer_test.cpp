#include "skulk/base/json_writer.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>

#include "skulk/base/scramble.hpp"
#include "skulk/base/text.hpp"

namespace skulk {
namespace {

TEST(JsonWriter, GivesALineToEachMemberAndToEachItemOfItsLists) {
  const auto value = OrderedJson::parse(
      R"({"z": 1, "route": [{"at": [1, 2]}, {"use": ["a", "b"]}], "none": [], "pair": [-1, 2], "goal": {"at": [3, 4]}})");
  EXPECT_EQ(json_file(value), R"({
  "z": 1,
  "route": [
    {"at": [1, 2]},
    {"use": ["a", "b"]}
  ],
  "none": [],
  "pair": [-1, 2],
  "goal": {"at": [3, 4]}
}
)");
}

TEST(JsonWriter, SplitsWhatIsNamedByItsKeyAlone) {
  const auto value = OrderedJson::parse(R"({"maps": {"heat": {"rows": [[1, null], [2, 3]]}, "a": ["rows", [1, 2]]}})");
  EXPECT_EQ(json_file(value, {"maps", "rows"}), R"({
  "maps": {
    "heat": {"rows": [
      [1,null],
      [2,3]
    ]},
    "a": ["rows", [1, 2]]
  }
}
)");
}

TEST(JsonWriter, LeavesAloneWhatLooksLikeJsonInAString) {
  const OrderedJson value{{"a,b:", R"([1.0,{"x":2}]\)"}, {"n", {1, 2}}};
  EXPECT_EQ(json_line(value), R"({"a,b:": "[1.0,{\"x\":2}]\\", "n": [1, 2]})");
  EXPECT_EQ(json_compact(value), R"({"a,b:": "[1.0,{\"x\":2}]\\","n": [1,2]})");
}

TEST(JsonWriter, EscapesWhatCanSteerATerminalInKeysAndValues) {
  EXPECT_EQ(json_line({{"\x1b\x7f", "\xc2\x9b\xe2\x80\xa8\n\xc3\xa9"}}),
            "{\"\\u001b\\u007f\": \"\\u009b\\u2028\\n\xc3\xa9\"}");
}

TEST(JsonWriter, ReplacesBytesThatAreNotUtf8) {
  EXPECT_EQ(OrderedJson::parse(json_quoted("z\xffz\xe2\x80")), "z\xef\xbf\xbdz\xef\xbf\xbd");
}

TEST(JsonWriter, RoundsNumbersAndWritesWholeOnesPlainly) {
  EXPECT_EQ(json_line({json_number(0.1 + 0.2), json_number(2.9999, 2), json_number(-1e-12), json_number(0.125, 2),
                       json_number(INFINITY), json_number(NAN), 100000.0, UINT64_MAX}),
            "[0.3, 3, 0, 0.12, null, null, 100000, 18446744073709551615]");
}

TEST(JsonWriter, SpendsNoMoreDigitsThanANumberWasRoundedTo) {
  for (int i = 1'000'000; i < 1'020'000; ++i) ASSERT_LE(json_line(json_number(i / 1e6, 6)).size(), 8U) << i;
}

TEST(JsonWriter, EveryDoubleReadsBackExactly) {
  for (std::uint64_t i = 0; i < 20'000; ++i) {
    const auto value = std::bit_cast<double>(scrambled(i));
    if (!std::isfinite(value)) continue;
    ASSERT_EQ(OrderedJson::parse(json_line(value)).get<double>(), value);
  }
}

TEST(JsonWriter, MergesObjectsInOrder) {
  EXPECT_EQ(json_line(json_merged({{"b", 1}, {"a", 2}}, {{"c", 3}, {"b", 4}})), R"({"b": 4, "a": 2, "c": 3})");
}

}  // namespace
}  // namespace skulk
