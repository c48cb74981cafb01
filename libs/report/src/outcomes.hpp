#pragma once

#include "skulk/analysis/check.hpp"
#include "skulk/base/json_writer.hpp"

// How `check` and `fix` both tell what became of an intent.
namespace skulk {

inline constexpr std::array kOutcomes{"holds", "broken", "undecided"};

inline OrderedJson json_intent(const Outcome& outcome) {
  return {{"key", outcome.key},
          {"intent", outcome.intent},
          {"status", kOutcomes[index(outcome.status)]},
          {"finding", outcome.finding}};
}

}  // namespace skulk
