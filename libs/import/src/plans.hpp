#pragma once

#include "ground.hpp"
#include "properties.hpp"
#include "readings.hpp"

namespace skulk::import {

/// A place, and the number of its storey.
struct Spot {
  Vec2 at;
  std::size_t storey = 0;

  friend bool operator==(const Spot&, const Spot&) = default;
};

/// A drawing's storeys: which layers are on each, and its ground. A drawing that names none has one.
class Plans {
 public:
  Plans(const Drawing& drawing, const Readings& readings, const Frame& frame, PropertyLog& log);

  [[nodiscard]] std::size_t size() const { return sheets_.size(); }
  [[nodiscard]] std::size_t of(const Layer& layer) const { return by_layer_.at(&layer); }
  /// Of a thing in one of the layers, or one that was given to `add_marker`.
  [[nodiscard]] std::size_t of(const Thing& thing) const { return size() > 1 ? by_thing_.at(&thing) : 0; }
  void add_marker(const Thing& thing, const Layer& layer) { by_thing_[&thing] = of(layer); }
  /// None if there is only one storey.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  [[nodiscard]] const Sheet& sheet(std::size_t storey) const { return sheets_[storey]; }
  Ground& ground(std::size_t storey) { return grounds_[storey]; }
  [[nodiscard]] const Ground& ground(std::size_t storey) const { return grounds_[storey]; }
  [[nodiscard]] bool has_void() const;
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  /// Gives an object of a level its `storey`, unless that is the one that it would have anyway.
  void name_storey(JsonValue& object, std::size_t storey, std::size_t usual = 0) const;
  /// Once all ground is added.
  void finish();
  void write(JsonValue& level) const;

 private:
  std::size_t add(const std::string& name, const Drawing& drawing, int line);
  void sort_layers(const Drawing& drawing, const Readings& readings, PropertyLog& log);

  std::vector<Sheet> sheets_;
  std::vector<Ground> grounds_;
  std::map<const Layer*, std::size_t> by_layer_;
  std::map<const Thing*, std::size_t> by_thing_;
  std::vector<std::string> notes_;
};

}  // namespace skulk::import
