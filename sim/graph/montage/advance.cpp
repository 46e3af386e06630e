#include "sim/graph/montage/advance.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "sim/graph/montage/instances.h"
#include "sim/graph/montage/slots.h"

namespace gaitkeeper::sim::graph {
namespace {

/// How often one instance may halt in a tick, at the ends of sections and at branching points.
constexpr int kMostHalts = 10'000;

const Notify& notify_of(const Tick& tick, Index montage, const BranchingPoint& point) {
  const Catalog& catalog = tick.graph.catalog;
  return catalog.clips[catalog.montages[montage].timeline].notifies[point.key];
}

void dispatch_point(Tick& tick, EventType type, Index montage, const BranchingPoint& point,
                    double weight) {
  const Index name = notify_of(tick, montage, point).name;
  tick.state.frame.events.push_back({.type = type,
                                     .notify = name,
                                     .clip = tick.graph.catalog.montages[montage].timeline,
                                     .key = point.key,
                                     .weight = weight});
  // Rules see a notify in the step after it is noted, and this one is for the present step's.
  if (type == EventType::Notify) tick.state.notified[name] = tick.state.step - 1;
  tick.run(type == EventType::NotifyEnd ? point.on_end : point.on_begin);
}

/// At the end of a section, an instance has yet to reach a state that begins there.
bool is_inside(const MontageInstance& instance, const Notify& notify) {
  if (instance.interrupted || !instance.started) return false;
  const double position = instance.position;
  if (instance.rate < 0) {
    return !has_reached(notify.at, position) && has_reached(*notify.until, position);
  }
  const bool begun =
      instance.at_end ? !has_reached(notify.at, position) : has_reached(position, notify.at);
  return begun && !has_reached(position, *notify.until);
}

/// A branching state is open while an instance is inside it, however that got there or left.
void settle_branching_states(Tick& tick, Index montage) {
  MontageState& state = tick.state.montages;
  const std::vector<BranchingPoint>& points = tick.graph.montages.all[montage].branching;
  for (const bool opening : {false, true}) {
    for (Index i = 0; i < count(points); ++i) {
      const Notify& notify = notify_of(tick, montage, points[i]);
      const std::pair key(montage, i);
      if (!notify.until || (std::ranges::count(state.open, key) > 0) == opening) continue;
      const auto inside = std::ranges::find_if(state.instances, [&](const MontageInstance& other) {
        return other.montage == montage && is_inside(other, notify);
      });
      if ((inside != state.instances.end()) != opening) continue;
      if (opening) {
        state.open.push_back(key);
        dispatch_point(tick, EventType::NotifyBegin, montage, points[i], inside->weight);
      } else {
        std::erase(state.open, key);
        dispatch_point(tick, EventType::NotifyEnd, montage, points[i], 0);
      }
    }
  }
}

/// Takes one instance through a step. Statements at branching points may add instances, so it
/// holds an index.
class InstanceAdvance {
 public:
  InstanceAdvance(Tick& tick, Index index)
      : tick_(tick),
        index_(index),
        montage_(instance().montage),
        info_(tick.graph.catalog.montages[montage_]),
        points_(tick.graph.montages.all[montage_].branching),
        time_left_(tick.dt()) {}

  void run() {
    for (int halts = 0; go_to_next_halt(); ++halts) {
      if (halts < kMostHalts) continue;
      throw InputError(
          info_.source,
          fmt::format("'{}' passes over {} sections and branching points in tick {}", info_.name,
                      kMostHalts, tick_.tick()),
          "Lower its rate, or see that no branching point jumps straight back to itself.");
    }
    check_ending(tick_, instance());
  }

 private:
  MontageInstance& instance() { return tick_.state.montages.instances[index_]; }

  /// How far ahead the nearest branching point lies.
  std::optional<double> nearest_point(double direction) {
    const MontageInstance& now = instance();
    if (now.interrupted) return std::nullopt;
    std::optional<double> nearest;
    const auto consider = [&](double time) {
      const double ahead = (time - now.position) * direction;
      if (ahead > kTimeMargin && (!nearest || ahead < *nearest)) nearest = ahead;
    };
    for (const BranchingPoint& point : points_) {
      const Notify& notify = notify_of(tick_, montage_, point);
      consider(notify.at);
      if (notify.until) consider(*notify.until);
    }
    return nearest;
  }

