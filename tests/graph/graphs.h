#pragma once

#include <gmock/gmock.h>

#include <string>

#include "tests/support/native.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

inline constexpr double kExact = 1e-12;

/// A machine of the looping states A to D and the one-second state Once, with a number `go` and
/// flags `p` and `q` for its rules.
inline std::string machine_with(const std::string& transitions, const std::string& settings = "") {
  return settings + R"(
parameters: {go: 0, p: false, q: false, pace: 1}
clips:
  a: {length: 1, loop: true}
  b: {length: 1, loop: true}
  c: {length: 1, loop: true}
  d: {length: 1, loop: true}
  once: {length: 1}
root:
  machine:
    states:
      A: {clip: a}
      B: {clip: b}
      C: {clip: c}
      D: {clip: d, always_reset: true}
      Once: {clip: once, rate: pace}
      Gate: {conduit: true}
      Guard: {conduit: q}
    transitions: [)" +
         transitions + "]\n";
}

}  // namespace gaitkeeper::test
