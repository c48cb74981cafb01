#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "interpreter.hpp"
#include "playable.hpp"
#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"
#include "skulk/import/import.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/json.hpp"
#include "skulk/report/without.hpp"
#include "skulk/report/words.hpp"
#include "skulk/world/exposure_of_routes.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/reach.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk::python {
namespace {

namespace py = pybind11;
using namespace pybind11::literals;
using Place = std::pair<double, double>;

/// An answer, and what it takes to put it in words.
template <class Found>
struct Answer {
  World world;
  Found found;
  Seconds took;
  StoreyId storey{};  ///< The one that maps show.
};

/// Runs a search with the GIL released. It takes the GIL back now and then, so that Ctrl-C works.
template <class Search>
auto timed(const World& world, double timeout, int threads, Search search) {
  if (!(timeout >= 0) || threads < 0) throw py::value_error("timeout and threads must be 0 or more");
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return Seconds{std::chrono::steady_clock::now() - start}; };
  Seconds next_look{0.1};
  bool is_interrupted = false;
  auto found = [&] {
    WithoutGil released;
    return search([&] {
      if (elapsed() > next_look && !is_interrupted) {
        next_look = elapsed() + Seconds{0.1};
        is_interrupted = released.is_interrupted();
      }
      return !is_interrupted && !WithoutGil::is_exiting() && elapsed() < Seconds{timeout};
    });
  }();
  if (is_interrupted) throw py::error_already_set();
  return Answer<decltype(found)>{world, std::move(found), elapsed()};
}

const char* status_of(Verdict verdict) { return std::array{"solved", "impossible", "undecided"}[index(verdict)]; }

