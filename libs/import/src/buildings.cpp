#include "buildings.hpp"

#include <algorithm>
#include <numeric>

#include "mechanisms.hpp"

namespace skulk::import {
namespace {

/// What a level has that decides which building it is in.
struct Survey {
  std::set<std::string> keys{};
  std::vector<std::string> leads_to{};
  bool has_player = false;
  bool has_goal = false;
};

Survey survey_of(const Drawing& drawing, const Vocabulary& vocabulary) {
  const Readings readings(drawing, vocabulary, {});
  PropertyLog log{drawing.file, vocabulary};
  Survey survey;
  for (const Layer& layer : drawing.layers) {
    for (const Thing& thing : layer.things) {
      survey.keys.insert(thing.key);
      const std::vector<Part> parts = readings.parts(layer, thing);
      const std::optional<Role> role =
          parts.empty() ? offered_role(layer, thing.kind, thing.tags) : parts.front().reading.role;
      survey.has_player = survey.has_player || role == Role::kPlayer;
      survey.has_goal = survey.has_goal || role == Role::kGoal;
      if (role != Role::kLink) continue;
      const Property* to = Properties(thing.properties, nullptr, {}, label_of(thing), log).find("to");
      if (const auto* links = to != nullptr ? std::get_if<Property::Links>(&to->value) : nullptr)
        survey.leads_to.insert(survey.leads_to.end(), links->keys.begin(), links->keys.end());
    }
  }
  return survey;
}

std::vector<Survey> surveys_of(const LdtkProject& project, const Vocabulary& vocabulary) {
  std::vector<Survey> surveys(project.names().size());
  bool is_stacked = false;
  for (std::size_t level = 1; level < surveys.size(); ++level)
    is_stacked = is_stacked || project.depth(level) != project.depth(0);
  // Looking is not to count as a use of its names.
  const Vocabulary unused = vocabulary;  // NOLINT(performance-unnecessary-copy-initialization)
  for (std::size_t level = 0; level < surveys.size() && is_stacked; ++level) {
    try {
      surveys[level] = survey_of(project.read({level}, {}), unused);
    } catch (const InputError&) {
      // A damaged level stands alone. It is refused when it is opened, and does not keep the others from opening.
      surveys[level] = {};
    }
  }
  return surveys;
}

/// For each level, the lowest number among those that it is joined to.
std::vector<std::size_t> join_levels(const LdtkProject& project, const std::vector<Survey>& surveys) {
  std::map<std::string_view, std::size_t> homes;
  for (std::size_t level = 0; level < surveys.size(); ++level) {
    for (const std::string& key : surveys[level].keys) homes.emplace(key, level);
  }
  std::vector<std::size_t> groups(surveys.size());
  std::iota(groups.begin(), groups.end(), 0);
  for (std::size_t level = 0; level < surveys.size(); ++level) {
    for (const std::string& key : surveys[level].leads_to) {
      const auto home = homes.find(key);
      if (home == homes.end() || project.depth(home->second) == project.depth(level)) continue;
      const std::size_t kept = std::min(groups[level], groups[home->second]);
      const std::size_t merged = std::max(groups[level], groups[home->second]);
      std::replace(groups.begin(), groups.end(), merged, kept);
    }
  }
  return groups;
}

}  // namespace

std::vector<Building> buildings_in(const LdtkProject& project, const Vocabulary& vocabulary) {
  const std::vector<Survey> surveys = surveys_of(project, vocabulary);
  const std::vector<std::size_t> groups = join_levels(project, surveys);
  std::map<std::size_t, Building> members;
  for (std::size_t level = 0; level < groups.size(); ++level) members[groups[level]].push_back(level);
  const auto has_player = [&](std::size_t level) { return surveys[level].has_player; };
  const auto has_goal = [&](std::size_t level) { return surveys[level].has_goal; };
  std::vector<Building> buildings;
  for (auto& [group, levels] : members) {
    if (std::ranges::count_if(levels, has_player) > 1 || std::ranges::count_if(levels, has_goal) > 1) {
      for (const std::size_t level : levels) buildings.push_back({level});
      continue;
    }
    std::ranges::stable_sort(levels, {},
                             [&](std::size_t level) { return std::pair(!has_player(level), project.depth(level)); });
    buildings.push_back(levels);
  }
  std::ranges::sort(buildings);
  return buildings;
}

Building building_named(const LdtkProject& project, const Vocabulary& vocabulary,
                        const std::optional<std::string>& name) {
  const std::vector<Building> buildings = buildings_in(project, vocabulary);
  if (!name && buildings.size() == 1) return buildings.front();
  const std::size_t first = project.find(name);
  Building named{first};
  for (const Building& building : buildings) {
    if (std::ranges::find(building, first) == building.end()) continue;
    std::ranges::copy_if(building, std::back_inserter(named), [&](std::size_t level) { return level != first; });
  }
  return named;
}

}  // namespace skulk::import
