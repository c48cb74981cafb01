#include "convert.hpp"

#include <fmt/core.h>

#include <deque>
#include <span>

#include "json_builder.hpp"
#include "markers.hpp"
#include "properties.hpp"
#include "skulk/level/level_document.hpp"
#include "skulk/level/limits.hpp"
#include "solids.hpp"

namespace skulk::import {
namespace {

constexpr const char* kNameless = "objects with no class";

Frame frame_of(const Drawing& drawing, double tile) {
  Box box = drawing.bounds;
  for (const Layer& layer : drawing.bounds.empty() ? std::span(drawing.layers) : std::span<const Layer>()) {
    layer.each_cell([&](int column, int row, std::uint32_t /*tile*/) {
      const Vec2 corner = layer.origin + Vec2{1.0 * column, 1.0 * row};
      box.add(Box{corner, corner + Vec2{1, 1}});
    });
    for (const Thing& thing : layer.things) box.add(bounds_of(thing.outline));
  }
  if (box.empty())
    throw InputError(
        Problem{drawing.file, drawing.line, "", "the map has nothing in it", "draw something, and save it"});
  const Vec2 corner{std::floor(box.low.x + 1e-9), std::floor(box.low.y + 1e-9)};
  const Vec2 size{std::max(std::ceil(box.high.x - corner.x - 1e-9), 1.0),
                  std::max(std::ceil(box.high.y - corner.y - 1e-9), 1.0)};
  if (std::max(size.x, size.y) > limits::kMapSide) {
    throw InputError(Problem{drawing.file, drawing.line, "",
                             fmt::format("the map spans {:.0f} by {:.0f} tiles, over the limit of {} a side", size.x,
                                         size.y, limits::kMapSide),
                             "remove what lies far from the rest, or split the map"});
  }
  return {corner, static_cast<int>(size.x), static_cast<int>(size.y), tile};
}

bool fills_cell(const TileKind& tile) {
  const auto is_corner = [](Vec2 at) {
    return std::abs(std::abs(at.x - 0.5) - 0.5) + std::abs(std::abs(at.y - 0.5) - 0.5) < 1e-6;
  };
  return tile.collision.empty() || std::any_of(tile.collision.begin(), tile.collision.end(), [&](const Polygon& shape) {
           return shape.size() == 4 && std::all_of(shape.begin(), shape.end(), is_corner) &&
                  distance(shape[0], shape[2]) > 1.4 && distance(shape[1], shape[3]) > 1.4;
         });
}

class Converter {
 public:
  Converter(const Drawing& drawing, const ImportOptions& options)
      : drawing_(drawing),
        options_(options),
        properties_(drawing.properties, "the map", drawing.file),
        solids_(drawing, options.solid),
        frame_(frame_of(drawing, options.tile.value_or(properties_.number("tile").value_or(1)))),
        ground_(frame_, drawing.file),
        notes_(drawing.notes) {}

  OpenedLevel run() {
    JsonValue level = json::on_line(drawing_.line, json::object());
    json::add(level, "skulk", json::number(kFormatVersion));
    json::add(level, "name", json::text(properties_.text("name").value_or(drawing_.name)));
    properties_.copy_numbers({"tick", "time_limit"}, level);
    add_intent(level);
    for (const Layer& layer : drawing_.layers) add_layer(layer);
    Cast cast = add_markers(drawing_, markers_, frame_, options_, level);
    check_complete(cast);
    set_time_limit(cast, level);
    ground_.write(level);
    properties_.add_unread(unread_);
    unread_.merge(cast.unread);
    notes_.insert(notes_.end(), cast.notes.begin(), cast.notes.end());
    if (!ignored_layers_.empty()) notes_.push_back("ignored these layers: " + list_of(ignored_layers_, 40));
    if (!unread_.empty())
      notes_.push_back("ignored these properties: " + list_of({unread_.begin(), unread_.end()}, 40));
    try {
      return {level_from(level, drawing_.file), json::write(level), std::move(notes_)};
    } catch (const InputError& error) {
      throw in_editors_terms(error, cast);
    }
  }

