#pragma once

#include <string>
#include <vector>

namespace gaitkeeper::runner {

/// Every code that a finding can have, for checking the names in `allow`.
[[nodiscard]] inline const std::vector<std::string>& finding_codes() {
  static const std::vector<std::string> codes{"ambiguous-transition",
                                              "auto-drift",
                                              "clips-unread",
                                              "deep-interruption",
                                              "flicker",
                                              "foot-slide",
                                              "ignored-setting",
                                              "import-differs",
                                              "invalid-expression",
                                              "missing-clip",
                                              "notify-doubled",
                                              "notify-dropped",
                                              "open-input",
                                              "override-lost",
                                              "phase-mismatch",
                                              "script-ignored",
                                              "shadowed-transition",
                                              "stuck-state",
                                              "unfed-variable",
                                              "unknown-filter-path",
                                              "unreachable-state",
                                              "unsupported",
                                              "unused-input",
                                              "weight-pop"};
  return codes;
}

}  // namespace gaitkeeper::runner
