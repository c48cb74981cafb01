#pragma once

#include <map>
#include <mutex>

#include "landmark.hpp"
#include "staged/flow_field.hpp"

namespace skulk::rrt {

/// A short walk to a landmark, with no guards about.
struct Way {
  /// Where it is in reach of a gate, in metres from its start.
  struct Crossing {
    double enters = 0;
    double leaves = 0;
    const Gate* gate = nullptr;
  };

  std::shared_ptr<const Ground> ground;
  Spot end;
  std::vector<Segment> lines{};
  double metres = 0;
  std::vector<Crossing> crossings{};  ///< In order.
};

/// The ways between places, for each set of closed gates that has been asked about. Any thread may ask.
class Atlas {
 public:
  explicit Atlas(const World& world) : world_(world) {}

  /// Null if there is none.
  std::shared_ptr<const Way> way(const Gates& closed, Vec2 from, const Landmark& to);

 private:
  struct Source {
    FlowField flow_field;
    std::map<const Landmark*, std::shared_ptr<const Way>> ways{};
  };
  struct Sheet {
    std::shared_ptr<const Ground> ground;
    std::vector<double> tolls;
    std::map<std::pair<double, double>, Source> sources;
  };

  Sheet& sheet_for(const Gates& closed);

  const World& world_;
  std::mutex mutex_;
  std::map<Gates, Sheet> sheets_;
  std::size_t triangles_ = 0;  // Of all the meshes and flow fields.
};

}  // namespace skulk::rrt
