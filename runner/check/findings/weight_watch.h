#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "runner/check/findings/log.h"
#include "sim/model/catalog.h"
#include "sim/model/frame.h"

namespace gaitkeeper::runner::findings {

/// `weight-pop`: a clip's weight changes far more in one tick than in the ticks on either side.
class WeightWatch {
 public:
  explicit WeightWatch(const sim::Catalog& catalog);

  /// `span` is the ticks that the frame covers.
  void observe(const sim::Frame& frame, sim::Ticks span, Log& log);

 private:
  struct Jump {
    sim::Index clip{sim::kNone};
    double from{};
    double to{};
    double time{};
    bool masked{};
    bool sudden{};                   ///< It stands out from the tick before.
    sim::Index culprit{sim::kNone};  ///< A variable of the Godot node at fault.

    [[nodiscard]] double size() const { return std::abs(to - from); }
  };
  /// A number or vector that a scenario may set.
  struct Amount {
    sim::Index variable{};
    sim::Vec3 value{0};
    sim::Vec3 earlier{0};
  };

  /// What a Godot Transition or OneShot node shows of its state.
  struct Status {
    sim::Index variable{};
    sim::Value value;
  };

  [[nodiscard]] static bool turns_back(const Jump& jump, const sim::Frame& frame);
  [[nodiscard]] sim::Index likely_culprit(const sim::Frame& frame) const;
  [[nodiscard]] Jump largest_change(const sim::Frame& frame) const;
  [[nodiscard]] double change_of_states(const sim::Frame& frame) const;
  [[nodiscard]] bool amount_jumped(const sim::Frame& frame) const;
  void remember(const sim::Frame& frame);
  void report(const Jump& jump, Log& log) const;

  const sim::Catalog* catalog_;
  std::vector<sim::ClipFrame> clips_;  ///< Of the last frame, as are the next two.
  std::vector<sim::MachineFrame> machines_;
  std::vector<sim::StateWeight> state_weights_;
  std::vector<Amount> amounts_;
  std::vector<Status> statuses_;
  double last_change_{};
  std::optional<Jump> suspect_;  ///< Waits for the next tick, which shows if it began a fade.
};

}  // namespace gaitkeeper::runner::findings