 private:
  void add_intent(JsonValue& level) {
    const std::optional<std::string> text = properties_.text("expect");
    if (!text) return;
    const Property& property = *properties_.find("expect");
    try {
      const JsonValue intent = parse_json(*text, drawing_.file);
      if (intent.kind != JsonValue::Kind::kObject)
        throw InputError(Problem{"", 0, "", "this is not a JSON object", R"(write it like {"strategies": 2})"});
      json::add(level, "expect", json::on_line(property.line, intent));
    } catch (const InputError& error) {
      properties_.fail(property, error.problems().front().cause, error.problems().front().fix);
    }
  }

  /// Its own class comes first, and then its layer's. With --solid, nothing else blocks movement.
  template <class Item>
  [[nodiscard]] std::optional<Role> role_in(const Layer& layer, const Item& item, bool is_named_solid) const {
    std::optional<Role> role = role_of(item.kind);
    if (solids_.picks(layer, item) && (!role || is_ground(*role))) return Role::kWall;
    if (!role) role = role_of(layer.kind);
    if (!solids_.empty() && !drawing_.is_bare) return role && *role <= Role::kFloor ? std::nullopt : role;
    return !role && (is_named_solid || !item.collision.empty()) ? Role::kWall : role;
  }

  Surface surface_of(Role role, const Layer& layer, const std::vector<Property>& own, const std::string& name,
                     int line) {
    Surface surface{role, {}, role == Role::kForbidden ? name : "", line};
    for (const std::vector<Property>* source : {&layer.properties, &own}) {
      Properties properties(*source, fmt::format("layer {}", in_quotes(layer.path())), drawing_.file);
      const std::optional<double> sight = role == Role::kShadow ? properties.number("sight") : std::nullopt;
      if (sight) surface.sight = sight;
      properties.add_unread(unread_);
    }
    return surface;
  }

  void add_layer(const Layer& layer) {
    const std::vector<std::uint32_t> tiles = tiles_in(drawing_, layer);
    const auto has_role = [](const auto& item) { return role_of(item.kind).has_value(); };
    const bool is_named_solid =
        solids_.empty() && role_of(layer.name) == Role::kWall && !role_of(layer.kind) &&
        std::none_of(tiles.begin(), tiles.end(), [&](std::uint32_t t) { return has_role(drawing_.tiles[t]); });
    std::map<std::string, std::size_t> ignored;
    const std::size_t used =
        add_tiles(layer, tiles, is_named_solid, ignored) + add_things(layer, is_named_solid, ignored);
    if (used > 0 && is_named_solid)
      notes_.push_back(fmt::format("took layer {} as solid, for its name", in_quotes(layer.path())));
    if (ignored.empty() || drawing_.is_bare) return;
    std::vector<std::string> parts;
    parts.reserve(ignored.size());
    for (const auto& [what, count] : ignored) parts.push_back(count > 1 ? fmt::format("{} ({})", what, count) : what);
    const bool has_no_names = layer.things.empty() || (ignored.size() == 1 && ignored.contains(kNameless));
    if (used == 0 && has_no_names) return ignored_layers_.push_back(in_quotes(layer.path()));
    notes_.push_back(fmt::format("ignored in layer {}: {}", in_quotes(layer.path()), list_of(parts)));
  }

