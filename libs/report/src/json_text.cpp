#include "json_text.hpp"

namespace skulk::json {

std::string one_line(const Members& members) {
  std::vector<std::string> shown;
  for (const auto& [key, value] : members) shown.push_back(fmt::format("{}:{}", text(key), value));
  return fmt::format("{{{}}}", fmt::join(shown, ","));
}

}  // namespace skulk::json
