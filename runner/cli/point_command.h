#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/cli/command.h"
#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner::cli {

/// A command that plays one scenario: as its golden does, at a point of its sweep, or at any rate.
class PointCommand : public Command {
 protected:
  /// `own` between the scenario and the options that choose the point.
  [[nodiscard]] std::vector<Argument> with_point(std::vector<Argument> own);
  [[nodiscard]] Scenario load_point() const;

 private:
  std::string path_;
  std::string point_;
  std::optional<double> rate_;
};

}  // namespace gaitkeeper::runner::cli