  /// This and the next return how many kinds of thing they had a use for.
  std::size_t add_tiles(const Layer& layer, const std::vector<std::uint32_t>& tiles, bool is_named_solid,
                        std::map<std::string, std::size_t>& ignored) {
    std::map<std::uint32_t, std::pair<Surface, bool>> surfaces;
    std::vector<std::uint32_t> unused;
    for (const std::uint32_t place : tiles) {
      const TileKind& tile = drawing_.tiles[place];
      if (const std::optional<Role> role = role_in(layer, tile, is_named_solid)) {
        const std::vector<Property> none;
        surfaces[place] = {surface_of(*role, layer, is_ground(*role) ? tile.properties : none, layer.name, layer.line),
                           fills_cell(tile)};
      } else {
        unused.push_back(place);
      }
    }
    if (!unused.empty()) ignored["tiles " + list_of(values_of(drawing_, unused), 6)] = 1;
    if (surfaces.empty()) return 0;
    layer.each_cell([&](int column, int row, std::uint32_t place) {
      const auto found = surfaces.find(place);
      if (found == surfaces.end()) return;
      const auto& [surface, is_whole] = found->second;
      const Vec2 corner = layer.origin + Vec2{1.0 * column, 1.0 * row} * layer.cell;
      if (!is_ground(surface.role)) return add_painted_marker(surface.role, drawing_.tiles[place], layer, corner);
      if (is_whole) return ground_.add_cell(surface, layer, column, row);
      for (Polygon shape : drawing_.tiles[place].collision) {
        for (Vec2& point : shape) point = point + corner;
        ground_.add_shape(surface, shape);
      }
    });
    ground_.finish_layer(layer);
    return surfaces.size();
  }

  void add_painted_marker(Role role, const TileKind& tile, const Layer& layer, Vec2 corner) {
    if (painted_.size() > limits::kGuards + limits::kDistractions) {
      throw InputError(Problem{drawing_.file, layer.line, "",
                               fmt::format("too many tiles are of class {}", in_quotes(name_of(role))),
                               "give the class to a tile that is painted once for each"});
    }
    const Vec2 centre = corner + Vec2{0.5, 0.5} * layer.cell;
    markers_.push_back(
        {role,
         &painted_.emplace_back(Thing{
             "", "", name_of(role), layer.line, Thing::Form::kPoint, centre, {centre}, {}, {}, tile.properties})});
  }

  std::size_t add_things(const Layer& layer, bool is_named_solid, std::map<std::string, std::size_t>& ignored) {
    std::size_t used = 0;
    for (const Thing& thing : layer.things) {
      const std::optional<Role> role = role_in(layer, thing, is_named_solid);
      if (!role || (is_ground(*role) && thing.form == Thing::Form::kPoint)) {
        const std::string& name = thing.kind.empty() ? thing.name : thing.kind;
        ++ignored[name.empty() ? kNameless : in_quotes(name)];
        continue;
      }
      ++used;
      if (!is_ground(*role)) {
        markers_.push_back({*role, &thing});
        continue;
      }
      const Surface surface = surface_of(*role, layer, thing.properties, thing.name, thing.line);
      const std::vector<Polygon> own = thing.form == Thing::Form::kPolyline ? strokes(thing.outline, kLineWidth)
                                                                            : std::vector<Polygon>{thing.outline};
      for (const Polygon& shape : thing.collision.empty() ? own : thing.collision) ground_.add_shape(surface, shape);
    }
    return used;
  }

  void check_complete(const Cast& cast) const {
    std::vector<Problem> problems;
    std::vector<std::string> things;
    for (const Layer& layer : drawing_.layers) {
      for (const Thing& thing : layer.things) {
        if (!thing.name.empty() || !thing.kind.empty()) things.push_back(label_of(thing));
      }
    }
    if (!ground_.has_solids() && solids_.empty() && !drawing_.is_bare && (options_.goal || !cast.has_goal))
      problems.push_back({drawing_.file, 0, "--solid", "nothing in the map is marked as solid",
                          "give --solid LAYER[=VALUE]; " + solid_candidates(drawing_)});
    const std::string range =
        fmt::format("COL,ROW, from {:.0f},{:.0f} to {:.0f},{:.0f}", frame_.corner.x + 0.0, frame_.corner.y + 0.0,
                    frame_.corner.x + frame_.columns - 1, frame_.corner.y + frame_.rows - 1);
    if (!cast.start)
      problems.push_back({drawing_.file, 0, "--start", "the map has no player", "give --start " + range});
    if (!cast.has_goal) problems.push_back({drawing_.file, 0, "--goal", "the map has no goal", "give --goal " + range});
    if (!things.empty() && (!cast.start || !cast.has_goal))
      problems.back().fix += "; the map has " + list_of(things, 10);
    if (!problems.empty()) throw InputError(std::move(problems));
    if (options_.start) ground_.check_free(*options_.start, "--start");
    if (options_.goal) ground_.check_free(*options_.goal, "--goal");
  }

