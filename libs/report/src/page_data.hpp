#pragma once

#include "page_stage.hpp"
#include "skulk/analysis/analyze.hpp"
#include "skulk/base/json_writer.hpp"

namespace skulk {

/// `Stage` and `Packer` give their values as text.
inline OrderedJson from_stage(const std::string& text) { return OrderedJson::parse(text); }
inline OrderedJson from_stage(const json::Members& members) { return from_stage(json::one_line(members)); }

/// The text of a page's data: its `own` members, and then the stage's.
inline std::string page_json(const Stage& stage, Tick ticks, OrderedJson own) {
  return json_compact(json_merged(std::move(own), from_stage(stage.finish(ticks, {}))));
}

/// All that the report's script draws, as the JSON that `page/data.js` describes.
std::string page_data(const World& world, const Analysis& analysis);

}  // namespace skulk
