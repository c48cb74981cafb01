#include "ui/console.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "skulk/base/problem.hpp"
#include "skulk/base/text.hpp"
#include "skulk/behavior/catalog.hpp"

namespace noesc {
namespace {

using namespace skulk;

std::string show(const Console::Variable& variable) {
  return std::visit(
      [&]<class Target>(const Target& target) {
        if constexpr (std::is_pointer_v<Target>) return fmt::format("{} = {}", variable.id, +*target);
        return variable.id;
      },
      variable.target);
}

}  // namespace

std::string Console::run(std::string_view line) {
  line = trimmed(line);
  const std::string_view name = line.substr(0, line.find_first_of(" ="));
  const std::string_view rest = line.substr(std::min(line.find_first_not_of(" =", name.size()), line.size()));
  if (equal_ignoring_case(name, "help")) {
    std::string list;
    for (const Variable& variable : variables_)
      list += fmt::format("{}{}: {}", list.empty() ? "" : "\n", show(variable), variable.help);
    return list;
  }
  const std::optional<std::size_t> found = find_id(variables_, name);
  if (!found)
    throw InputError(
        Problem{"", 0, "", joined("there is no variable called ", in_quotes(name)), ids_of(variables_).advice(name)});
  const Variable& variable = variables_[*found];
  std::visit(
      [&]<class Target>(const Target& target) {
        if constexpr (std::is_pointer_v<Target>) {
          if (rest.empty()) return;
          const std::optional<behavior::Value> value = convert(behavior::Value(rest), behavior::Type::kReal);
          const double number = value ? std::get<double>(*value) : variable.least - 1;
          if (!(number >= variable.least && number <= variable.most))
            throw InputError(Problem{"", 0, variable.id, joined(in_quotes(rest), " is out of range"),
                                     joined("give from ", variable.least, " to ", variable.most)});
          *target = static_cast<std::remove_pointer_t<Target>>(number);
        } else {
          target();
        }
      },
      variable.target);
  return show(variable);
}

std::string Console::draw() {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({screen.x, screen.y * 0.6F});
  ImGui::Begin("Console", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::BeginChild("Log", {0, -ImGui::GetFrameHeightWithSpacing()});
  ImGui::TextWrapped("%s", log_.c_str());
  if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
  const auto no_backtick = [](ImGuiInputTextCallbackData* typed) { return typed->EventChar == '`' ? 1 : 0; };
  std::string answer;
  if (ImGui::InputText("##line", line_.data(), line_.size(),
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackCharFilter, no_backtick) &&
      line_[0] != 0) {
    try {
      answer = run(line_.data());
    } catch (const InputError& error) {
      answer = error.what();
    }
    log_ += fmt::format("> {}\n{}\n", line_.data(), answer);
    line_ = {};
  }
  ImGui::End();
  return answer;
}

}  // namespace noesc