  /// Dispatches what lies at the present position. What is on a border is the later section's.
  void dispatch_points() {
    const MontageInstance before = instance();
    const bool on_border = before.section + 1 < count(info_.sections) &&
                           has_reached(before.position, info_.sections[before.section].end);
    for (const BranchingPoint& point : points_) {
      const Notify& notify = notify_of(tick_, montage_, point);
      if (notify.until || on_border || before.interrupted) continue;
      if (std::abs(notify.at - before.position) > kTimeMargin) continue;
      dispatch_point(tick_, EventType::Notify, montage_, point, before.weight);
    }
    settle_branching_states(tick_, montage_);
  }

  /// False once the step is over.
  bool go_to_next_halt() {
    if (std::exchange(instance().arrived, false)) {
      dispatch_points();
      opens_ = true;
      if (instance().arrived) return true;
    }
    MontageInstance& now = instance();
    const bool backward = now.rate < 0;
    const double direction = backward ? -1 : 1;
    const SectionInfo& section = info_.sections[now.section];
    const double border = backward ? section.begin : section.end;
    const double to_border = (border - now.position) * direction;
    const double reach = std::abs(now.rate) * time_left_;
    const std::optional<double> to_point = nearest_point(direction);
    const double distance = std::min({reach, to_border, to_point.value_or(reach)});
    const bool at_border = has_reached(distance, to_border);
    const bool at_point = to_point && has_reached(distance, *to_point);
    const double from = now.position;
    now.position = at_border ? border : from + direction * distance;
    now.at_end = at_border && !backward;
    if (now.rate != 0) time_left_ = std::max(time_left_ - distance / std::abs(now.rate), 0.0);
    const Stretch way{from, now.position, backward, std::exchange(opens_, false), now.at_end};
    tick_.state.montages.stretches.push_back({way, montage_, now.id, now.weight, now.interrupted});

    if (at_point) dispatch_points();
    MontageInstance& after = instance();
    if (after.arrived || (after.rate < 0) != backward) return true;
    if (!at_border) return at_point;
    const Index next = following_section(tick_, after);
    if (next != kNone) enter_section(tick_, after, next);
    return next != kNone;
  }

  Tick& tick_;
  Index index_;
  Index montage_;
  const MontageInfo& info_;
  const std::vector<BranchingPoint>& points_;
  double time_left_;
  bool opens_{};
};

/// The most instances that fade out together in one group; a lone blend-in counts as one.
int montage_depth(const Tick& tick) {
  const std::vector<MontageInstance>& instances = tick.state.montages.instances;
  const std::vector<Montage>& montages = tick.graph.montages.all;
  int deepest = 0;
  for (const MontageInstance& instance : instances) {
    if (!instance.blending || !instance.started) continue;
    const auto alike = std::ranges::count_if(instances, [&](const MontageInstance& other) {
      return other.blending && other.started && other.blending_out == instance.blending_out &&
             montages[other.montage].group == montages[instance.montage].group;
    });
    deepest = std::max(deepest, static_cast<int>(alike));
  }
  return deepest;
}

}  // namespace

void advance_montages(Tick& tick) {
  MontageState& state = tick.state.montages;
  state.visits.clear();
  if (tick.graph.montages.all.empty()) return;
  state.stretches.clear();
  for (const MontageRequest& request : state.requests) serve(tick, request);
  state.requests.clear();
  for (MontageInstance& instance : state.instances) step_weight(tick, instance, tick.span);
  const Index stepped = count(state.instances);
  for (Index i = 0; i < stepped; ++i) InstanceAdvance(tick, i).run();
  remove_ended(tick);
  // The states of instances that have been interrupted or removed.
  for (Index i = count(state.open) - 1; i >= 0; --i) {
    if (i < count(state.open)) settle_branching_states(tick, state.open[i].first);
  }
  sample_tracks(tick);
}

void record_montages(Tick& tick) {
  if (tick.graph.montages.all.empty()) return;
  MontageState& state = tick.state.montages;
  Frame& frame = tick.state.frame;
  frame.montages.assign(state.instances.begin(), state.instances.end());
  frame.montage_depth = montage_depth(tick);
  frame.events.insert(frame.events.end(), state.queued.begin(), state.queued.end());
  state.dispatched.assign(state.queued.begin(), state.queued.end());
  state.queued.clear();
  record_slots(tick);
}

}  // namespace gaitkeeper::sim::graph
