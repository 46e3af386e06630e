#pragma once

#include <optional>
#include <vector>

#include "runner/check/findings/log.h"
#include "runner/scenario/settings.h"
#include "sim/model/model.h"

namespace gaitkeeper::runner::findings {

/// `foot-slide`, for one foot.
class FootWatch {
 public:
  FootWatch(const sim::Catalog& catalog, Foot foot);

  void observe(const sim::Frame& frame, const sim::Pose& pose, Log& log);

 private:
  [[nodiscard]] bool is_planted(const sim::Frame& frame, const sim::Vec3& model_point) const;
  void follow_body(const sim::Frame& frame);

  const sim::Catalog* catalog_;
  Foot foot_;
  sim::MovementState body_;
  int open_notifies_{};
  std::optional<sim::Vec3> plant_;  ///< Where it came down, in the world.
  double plant_time_{};
};

}  // namespace gaitkeeper::runner::findings
