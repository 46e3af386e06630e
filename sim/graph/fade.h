#pragma once

#include <vector>

#include "sim/expr/logic.h"
#include "sim/graph/ease.h"

namespace gaitkeeper::sim::graph {

using expr::Text;

struct FadeDef {
  Text duration;
  Ease ease;
  bool inertial{};
  Text profile;
  std::vector<Text> keys;  ///< Those that the author wrote.
};

}  // namespace gaitkeeper::sim::graph
