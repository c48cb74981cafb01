#include "skulk/ai/senses.hpp"

#include "skulk/ai/floorplan.hpp"
#include "skulk/ai/sound_selector.hpp"
#include "skulk/planning/random.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using namespace ai;

TEST(Bayes, TheReportsChestIsLockedWithTheChanceThatItGives) {
  const Network chest = parse_network(R"({"skulk_network": 1, "variables": [
      {"id": "treasure", "states": ["yes", "no"], "table": [[1, 1]]},
      {"id": "trapped", "states": ["yes", "no"], "table": [[1, 1]]},
      {"id": "locked", "states": ["yes", "no"], "parents": ["treasure", "trapped"], "table": [[8, 2], [0, 1], [5, 5], [4, 6]]}]})",
                                      "chest.json");
  EXPECT_NEAR(posterior(chest, {2}, {{0, {0.7, 0.3}}, {1, {0.4, 0.6}}})[0], 0.356, 1e-12);
  EXPECT_THAT(posterior(chest, {0}, {{0, {1, 0}}, {1, {0, 1}}, {2, {1, 0}}}), ::testing::IsEmpty());
}

std::vector<double> by_enumeration(const Network& network, std::size_t wanted, const std::vector<Evidence>& evidence) {
  std::vector<double> sums(network.variables[wanted].states.size());
  std::vector<std::size_t> state(network.variables.size());
  double total = 0;
  for (std::size_t digit = 0; digit < state.size();) {
    double chance = 1;
    for (std::size_t i = 0; i < state.size(); ++i) {
      std::size_t row = 0;
      for (const std::size_t parent : network.variables[i].parents)
        row = row * network.variables[parent].states.size() + state[parent];
      chance *= network.variables[i].table[row * network.variables[i].states.size() + state[i]];
    }
    for (const Evidence& one : evidence) chance *= one.likelihood[state[one.variable]];
    sums[state[wanted]] += chance;
    total += chance;
    for (digit = 0; digit < state.size() && ++state[digit] == network.variables[digit].states.size(); ++digit)
      state[digit] = 0;
  }
  for (double& sum : sums) sum /= total;
  return sums;
}

TEST(Bayes, EliminationAgreesWithEnumeration) {
  planning::Random random(2);
  const auto numbers = [&](std::size_t count) {
    std::vector<double> values(count);
    for (double& value : values) value = random.between(0.01, 1);
    return values;
  };
  for (int round = 0; round < 200; ++round) {
    Network network;
    std::vector<Evidence> evidence;
    for (std::size_t i = 0; i < 7; ++i) {
      Network::Variable variable{"", std::vector<std::string>(2 + random.below(2))};
      std::size_t size = variable.states.size();
      for (std::size_t parent = 0; parent < i; ++parent) {
        if (random.chance(0.4)) size *= network.variables[variable.parents.emplace_back(parent)].states.size();
      }
      random.shuffle(variable.parents);
      variable.table = numbers(size);
      if (random.chance(0.3)) evidence.push_back({i, numbers(variable.states.size())});
      network.variables.push_back(variable);
    }
    const std::size_t wanted = random.below(7);
    EXPECT_THAT(posterior(network, {wanted}, evidence),
                ::testing::Pointwise(::testing::DoubleNear(1e-12), by_enumeration(network, wanted, evidence)));
  }
}

TEST(SoundSelector, TheListTakesAnySoundAndTheNetworkWeighsThem) {
  const Network network = parse_network(sound_tables(), "sounds.json");
  const SoundSelector list;
  const SoundSelector bayes(network);
  EXPECT_EQ(list.choose({0.01, 0, 1}), SoundKind::kAlarm);
  EXPECT_EQ(bayes.choose({0.01, 0, 1}), SoundKind::kFootstep);
  EXPECT_EQ(list.choose({0, 0, 0.05}), SoundKind::kFootstep);
  EXPECT_EQ(bayes.choose({0, 0, 0.05}), std::nullopt);
  EXPECT_EQ(list.choose({}), std::nullopt);
  // The report's example: a faint alarm wins over a loud bottle.
  EXPECT_EQ(bayes.choose({0.2, 0.7, 0}), SoundKind::kAlarm);
  EXPECT_THAT(
      bayes.odds({0.2, 0.7, 0}),
      ::testing::Pointwise(::testing::DoubleNear(1e-12),
                           by_enumeration(network, 3, {{0, {0.2, 0.8, 0}}, {1, {0.7, 0.3, 0}}, {2, {0, 0, 1}}})));
}

TEST(SoundSelector, AWrongTableIsRefusedWithItsLine) {
  const Problem problem = problem_from([] {
    parse_network(
        "{\"skulk_network\": 1, \"variables\": [{\"id\": \"a\", \"states\": [\"x\", \"y\"],\n\"table\": [[1]]}]}",
        "n.json");
  });
  EXPECT_THAT(problem.text(),
              ::testing::StartsWith("n.json:2: variables[0].table[0]: the row has 1 numbers, and needs 2"));
  EXPECT_THAT(problem_from([] { return SoundSelector(Network{}, "n.json"); }).cause, ::testing::HasSubstr("\"alarm\""));
}

TEST(Senses, SuspicionRisesFasterNearAndInTheLightAndPassesThroughEveryMood) {
  const Terrain terrain(room(R"("shadows": [{"rect": [0, 5.1, 20, 10], "sight": 0.5}])"));
  const auto ticks_to_alert = [&](Vec2 at) {
    Suspicion suspicion;
    int ticks = 0;
    for (; suspicion.mood != Mood::kAlert && ticks < 999; ++ticks)
      suspicion.update(plainness(terrain, {{90}, 10}, {{0.5, 5}, {0}}, at), Seconds{0.1});
    return ticks;
  };
  EXPECT_LT(ticks_to_alert({2, 4.5}), ticks_to_alert({4, 4.5}));
  EXPECT_LT(ticks_to_alert({4, 4.5}), ticks_to_alert({4, 5.5}));
  EXPECT_EQ(ticks_to_alert({7, 5.5}), 999);

  Suspicion suspicion;
  std::vector<Mood> moods;
  for (int tick = 0; tick < 400; ++tick) {
    if (moods.empty() || moods.back() != suspicion.mood) moods.push_back(suspicion.mood);
    suspicion.update(tick < 30 ? 0.2 : 0, Seconds{0.1});
  }
  using enum Mood;
  EXPECT_THAT(moods, ::testing::ElementsAre(kCalm, kSuspicious, kSearching, kAlert, kSearching, kSuspicious, kCalm));
}

TEST(Senses, ASoundFadesWithDistanceAndWalls) {
  const Terrain terrain(room(R"("walls": [{"rect": [12, 0, 13, 8]}])"));
  const Sound step{SoundKind::kFootstep, {10, 5}, 0.8, 8, 0.5};
  EXPECT_DOUBLE_EQ(loudness(terrain, step, {6, 5}), 0.4);
  EXPECT_DOUBLE_EQ(loudness(terrain, step, {14, 5}), 0);
  EXPECT_DOUBLE_EQ(loudness(terrain, step, {14, 5}, 2), 0.4);
  EXPECT_DOUBLE_EQ(weight_of_sound(0.5, 10, 4), 36);
  EXPECT_DOUBLE_EQ(weight_of_sound(0.5, 10, 12), 0);
}

}  // namespace
}  // namespace skulk::test
