#include "skulk/play/replay.hpp"

#include "difficulty_json.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/limits.hpp"

namespace skulk::play {
namespace {

/// Over four hours.
constexpr std::size_t kMostFrames = 1'000'000;

/// Each line is a count of frames, and the five numbers of their input.
void read_inputs(const JsonNode& field, std::vector<Input>& inputs) {
  for (const JsonNode& line : field.items(kMostFrames)) {
    std::array<std::int32_t, 6> numbers{};
    std::string_view rest = line.text();
    for (std::int32_t& number : numbers) {
      rest = trimmed(rest);
      const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
      if (error != std::errc{} || number < INT16_MIN)
        line.fail("this is not six whole numbers", "record the replay again");
      rest = {end, rest.data() + rest.size()};
    }
    if (!rest.empty() || numbers[0] < 1 || *std::max_element(numbers.begin() + 1, numbers.end()) > INT16_MAX)
      line.fail("this is not a count of frames and an input", "record the replay again");
    if (inputs.size() + numbers[0] > kMostFrames)
      line.fail(joined("the replay is over the limit of ", kMostFrames, " frames"), "record a shorter one");
    const auto small = [&](std::size_t i) { return static_cast<std::int16_t>(numbers[i]); };
    inputs.insert(inputs.end(), numbers[0],
                  {static_cast<std::uint16_t>(numbers[1]), small(2), small(3), small(4), small(5)});
  }
}

}  // namespace

Replay replay_of(const Game& game, std::vector<Input> inputs) {
  const Mission& mission = game.mission();
  return {mission.script(), mission.difficulty(), mission.level().ai.seed, std::move(inputs), game.hash()};
}

std::string to_json(const Replay& replay) {
  OrderedJson inputs = OrderedJson::array();
  for (auto input = replay.inputs.begin(); input != replay.inputs.end();) {
    const auto next = std::find_if(input, replay.inputs.end(), [&](const Input& other) { return other != *input; });
    inputs.push_back(joined(next - input, " ", input->buttons, " ", input->ahead, " ", input->left, " ", input->yaw,
                            " ", input->pitch));
    input = next;
  }
  return json_file({{"noesc_replay", 1},
                    {"seed", replay.seed},
                    {"hash", joined(replay.hash)},
                    {"difficulty", json_difficulty(replay.difficulty)},
                    {"file", replay.script.file.string()},
                    {"level", replay.script.text},
                    {"inputs", std::move(inputs)}});
}

Replay parse_replay(std::string_view bytes, const std::filesystem::path& file) {
  const std::string name = file.string();
  const JsonValue document = parse_json(bytes, name);
  const JsonNode root(document, name);
  if (!root.find("noesc_replay")) root.fail("this is not a replay", "give a file that noesc --record wrote");
  check_version(root["noesc_replay"]);
  root.allow({"noesc_replay", "seed", "hash", "difficulty", "file", "level", "inputs"});
  const std::vector<JsonNode> difficulties = root["difficulty"].members();
  if (difficulties.size() != 1) root["difficulty"].fail("a replay has one difficulty", "record the replay again");
  Replay replay{{root["level"].text(), root["file"].text()},
                read_difficulty(difficulties.front()),
                static_cast<std::uint64_t>(root["seed"].whole({0, limits::kSeed})),
                {}};
  const std::string& hash = root["hash"].text();
  if (std::from_chars(hash.data(), hash.data() + hash.size(), replay.hash).ec != std::errc{})
    root["hash"].fail("this is not a number", "record the replay again");
  read_inputs(root["inputs"], replay.inputs);
  return replay;
}

}  // namespace skulk::play
