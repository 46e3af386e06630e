#include <utility>

#include "sim/godot/tick/pass.h"

namespace gaitkeeper::sim::godot {
namespace {

/// One visit of a Transition node. It works on a copy of the state, and keeps what `Pass` lets it.
class SwitchRun {
 public:
  SwitchRun(Pass& pass, Index index, const Cue& cue)
      : pass_(pass),
        node_(pass.tree.switches[index]),
        kept_(pass.state.switches[index]),
        now_(kept_),
        cue_(cue) {}

  Timing run() {
    if (!std::exchange(kept_.visited, true)) pick_default();
    const Index wanted = take_request();
    const bool switched = wanted != kNone && wanted != now_.current;
    const bool reentered = wanted != kNone && !switched && node_.reenters;
    if (switched) switch_to(wanted);
    if (reentered || cue_.rewinds()) drop_fade();
    if (now_.current == kNone) return {};

    const SwitchInput& input = node_.inputs[now_.current];
    if (reentered && input.rewinds) return pass_.feed(input.node, cue_.seeking(0));
    if (switched) now_.fade_left = node_.fade.seconds;
    if (switched && now_.previous != kNone) pass_.begin_fade(cue_, node_.fade);
    if (node_.sync) keep_others_running();
    const Timing timing = now_.previous == kNone ? play_alone(input) : play_fade(input, switched);
    if (pass_.remembers()) kept_.fade_left = now_.fade_left;
    return timing;
  }

 private:
  /// Quirk: the default plays only from the next visit on.
  void pick_default() {
    if (!node_.picks_first || node_.inputs.empty() || !pass_.remembers()) return;
    keep_current(now_.current == kNone ? 0 : now_.current);
    pass_.cut_next_tick(cue_);
  }

  void keep_current(Index input) {
    kept_.current = input;
    pass_.frame.variables[node_.shown].data.x = node_.inputs[input].name;
  }

  Index take_request() {
    constexpr double kNoName = symbol_of("");
    double& request = pass_.frame.variables[node_.request].data.x;
    const double name = request;
    if (name == kNoName) return kNone;
    if (pass_.remembers()) request = kNoName;
    for (Index i = 0; i < count(node_.inputs); ++i) {
      if (node_.inputs[i].name == name) return i;
    }
    return kNone;
  }

  /// Quirk: only two inputs ever play, so a switch in mid-fade drops the oldest at once.
  void switch_to(Index input) {
    now_.previous = std::exchange(now_.current, input);
    if (now_.previous == kNone || node_.fade.seconds <= 0) pass_.cut_now(cue_);
    if (!pass_.remembers()) return;
    kept_.previous = now_.previous;
    keep_current(input);
  }

  void drop_fade() {
    if (now_.previous != kNone) pass_.cut_now(cue_);
    now_.previous = kNone;
    now_.fade_left = 0;
    if (!pass_.remembers()) return;
    kept_.previous = kNone;
    kept_.fade_left = 0;
  }

  void keep_others_running() {
    for (Index i = 0; i < count(node_.inputs); ++i) {
      if (i == now_.current || i == now_.previous) continue;
      pass_.feed(node_.inputs[i].node, pass_.weighted(cue_, 0));
    }
  }

  /// Auto advance files a request like the game's own, which the next visit takes.
  Timing play_alone(const SwitchInput& input) {
    const Timing timing = pass_.feed(input.node, cue_);
    if (input.moves_on && pass_.remembers() &&
        at_most(timing.time_left(input.breaks_loop), node_.fade.seconds)) {
      const SwitchInput& next = node_.inputs[(now_.current + 1) % count(node_.inputs)];
      pass_.frame.variables[node_.request].data.x = next.name;
    }
    return timing;
  }

  /// Quirk: the curve shapes the old input's fall and not the new one's rise. The fade lasts a tick
  /// past its end, so without a curve the weights can overshoot 0 and 1.
  Timing play_fade(const SwitchInput& input, bool switched) {
    const bool gradual = node_.fade.seconds > 0;
    const float old_share =
        gradual ? pass_.shaped(node_.fade, static_cast<float>(now_.fade_left / node_.fade.seconds))
                : 0;
    Cue rising = pass_.weighted(cue_, kept_audible(1 - old_share));
    if (switched && input.rewinds && !cue_.seek) rising = rising.seeking(0);
    const Timing timing = pass_.feed(input.node, rising);

    Cue falling = pass_.weighted(cue_, gradual ? kept_audible(old_share) : 0);
    falling.seek = falling.seek && (gradual || node_.sync);
    pass_.feed(node_.inputs[now_.previous].node, falling);

    if (cue_.seek) return timing;
    if (at_most(now_.fade_left, 0) && pass_.remembers()) kept_.previous = kNone;
    now_.fade_left -= std::abs(cue_.delta);
    return timing;
  }

  Pass& pass_;
  const Switch& node_;
  SwitchState& kept_;
  SwitchState now_;
  const Cue& cue_;
};

}  // namespace

Timing run_switch(Pass& pass, Index index, const Cue& cue) {
  return SwitchRun(pass, index, cue).run();
}

}  // namespace gaitkeeper::sim::godot