  /// A map that says nothing of time must not be impossible for want of it.
  void set_time_limit(const Cast& cast, JsonValue& level) {
    if (options_.time_limit) json::member(level, "time_limit", json::number(0)).number = options_.time_limit->count();
    if (options_.time_limit || properties_.find("time_limit") != nullptr) return;
    const auto objectives =
        std::count_if(markers_.begin(), markers_.end(), [](const Marker& m) { return m.role == Role::kObjective; });
    const double walk = ground_.longest_walk(cast.start.value_or(Vec2{})) / std::max(cast.speed, 1e-4);
    const double most = properties_.number("tick").value_or(Level{}.tick.count()) * limits::kTicks;
    const double seconds =
        std::min(60 * std::ceil(walk * static_cast<double>(1 + 2 * objectives) / 40), std::floor(most));
    if (!(seconds > Level{}.time_limit.count())) return;
    json::add(level, "time_limit", json::number(seconds));
    notes_.push_back(fmt::format("allowed {:g} s, since the map is large and has no time_limit", seconds));
  }

  /// Names things as the editor does, and gives each place as a tile too.
  [[nodiscard]] InputError in_editors_terms(const InputError& error, const Cast& cast) const {
    const auto with_tiles = [&](std::string text) {
      for (std::size_t open = text.find('('); open != std::string::npos; open = text.find('(', open + 1)) {
        const std::size_t comma = text.find(", ", open);
        const std::size_t close = text.find(')', open);
        if (close == std::string::npos || comma > close) continue;
        const std::optional<double> x = to_number(text.substr(open + 1, comma - open - 1));
        const std::optional<double> y = to_number(text.substr(comma + 1, close - comma - 1));
        if (!x || !y) continue;
        const Vec2 at = frame_.to_tiles({*x, *y});
        text.insert(close, fmt::format("; tile {:.0f},{:.0f}", std::floor(at.x) + 0.0, std::floor(at.y) + 0.0));
      }
      return text;
    };
    std::vector<Problem> problems = error.problems();
    for (Problem& problem : problems) {
      const std::size_t dot = problem.key.find('.');
      const auto label = cast.labels.find(problem.key.substr(0, dot));
      if (label != cast.labels.end())
        problem.key =
            label->second + (dot == std::string::npos ? "" : fmt::format(": {}", problem.key.substr(dot + 1)));
      problem.cause = with_tiles(problem.cause);
      problem.fix = with_tiles(problem.fix);
    }
    return InputError(std::move(problems));
  }

  const Drawing& drawing_;
  const ImportOptions& options_;
  Properties properties_;
  Solids solids_;
  Frame frame_;
  Ground ground_;
  std::vector<Marker> markers_;
  std::deque<Thing> painted_;
  std::vector<std::string> notes_;
  std::vector<std::string> ignored_layers_;
  std::set<std::string> unread_;
};

}  // namespace

OpenedLevel convert(const Drawing& drawing, const ImportOptions& options) { return Converter(drawing, options).run(); }

bool is_marked_up(const Drawing& drawing) {
  const auto is_ours = [](const auto& item) {
    return role_of(item.kind) == Role::kGoal || role_of(item.kind) == Role::kGuard;
  };
  return std::any_of(drawing.tiles.begin(), drawing.tiles.end(), is_ours) ||
         std::any_of(drawing.layers.begin(), drawing.layers.end(), [&](const Layer& layer) {
           return is_ours(layer) || std::any_of(layer.things.begin(), layer.things.end(), is_ours);
         });
}

}  // namespace skulk::import
