#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runner/scenario/input_player.h"
#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner {

/// A scenario being played. A copy is a snapshot. The scenario must outlive it, and stay in place.
///
///     for (Playback playback(scenario); !playback.done();) use(playback.advance());
class Playback {
 public:
  explicit Playback(const Scenario& scenario, bool poses = false);
  explicit Playback(Scenario&&, bool = false) = delete;
  Playback(const Playback& other);
  Playback& operator=(const Playback& other);
  Playback(Playback&&) noexcept = default;
  Playback& operator=(Playback&&) noexcept = default;
  ~Playback() = default;

  [[nodiscard]] bool done() const { return inputs_.next_tick() >= scenario_->ticks; }
  /// The first tick that the next step covers.
  [[nodiscard]] sim::Ticks next_tick() const { return inputs_.next_tick(); }

  /// Applies what is due and takes one step. Throws what `Character::step` throws.
  const sim::Frame& advance(sim::Explanation* explanation = nullptr) {
    inputs_.advance(*frame_);
    for (const AppliedCommand& applied : inputs_.commands()) character_->apply(applied.command);
    character_->step(inputs_.controls(), inputs_.span(), explanation);
    return *frame_;
  }

  [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
  [[nodiscard]] const sim::Frame& frame() const { return *frame_; }
  [[nodiscard]] const sim::Pose* pose() const { return character_->pose(); }

  /// What the last step was given.
  [[nodiscard]] const sim::Controls& controls() const { return inputs_.controls(); }
  [[nodiscard]] std::span<const AppliedCommand> commands() const { return inputs_.commands(); }
  /// The ticks that the last step covered; more than 1 is a hitch.
  [[nodiscard]] sim::Ticks span() const { return inputs_.span(); }

 private:
  const Scenario* scenario_;
  InputPlayer inputs_;
  std::unique_ptr<sim::Character> character_;
  const sim::Frame* frame_;
};

}  // namespace gaitkeeper::runner
