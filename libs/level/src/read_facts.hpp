#pragma once

#include "checks.hpp"
#include "field_reader.hpp"

namespace skulk {

/// Gives a bit to each fact of a level, and reads conditions.
class FactReader {
 public:
  /// It reads only the ids, so that a condition may name what comes later in the file.
  explicit FactReader(const FieldReader& root);

  /// The bit of the key, switch or timer with this id.
  [[nodiscard]] FactSet fact_of(const std::string& id) const;
  /// The `if` and `unless` of an object.
  Condition condition(const FieldReader& object);
  [[nodiscard]] std::vector<Timer> timers(const FieldReader& root, const Level& level, Names& ids) const;
  /// Warnings of the conditions read so far that need a fact which cannot come about.
  [[nodiscard]] std::vector<std::string> doubts(const Level& level) const;

 private:
  [[nodiscard]] FactSet facts_in(const std::optional<JsonNode>& names) const;
  [[nodiscard]] FactSet fact_named(const JsonNode& name) const;

  Names objectives_;
  Names others_;
  Names all_;
  Names not_facts_;
  std::size_t first_other_ = 0;
  std::vector<std::pair<Condition, JsonNode>> conditions_;
};

}  // namespace skulk
