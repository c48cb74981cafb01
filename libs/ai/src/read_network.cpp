#include <algorithm>
#include <numeric>

#include "skulk/ai/bayes.hpp"
#include "skulk/base/files.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/json_node.hpp"

namespace skulk::ai {
namespace {

constexpr std::size_t kMostVariables = 128;
constexpr std::size_t kMostStates = 64;
constexpr std::size_t kMostRows = 65'536;

void read_table(const JsonNode& field, std::size_t count, Network::Variable& variable) {
  const std::vector<JsonNode> rows = field.items(kMostRows);
  if (rows.size() != count)
    field.fail(joined("the table has ", rows.size(), " rows, and needs ", count),
               "give a row for each combination of the parents' states");
  for (const JsonNode& row : rows) {
    std::vector<double> shares;
    for (const JsonNode& share : row.items(kMostStates)) shares.push_back(share.number({0, 1e9}));
    if (shares.size() != variable.states.size())
      row.fail(joined("the row has ", shares.size(), " numbers, and needs ", variable.states.size()),
               "give one for each state");
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    if (sum == 0) row.fail("no state is possible", "make one of the numbers more than 0");
    for (const double share : shares) variable.table.push_back(share / sum);
  }
}

Network::Variable read_variable(const JsonNode& field, const Network& earlier) {
  field.allow({"id", "states", "parents", "table"});
  Network::Variable variable{field["id"].text(), {}};
  Names ids = ids_of(earlier.variables);
  Names states;
  for (const JsonNode& state : field["states"].items(kMostStates)) {
    if (!states.add(state.text())) state.fail("this state is listed twice", "rename one of the two");
    variable.states.push_back(state.text());
  }
  if (states.empty()) field["states"].fail("the variable has no states", R"(list some, such as ["yes", "no"])");
  std::size_t rows = 1;
  for (const JsonNode& name : field.items_of("parents", kMostVariables)) {
    const std::optional<std::size_t> parent = ids.find(name.text());
    if (!parent)
      name.fail(joined("no earlier variable is called ", in_quotes(name.text())),
                "list each variable after its parents");
    if (std::find(variable.parents.begin(), variable.parents.end(), *parent) != variable.parents.end())
      name.fail("this parent is listed twice", "keep one of the two");
    variable.parents.push_back(*parent);
    rows *= earlier.variables[*parent].states.size();
    if (rows > kMostRows)
      name.fail(joined("the table would be over the limit of ", kMostRows, " rows"), "use fewer parents");
  }
  if (!ids.add(variable.id)) field["id"].fail(joined("duplicate id ", in_quotes(variable.id)), "rename one of the two");
  read_table(field["table"], rows, variable);
  return variable;
}

}  // namespace

Network parse_network(std::string_view bytes, const std::filesystem::path& file) {
  const std::string name = file.string();
  const JsonValue document = parse_json(bytes, name);
  const JsonNode root(document, name);
  check_version(root["skulk_network"]);
  root.allow({"skulk_network", "variables"});
  Network network;
  for (const JsonNode& field : root["variables"].items(kMostVariables))
    network.variables.push_back(read_variable(field, network));
  return network;
}

Network read_network(const std::filesystem::path& file) { return parse_network(read_file(file), file); }

}  // namespace skulk::ai
