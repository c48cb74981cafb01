#include "search/tight_spots.hpp"

#include "posts.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

class TightSpots {
 public:
  TightSpots(const World& world, const Rounding& rounded)
      : visibility_(world.visibility()),
        mobility_(world.mobility()),
        rounded_(rounded),
        posts_(posts_of(world)),
        standoff_(mobility_.clearance() + rounded.quantum()) {
    for (const Post& post : posts_) squeeze_past(post);
    for (const Post& post : posts_) duck_under(post.guard, post.pose.at);
    for (const Crew& crew : world.guards().crews()) {
      const bool only_turns = crew.haunt && crew.guards.size() == 1 && length(crew.haunt->size()) < rounded.quantum();
      const auto is_its_post = [&](const Post& post) { return post.guard == crew.guards.front(); };
      if (only_turns && std::none_of(posts_.begin(), posts_.end(), is_its_post))
        duck_under(crew.guards.front(), crew.haunt.value_or(Box{}).low);
    }
    reach_into(world.level().goal);
    for (const Action& action : world.rules().actions()) reach_into(action.area.disc());
  }

  std::vector<Vec2> found;

 private:
  [[nodiscard]] std::vector<Post> posts_near(const Disc& disc) const {
    std::vector<Post> near;
    std::copy_if(posts_.begin(), posts_.end(), std::back_inserter(near), [&](const Post& post) {
      return disc.contains(post.pose.at, visibility_.reach({&post.guard, 1}));
    });
    return near;
  }

  [[nodiscard]] bool is_watched(Vec2 at, std::span<const Post> posts) const {
    return std::any_of(posts.begin(), posts.end(), [&](const Post& post) {
      return visibility_.notices(post.guard, post.pose, at, -rounded_.quantum() / 2);
    });
  }

  /// Adds the middle and the ends of each unseen arc of a rim that is partly seen.
  void reach_into(const Disc& disc) {
    const std::vector<Post> near = posts_near(disc);
    const double rim = disc.radius - 2 * rounded_.quantum();
    if (near.empty() || rim <= 0) return;
    constexpr int kCount = tuning::kRimSamples;
    const auto place = [&](int i) { return rounded_(disc.centre + direction(Degrees{360.0 * i / kCount}) * rim); };
    std::array<bool, kCount> is_seen{};
    for (int i = 0; i < kCount; ++i) is_seen[i] = is_watched(place(i), near);
    for (int seen = 0; seen < kCount; ++seen) {
      if (!is_seen[seen]) continue;
      int last = seen;
      while (!is_seen[(last + 1) % kCount]) ++last;
      if (last > seen) found.push_back(place((seen + 1 + last) / 2));
      if (last > seen + 2) found.insert(found.end(), {place(seen + 1), place(last)});
    }
  }

  /// A cone is so thin beside an eye with no touch, such as a camera's, that it can be crossed between two ticks.
  void duck_under(GuardId guard, Vec2 eye) {
    const double step = mobility_.stride() - 3 * rounded_.quantum();
    if (visibility_.eyes(guard).touch + visibility_.margin() >= step / 2) return;
    // One step along this ring spans the cone and two gaps between nodes, so it can be taken at any facing.
    const Degrees across =
        std::clamp(visibility_.eyes(guard).fov + tuning::kDuckingTurn * 2, Degrees{45}, Degrees{180});
    const double radius = step / 2 / direction(across * 0.5).y;
    for (int i = 0; tuning::kDuckingTurn * i < Degrees{360}; ++i)
      found.push_back(rounded_(eye + direction(tuning::kDuckingTurn * i) * radius));
    // In a corner the step goes from one wall to the other.
    mobility_.floor().edges_in(Disc{eye, standoff_ + step}.bounds(), [&](const Segment& edge) {
      const Vec2 along = unit(edge.span());
      const Vec2 nearest = edge.nearest(eye) + left_of(along) * standoff_;
      for (const double share : {-0.7, -0.45, 0.45, 0.7}) found.push_back(rounded_(nearest + along * (step * share)));
    });
  }

  /// A player can hug a corner to keep out of a guard's touch, and can cross the edge of it between two ticks.
  void squeeze_past(const Post& post) {
    const double touch = visibility_.eyes(post.guard).touch + visibility_.margin();
    const Disc around{post.pose.at, touch + 2 * standoff_};
    const Disc view{post.pose.at, visibility_.reach({&post.guard, 1}) + 2 * standoff_};
    for (const Corner& corner : mobility_.floor().corners()) {
      if (view.contains(corner.at)) hug(corner, post, around.contains(corner.at));
    }
    mobility_.floor().edges_in(around.bounds(), [&](const Segment& edge) { step_over(edge, post); });
  }

  /// Adds the unseen part of a close turn round a corner, if that is at hand or the edge of the guard's sight is there.
  void hug(const Corner& corner, const Post& post, bool is_at_hand) {
    const Degrees turn = turn_between(heading(corner.arriving), heading(corner.leaving));
    const int parts = static_cast<int>(std::ceil(std::abs(turn.value) / tuning::kHuggingTurn.value));
    const double out = standoff_ / direction(turn * (0.5 / parts)).x;
    const std::size_t before = found.size();
    bool is_tight = is_at_hand;
    for (int part = 0; part < parts; ++part) {
      const Vec2 way = rotate(left_of(corner.arriving), direction(turn * ((part + 0.5) / parts)));
      const Vec2 at = rounded_(corner.at + way * out);
      const bool is_seen = is_watched(at, {&post, 1});
      if (!is_seen) found.push_back(at);
      is_tight = is_tight || is_seen || is_watched(corner.at + way * (2 * out), {&post, 1});
    }
    if (!is_tight) found.resize(before);
  }

  /// Adds both ends of a step along a wall across the place that is nearest to the guard, if only that is seen.
  void step_over(const Segment& edge, const Post& post) {
    const Vec2 along = unit(edge.span());
    const Vec2 nearest = edge.nearest(post.pose.at) + left_of(along) * standoff_;
    if (!is_watched(rounded_(nearest), {&post, 1})) return;
    const double step = mobility_.stride() - 3 * rounded_.quantum();
    for (const double before : {0.5, 0.25, 0.75}) {
      const Vec2 from = rounded_(nearest - along * (step * before));
      const Vec2 to = rounded_(nearest + along * (step * (1 - before)));
      if (is_watched(from, {&post, 1}) || is_watched(to, {&post, 1})) continue;
      found.insert(found.end(), {from, to});
      return;
    }
  }

  const Visibility& visibility_;
  const Mobility& mobility_;
  const Rounding& rounded_;
  std::vector<Post> posts_;
  double standoff_;
};

}  // namespace

std::vector<Vec2> tight_spots(const World& world, const Rounding& rounded) { return TightSpots(world, rounded).found; }

}  // namespace skulk::solver