std::optional<std::string> text_or_none(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

std::optional<std::string> storey_of(const Level& level, Vec2 at) {
  return level.storeys.empty() ? std::nullopt : std::optional(level.storeys[index(storey_at(level, at))].name);
}

Place place_within_storey(const Level& level, Vec2 at) {
  const Vec2 own = within_storey(level, at);
  return {own.x, own.y};
}

std::vector<std::string> storey_names(const World& world) {
  std::vector<std::string> names;
  for (const Storey& storey : world.level().storeys) names.push_back(storey.name);
  return names;
}

Vec2 checked_place(Place at) {
  if (!(std::abs(at.first) <= limits::kCoordinate && std::abs(at.second) <= limits::kCoordinate))
    throw py::value_error("a coordinate is not a number within 100,000 m");
  return {at.first, at.second};
}

std::optional<Place> aim_of(const Keyframe& frame) {
  return frame.aim ? std::optional(Place{frame.aim->x, frame.aim->y}) : std::nullopt;
}

Route route_to_play(const World& world, const Route& route) {
  std::optional<Route> plain = playable(world.level(), route);
  if (!plain)
    throw py::value_error(joined("a route's ticks must rise from 0 to at most ", limits::kTicks,
                                 ", and its storeys must be the level's"));
  return std::move(*plain);
}

struct GuardAtTick {
  std::optional<Pose> pose;  ///< None in a link.
  bool is_down = false;      ///< The pose is then the last that it had.
};

std::vector<GuardAtTick> guards_at(const World& world, Tick tick, const std::optional<Route>& route) {
  if (tick < 0 || tick > limits::kTicks) throw py::value_error(joined("tick must be from 0 to ", limits::kTicks));
  const std::vector<Firing> firings =
      route ? world.rules().firings_of(route_to_play(world, *route)) : std::vector<Firing>{};
  std::vector<GuardAtTick> guards;
  for (const Pose& pose : poses_at(world, firings, tick))
    guards.push_back({world.visibility().is_nowhere(pose.at) ? std::nullopt : std::optional(pose)});
  for (const Body& body : bodies_of(world, firings)) {
    if (body.fell < tick) guards[index(body.guard)] = {poses_at(world, firings, body.fell)[index(body.guard)], true};
  }
  return guards;
}

/// The first of the grid's columns that are on the answer's storey, and how many they are.
std::pair<std::size_t, std::size_t> columns_shown(const Answer<Analysis>& answer) {
  const MapGrid& grid = answer.found.maps.grid;
  std::pair<std::size_t, std::size_t> columns;
  for (std::size_t column = 0; column < static_cast<std::size_t>(grid.columns); ++column) {
    const StoreyId storey = storey_at(answer.world.level(), grid.centre(column));
    columns.first += storey < answer.storey ? 1 : 0;
    columns.second += storey == answer.storey ? 1 : 0;
  }
  return columns;
}

Place corner_shown(const Answer<Analysis>& answer) {
  const MapGrid& grid = answer.found.maps.grid;
  const std::vector<Storey>& storeys = answer.world.level().storeys;
  const double offset = storeys.empty() ? 0 : storeys[index(answer.storey)].offset.x;
  return {grid.corner.x + static_cast<double>(columns_shown(answer).first) * grid.cell - offset, grid.corner.y};
}

Answer<Analysis> on_storey(Answer<Analysis> answer, const std::string& name) {
  const Names names(storey_names(answer.world));
  const std::optional<std::size_t> number = names.find(name);
  if (!number) throw py::value_error(joined("there is no storey called ", in_quotes(name), "; ", names.advice(name)));
  answer.storey = static_cast<StoreyId>(*number);
  return answer;
}

std::vector<std::string> needed_ids(const Answer<Analysis>& answer) {
  std::vector<std::string> ids;
  const auto add = [&](const auto& things, const std::vector<DistractionFinding>& findings) {
    for (std::size_t i = 0; i < findings.size(); ++i) {
      if (findings[i].kind == DistractionFinding::Kind::kNeeded) ids.push_back(things[i].id);
    }
  };
  add(answer.world.level().distractions, answer.found.distractions);
  add(answer.world.level().links, answer.found.links);
  for (const AbilityFinding& finding : answer.found.moves.abilities) {
    if (finding.is_needed()) ids.emplace_back(kAbilityWords[index(finding.ability)]);
  }
  return ids;
}

template <class Cell, class Value>
auto map_of(Value value) {
  return [value](const Answer<Analysis>& answer) {
    const Maps& maps = answer.found.maps;
    const auto [first, count] = columns_shown(answer);
    const auto rows = static_cast<std::size_t>(maps.grid.rows);
    py::array_t<Cell> array({rows, count});
    for (std::size_t cell = 0; cell < rows * count; ++cell)
      array.mutable_data()[cell] = value(maps, cell / count * maps.grid.columns + first + cell % count);
    return array;
  };
}

void add_level(py::module_& module) {
  py::class_<World>(module, "Level", py::is_final())
      .def_static(
          "open", [](const std::filesystem::path& path) { return World(open_level(path).level); }, "path"_a,
          py::call_guard<WithoutGil>())
      .def_static(
          "parse",
          [](const py::object& level) {
            const auto text =
                (py::isinstance<py::str>(level) ? level
                                                : py::module_::import("json").attr("dumps")(level, "indent"_a = 1))
                    .cast<std::string>();
            const WithoutGil released;
            return World(open_level(text, "level", {}).level);
          },
          "level"_a)
      .def(
          "without",
          [](const World& world, const std::string& id) {
            Level level = world.level();
            if (!take_away(level, id))
              throw py::value_error(joined(nothing_called(level, id), "; ", ids_to_take_away(level).advice(id)));
            return World(std::move(level), world);
          },
          "distraction"_a)
      .def_property_readonly("tick", [](const World& world) { return world.level().tick.count(); })
      .def(
          "guards_at",
          [](const World& world, Tick tick, const std::optional<Route>& route) {
            constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
            std::vector<double> rows;
            for (const auto& [pose, is_down] : guards_at(world, tick, route)) {
              const auto [x, y] = pose ? place_within_storey(world.level(), pose->at) : Place{kNan, kNan};
              rows.insert(rows.end(), {x, y, pose ? pose->facing.value : kNan});
            }
            return py::array_t<double>({rows.size() / 3, std::size_t{3}}, rows.data());
          },
          "tick"_a, "route"_a = py::none())
      .def_property_readonly("storeys", storey_names)
      .def(
          "guard_storeys_at",
          [](const World& world, Tick tick, const std::optional<Route>& route) {
            std::vector<std::optional<std::string>> names;
            for (const auto& [pose, is_down] : guards_at(world, tick, route))
              names.push_back(pose ? storey_of(world.level(), pose->at) : std::nullopt);
            return names;
          },
          "tick"_a, "route"_a = py::none())
      .def(
          "guards_down_at",
          [](const World& world, Tick tick, const Route& route) {
            std::vector<bool> down;
            for (const GuardAtTick& guard : guards_at(world, tick, route)) down.push_back(guard.is_down);
            return down;
          },
          "tick"_a, "route"_a);
}

void add_replay(py::module_& module) {
  module.def(
      "gaits",
      [](const World& world, const Route& given) {
        const Route route = route_to_play(world, given);
        std::vector<const char*> words;
        for (Tick tick = 0; tick <= std::min(route.back().tick, world.level().last_tick()); ++tick)
          words.push_back(
              std::array{"crouching", "still", "walking", "running"}[index(gait_at(world.mobility(), route, tick))]);
        return words;
      },
      "level"_a, "route"_a);
  module.def(
      "meter",
      [](const World& world, const Route& given, double margin) {
        const Route route = route_to_play(world, given);
        const WithoutGil released;
        return meter_along(with_margin(world, margin), route);
      },
      "level"_a, "route"_a, py::kw_only(), "margin"_a = 0.0);
}

void add_solving(py::module_& module) {
  py::class_<Keyframe>(module, "Keyframe", py::is_final())
      .def(py::init([](Tick tick, Place at, std::vector<std::string> use, const std::optional<std::string>& take,
                       const std::optional<std::string>& storey, std::optional<Place> aim,
                       const std::optional<std::string>& takedown) {
             return Keyframe{tick,
                             checked_place(at),
                             std::move(use),
                             take.value_or(""),
                             storey.value_or(""),
                             aim ? std::optional(checked_place(*aim)) : std::nullopt,
                             takedown.value_or("")};
           }),
           "tick"_a, "at"_a, "use"_a = std::vector<std::string>(), py::kw_only(), "take"_a = py::none(),
           "storey"_a = py::none(), "aim"_a = py::none(), "takedown"_a = py::none())
      .def_readonly("tick", &Keyframe::tick)
      .def_readonly("use", &Keyframe::use)
      .def_property_readonly("take", [](const Keyframe& frame) { return text_or_none(frame.take); })
      .def_property_readonly("storey", [](const Keyframe& frame) { return text_or_none(frame.storey); })
      .def_property_readonly("aim", aim_of)
      .def_property_readonly("takedown", [](const Keyframe& frame) { return text_or_none(frame.takedown); })
      .def_property_readonly("at",
                             [](const Keyframe& frame) {
                               return Place{frame.at.x, frame.at.y};
                             })
      .def("__repr__", [](const Keyframe& frame) {
        const auto named = [](const char* key, const std::string& text) {
          return text.empty() ? py::str() : py::str(", {}={!r}").format(key, text);
        };
        return py::str("Keyframe({}, {}, {}{}{}{}{})")
            .format(frame.tick, Place{frame.at.x, frame.at.y}, frame.use, named("take", frame.take),
                    named("storey", frame.storey), frame.aim ? py::str(", aim={}").format(aim_of(frame)) : py::str(),
                    named("takedown", frame.takedown));
      });
  using Solved = Answer<Solution>;
  py::class_<Solved>(module, "Solution", py::is_final())
      .def_property_readonly("status", [](const Solved& answer) { return status_of(answer.found.verdict); })
      .def_property_readonly("route",
                             [](const Solved& answer) { return by_storey(answer.world.level(), answer.found.route); })
      .def_property_readonly(
          "arrival",
          [](const Solved& answer) {
            return answer.found.route.empty()
                       ? std::nullopt
                       : std::optional(answer.world.level().time_of(answer.found.route.back().tick).count());
          })
      .def_property_readonly("certified", [](const Solved& answer) { return answer.found.certified; })
      .def_property_readonly("no_route_with_margin",
                             [](const Solved& answer) {
                               const std::optional<CloseCall>& call = answer.found.close_call;
                               return call ? std::optional(call->margin) : std::nullopt;
                             })
      .def_property_readonly("tight_at",
                             [](const Solved& answer) {
                               const std::optional<CloseCall>& call = answer.found.close_call;
                               return call ? std::optional(place_within_storey(answer.world.level(), call->at))
                                           : std::nullopt;
                             })
      .def_property_readonly("tight_storey",
                             [](const Solved& answer) {
                               const std::optional<CloseCall>& call = answer.found.close_call;
                               return call ? storey_of(answer.world.level(), call->at) : std::nullopt;
                             })
      .def_property_readonly(
          "open_lure",
          [](const Solved& answer) {
            const Level& level = answer.world.level();
            const std::optional<OpenLure>& lure = answer.found.open_lure;
            return lure ? std::optional(std::pair(level.guards[index(lure->guard)].id, level.id_of(lure->distraction)))
                        : std::nullopt;
          })
      .def_property_readonly("json", [](const Solved& answer) {
        return solution_json(answer.world.level(), answer.found, answer.took, nullptr,
                             caveats_of(answer.world, answer.found.route));
      });
  module.def(
      "solve",
      [](const World& level, double timeout, int threads, bool fastest, double margin, bool certify) {
        const World world = with_margin(level, margin);
        return timed(world, timeout, threads, [&](const std::function<bool()>& keep_going) {
          return solve(world, {fastest, threads, [&](const Progress&) { return keep_going(); }, certify});
        });
      },
      "level"_a, py::kw_only(), "timeout"_a = 10.0, "threads"_a = 0, "fastest"_a = false, "margin"_a = 0.0,
      "certify"_a = false);
  module.def(
      "verify",
      [](const World& world, const Route& route, double margin) {
        const std::optional<Violation> violation = verify(with_margin(world, margin), route);
        return violation ? std::optional(std::string(trimmed(describe(world.level(), *violation)))) : std::nullopt;
      },
      "level"_a, "route"_a, py::kw_only(), "margin"_a = 0.0, py::call_guard<WithoutGil>());
}

void add_analysis(py::module_& module) {
  using Analysed = Answer<Analysis>;
  py::class_<Analysed>(module, "Analysis", py::is_final())
      .def_property_readonly("status", [](const Analysed& answer) { return status_of(answer.found.verdict); })
      .def_property_readonly("complete", [](const Analysed& answer) { return !answer.found.is_cut_short; })
      .def_property_readonly(
          "findings",
          [](const Analysed& answer) {
            std::vector<std::string> words;
            for (const Finding& finding :
                 findings_of(answer.world.level(), answer.found, caveats_of(answer.world, answer.found.fastest)))
              words.push_back(finding.words);
            return words;
          })
      .def_property_readonly("needed", needed_ids)
      .def_property_readonly("speed_slack", [](const Analysed& answer) { return answer.found.speed_slack.at_least; })
      .def_property_readonly("sight_slack", [](const Analysed& answer) { return answer.found.sight_slack.at_least; })
      .def("on_storey", on_storey, "storey"_a)
      .def_property_readonly("corner", corner_shown)
      .def_property_readonly("cell", [](const Analysed& answer) { return answer.found.maps.grid.cell; })
      .def_property_readonly("floor", map_of<bool>([](const Maps& maps, std::size_t cell) {
                               return cell < maps.is_floor.size() && maps.is_floor[cell];
                             }))
      .def_property_readonly("safe", map_of<bool>([](const Maps& maps, std::size_t cell) {
                               return cell < maps.is_safe.size() && maps.is_safe[cell];
                             }))
      .def_property_readonly("winning", map_of<bool>([](const Maps& maps, std::size_t cell) {
                               return cell < maps.winning.size() && !maps.winning[cell].empty();
                             }))
      .def_property_readonly("watched", map_of<float>([](const Maps& maps, std::size_t cell) {
                               return maps.has_watch ? maps.watched[cell] : std::numeric_limits<float>::quiet_NaN();
                             }))
      .def_property_readonly("heat", map_of<float>([](const Maps& maps, std::size_t cell) {
                               return cell < maps.heat.size() ? maps.heat[cell] : 0;
                             }))
      .def_property_readonly("json", [](const Analysed& answer) {
        return analysis_json(answer.world.level(), answer.found, answer.took,
                             caveats_of(answer.world, answer.found.fastest));
      });
  module.def(
      "analyze",
      [](const World& level, double timeout, int threads, std::size_t routes, std::uint64_t seed, double margin) {
        const World world = with_margin(level, margin);
        if (routes < 1 || routes > 100'000) throw py::value_error("routes must be from 1 to 100000");
        return timed(world, timeout, threads, [&](const std::function<bool()>& keep_going) {
          return analyze(world, {routes, 1, seed, threads, keep_going});
        });
      },
      "level"_a, py::kw_only(), "timeout"_a = 60.0, "threads"_a = 0, "routes"_a = 200, "seed"_a = 0, "margin"_a = 0.0);
}

}  // namespace
}  // namespace skulk::python

PYBIND11_MODULE(skulk, module) {
  module.doc() = "Says whether a stealth level can be beaten unseen. Every search releases the GIL.";
  module.attr("__version__") = SKULK_VERSION;
  pybind11::register_exception<skulk::InputError>(module, "InputError", PyExc_ValueError);
  skulk::python::watch_for_exit();
  skulk::python::add_level(module);
  skulk::python::add_solving(module);
  skulk::python::add_replay(module);
  skulk::python::add_analysis(module);
}
