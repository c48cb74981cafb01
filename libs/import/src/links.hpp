#pragma once

#include "places.hpp"

namespace skulk::import {

/// A link as one of its ends describes it. Its places are in metres.
struct Way {
  Spot from;
  Spot to;
  JsonValue settings;  ///< All of a link's keys but its id and its ends.
  std::string id{};
  const Thing* thing = nullptr;
  bool is_needed = false;
};

/// None if the thing does not say where it leads. Throws InputError.
std::optional<Way> way_from(const Thing& thing, std::size_t storey, Properties& properties, References& references,
                            const Plans& plans, const Frame& frame);
/// Two ends that lead to each other are one link if they say the same, and are otherwise one for each direction.
std::vector<Way> paired_up(std::vector<Way> ways);
/// As an item of a level's `links`.
JsonValue link_of(const Way& way, const Plans& plans);

}  // namespace skulk::import
