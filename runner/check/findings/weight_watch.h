#pragma once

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

    [[nodiscard]] double size() const { return std::abs(to - from); }
  };
  /// A number or vector that a scenario may set.
  struct Dial {
    sim::Index variable{};
    sim::Vec3 value{0};
    sim::Vec3 earlier{0};
  };

  [[nodiscard]] Jump largest_change(const sim::Frame& frame) const;
  [[nodiscard]] double change_of_states(const sim::Frame& frame) const;
  [[nodiscard]] bool dial_jumped(const sim::Frame& frame) const;
  void remember(const sim::Frame& frame);
  void report(const Jump& jump, Log& log) const;

  const sim::Catalog* catalog_;
  std::vector<sim::ClipFrame> clips_;  ///< Of the last frame, as are the next two.
  std::vector<sim::MachineFrame> machines_;
  std::vector<sim::StateWeight> state_weights_;
  std::vector<Dial> dials_;
  double last_change_{};
  std::optional<Jump> suspect_;  ///< Waits for the next tick, which shows if it began a fade.
};

}  // namespace gaitkeeper::runner::findings
