#include "skulk/behavior/trace.hpp"

#include "skulk/base/text.hpp"

namespace skulk::behavior {

void Trace::changed(NodeId node, Status status) {
  events_.push_back(
      {tick_, Event::Kind::kChanged, node, {}, std::string(status == Status::kIdle ? "HALTED" : name_of(status))});
}

void Trace::wrote(EntryId entry, const Value& value) {
  events_.push_back({tick_, Event::Kind::kWrote, {}, entry, to_text(value)});
}

void Trace::faulted(NodeId node, std::string_view cause) {
  events_.push_back({tick_, Event::Kind::kFaulted, node, {}, std::string(cause)});
}

std::string Trace::to_json() const {
  std::string text = joined("{\n  \"skulk_trace\": 1,\n  \"tree\": ", json_quoted(tree_.id()), ",\n  \"nodes\": [");
  const auto next_line = [&] { return text.back() == '[' ? "\n    " : ",\n    "; };
  for (const NodeInfo& node : tree_.nodes()) {
    text += joined(next_line(), "{\"kind\": ", json_quoted(node.kind->id), ", \"name\": ", json_quoted(node.name),
                   ", \"parent\": ", node.parent ? joined(static_cast<std::size_t>(*node.parent)) : "null", "}");
  }
  text += "\n  ],\n  \"events\": [";
  for (const Event& event : events_) {
    text += joined(next_line(), "{\"tick\": ", event.tick);
    if (event.kind == Event::Kind::kWrote) {
      text += joined(", \"entry\": ", json_quoted(tree_.entries()[static_cast<std::size_t>(event.entry)].name),
                     ", \"value\": ");
    } else {
      text += joined(", \"node\": ", static_cast<std::size_t>(event.node),
                     event.kind == Event::Kind::kChanged ? ", \"status\": " : ", \"fault\": ");
    }
    text += joined(json_quoted(event.text), "}");
  }
  return text + "\n  ]\n}\n";
}

}  // namespace skulk::behavior
