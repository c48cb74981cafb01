#include "skulk/behavior/trace.hpp"

#include "skulk/base/json_writer.hpp"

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
  const auto json_node = [](const NodeInfo& node) -> OrderedJson {
    return {{"kind", node.kind->id},
            {"name", node.name},
            {"parent", node.parent ? OrderedJson(static_cast<std::size_t>(*node.parent)) : nullptr}};
  };
  // A trace may have millions of events, and braces would make a list of each member first.
  const auto json_event = [&](const Event& event) {
    OrderedJson::object_t members;
    members.reserve(3);
    members.emplace_back("tick", event.tick);
    if (event.kind == Event::Kind::kWrote) {
      members.emplace_back("entry", tree_.entries()[static_cast<std::size_t>(event.entry)].name);
      members.emplace_back("value", event.text);
    } else {
      members.emplace_back("node", static_cast<std::size_t>(event.node));
      members.emplace_back(event.kind == Event::Kind::kChanged ? "status" : "fault", event.text);
    }
    return OrderedJson(std::move(members));
  };
  return json_file({{"skulk_trace", 1},
                    {"tree", tree_.id()},
                    {"nodes", json_list(tree_.nodes(), json_node)},
                    {"events", json_list(events_, json_event)}});
}

}  // namespace skulk::behavior
