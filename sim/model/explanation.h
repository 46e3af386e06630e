#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/index.h"
#include "sim/base/value.h"

namespace gaitkeeper::sim {

enum class Fate : std::uint8_t {
  False,
  Outranked,
  Blocked,
  WaitingForFade,
  WaitingForClipEnd,
  Taken,
};

/// A name or call in a rule, and what it came to.
struct Operand {
  std::string text;
  Value value;
};

struct ExitExplanation {
  Index transition{kNone};
  Fate fate{};
  std::vector<Operand> operands;
  std::string detail;  ///< "0.35 s of run remain; fires at 0.2 s".
};

struct FadeExplanation {
  Index from{kNone};
  Index to{kNone};
  Index transition{kNone};
  double elapsed{};
  double duration{};
  double alpha{};
};

struct MachineExplanation {
  Index machine{kNone};
  std::vector<ExitExplanation> exits;  ///< Every one that the tick considered.
  std::vector<FadeExplanation> stack;  ///< After the tick, oldest first.
};

/// Why one tick went as it did, for the machines that ran in it.
struct Explanation {
  std::vector<MachineExplanation> machines;
};

}  // namespace gaitkeeper::sim
