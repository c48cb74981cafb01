// Guards move, look and hear once in each tick of the level, in the order that a route's rules lay down. That is why a
// route that the solver finds holds in the game.

#include "rules.hpp"
#include "skulk/play/game.hpp"

namespace skulk::play {
namespace {

using Kind = Happening::Kind;

constexpr Seconds kDoorIsLeftAfter{2};
constexpr double kGuardStride = 0.85;

}  // namespace

std::optional<DistractionId> Game::switch_in_reach() const {
  std::optional<DistractionId> nearest;
  double least = kInfinity;
  for (std::size_t i = 0; i < uses_.size(); ++i) {
    const Distraction& distraction = level().distractions[i];
    const double gap = distance(distraction.area.centre, player_.at);
    if (distraction.is_alarm || !can_use(static_cast<DistractionId>(i)) || gap > distraction.area.radius + kSlack ||
        gap >= least)
      continue;
    least = gap;
    nearest = static_cast<DistractionId>(i);
  }
  return nearest;
}

void Game::make_noise(Kind kind, const ai::Sound& sound) {
  happenings_.push_back({kind, sound.at, sound.range * level().ai.hearing});
  if (const ai::Force* force = mission_->world().force()) force->hear(squads_, sound);
  if (const ai::Force* force = mission_->sentries()) force->hear(sentries_, sound);
}

void Game::begin_tick() {
  const Tick tick = frame_ / mission_->frames_in_tick();
  for (std::size_t i = 0; i < uses_.size(); ++i) {
    const Distraction& distraction = level().distractions[i];
    const auto id = static_cast<DistractionId>(i);
    const bool is_inside = distraction.area.contains(player_.at);
    const bool is_set_off = distraction.is_alarm ? is_inside && !in_alarm_[i] : pressed_switch_ == id;
    in_alarm_[i] = is_inside;
    if (!is_set_off || uses_[i] >= distraction.uses) continue;
    ++uses_[i];
    const Firing firing{tick + level().delay_ticks(id), id};
    firings_.insert(std::upper_bound(firings_.begin(), firings_.end(), firing), firing);
    happenings_.push_back({Kind::kPickUp, player_.at});
  }
  pressed_switch_.reset();
  // Guards with routines hear these through their routines.
  for (const Firing& firing : firings_) {
    if (firing.tick != tick) continue;
    const Distraction& distraction = level().distractions[index(firing.distraction)];
    const Disc earshot = distraction.noise ? distraction.noise->earshot : Disc{distraction.area.centre, 0};
    happenings_.push_back({distraction.is_alarm ? Kind::kAlarm : Kind::kMachine, earshot.centre, earshot.radius});
    if (distraction.noise && mission_->world().force() != nullptr)
      mission_->world().force()->hear(squads_, ai::sound_of(*distraction.noise));
  }
}

void Game::end_tick(const Input& input) {
  const bool is_hidden = player_.cloak > Seconds{0} || input.has(Button::kUnseen);
  const std::optional<Vec2> intruder = is_hidden ? std::nullopt : std::optional(player_.at);
  for (Foe& foe : foes_) foe.before = foe.pose;
  std::vector<Pose> posts;
  for (auto& [id, routine] : routines_) {
    Foe& foe = foes_[index(id)];
    routine.play(firings_, {foe.force != nullptr ? &posts.emplace_back() : &foe.pose, 1});
    if (foe.force == nullptr) watch_through_camera(foe, level().guards[index(id)].eyes, intruder);
  }
  std::vector<ai::Event> events;
  for (const ai::Force* force : {mission_->world().force(), mission_->sentries()}) {
    if (force == nullptr) continue;
    const bool has_posts = force == mission_->sentries();
    events.clear();
    force->step(has_posts ? sentries_ : squads_,
                {intruder, shut_doors_, has_posts ? std::span(posts) : std::span<Pose>(), &events});
    for (const ai::Event& event : events)
      react(event,
            *std::find_if(foes_.begin(), foes_.end(),
                          [&](const Foe& foe) { return foe.force == force && foe.member == event.guard; }),
            input);
  }
  for (Foe& foe : foes_) {
    if (foe.force != nullptr) update_foe(foe);
  }
  notice_doors();
}

void Game::watch_through_camera(Foe& camera, const Eyes& eyes, std::optional<Vec2> intruder) {
  constexpr double kAlarmRange = 30;
  const auto is_shut = [&](const Segment& door) { return crosses(door, {camera.pose.at, *intruder}); };
  const bool can_see = intruder && std::none_of(shut_doors_.begin(), shut_doors_.end(), is_shut);
  const double seen = can_see ? ai::plainness(mission_->world().terrain(), eyes, camera.pose, *intruder) : 0;
  camera.sees_player = seen > 0;
  camera.suspicion.update(seen, level().tick);
  camera.since_swing += level().tick;
  if (!camera.sees_player || camera.suspicion.mood != ai::Mood::kAlert || camera.since_swing < Seconds{3}) return;
  camera.since_swing = Seconds{0};
  ++alerts_;
  make_noise(Kind::kAlarm, {SoundKind::kAlarm, player_.at, 1, kAlarmRange});
}

void Game::update_foe(Foe& foe) {
  const ai::Sentinel now = foe.force->view(mind_of(foe), foe.member);
  const bool was_calm = foe.suspicion.mood == ai::Mood::kCalm && !foe.is_investigating;
  foe.pose = now.pose;
  foe.suspicion = now.suspicion;
  foe.sees_player = now.sees_intruder;
  foe.is_investigating = now.investigating.has_value();
  foe.is_trapped = now.is_trapped;
  foe.since_swing += level().tick;
  if (was_calm && (foe.is_investigating || foe.suspicion.mood == ai::Mood::kSuspicious))
    happenings_.push_back({Kind::kWonder, foe.pose.at});
  const double before = std::exchange(foe.walked, foe.walked + distance(foe.before.at, foe.pose.at));
  if (std::floor(before / kGuardStride) != std::floor(foe.walked / kGuardStride))
    happenings_.push_back({Kind::kGuardStep, foe.pose.at});
}

void Game::react(const ai::Event& event, Foe& foe, const Input& input) {
  using enum ai::Event::Kind;
  if (event.kind == kShouted) {
    ++alerts_;
    happenings_.push_back({Kind::kShout, foe.pose.at});
  } else if (event.kind == kSwung) {
    foe.since_swing = -level().tick;
    happenings_.push_back({Kind::kSwing, foe.pose.at});
  } else if (event.kind == kTrapped) {
    happenings_.push_back({Kind::kAlarm, event.sound.at, event.sound.range});
  } else if (event.kind == kStruck && !input.has(Button::kUnhurt)) {
    // A whole squad striking at once would end the game with no chance to run.
    constexpr Seconds kRespite{0.7};
    if (player_.since_hurt < kRespite) return;
    player_.health -= mission_->difficulty().damage;
    player_.since_hurt = Seconds{0};
    happenings_.push_back({Kind::kHurt, foe.pose.at});
  }
}

void Game::notice_doors() {
  for (std::size_t door = 0; door < doors_.size(); ++door) {
    if (doors_[door].forgotten < kDoorIsLeftAfter || doors_[door].is_noticed) continue;
    const Vec2 at = lerp(level().doors[door].span.from, level().doors[door].span.to, 0.5);
    for (std::size_t guard = 0; guard < foes_.size() && !doors_[door].is_noticed; ++guard) {
      const Foe& foe = foes_[guard];
      if (foe.force == nullptr || !sees(mission_->world().terrain(), level().guards[guard].eyes, foe.pose, at) ||
          !is_in_view(foe.pose.at, at))
        continue;
      doors_[door].is_noticed = true;
      foe.force->point_out(foe.force == mission_->sentries() ? sentries_ : squads_, foe.member, at);
    }
  }
}

}  // namespace skulk::play
