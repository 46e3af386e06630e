#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/scenario/scenario.h"
#include "sim/math/random.h"

namespace gaitkeeper::runner::explore {

enum class LeverKind : std::uint8_t { Move, Yaw, Crouch, Jump, Hitch, Set, Request };

/// One input that a search can change, and the values worth trying.
struct Lever {
  LeverKind kind{};
  std::string name;      ///< For a request, the whole of it as YAML.
  sim::Command command;  ///< With the value that it has at rest.
  bool varied{};
  std::vector<sim::Value> favourites;
  /// It also draws numbers of this kind from the range, unless that is `Null`.
  sim::ValueKind ranged{};
  double lowest{};
  double highest{};
};

/// A lever pulled. Ramps, pulses and noise are all runs of these.
struct Action {
  sim::Ticks at{};
  sim::Index lever{};
  sim::Value value;
  bool pinned{};  ///< It gives a variable its first value, so shrinking keeps it.
};
using Actions = std::vector<Action>;

struct Levers {
  /// The first four are the controls, as in a timeline.
  enum : sim::Index { kHitch = InputChannel::kFirstParameter };

  std::vector<Lever> all;
  std::vector<sim::Index> varied;
  sim::Symbols symbols;
  /// The scenario's own timeline, up to the horizon.
  Actions given;
};

[[nodiscard]] Levers find_levers(const Scenario& scenario, sim::Ticks horizon);

/// Narrows or widens a lever as one entry under a scenario's `explore` says.
void apply_range(Levers& levers, const yaml::Node& entry, const Scenario& scenario);

void add_favourite(Lever& lever, const sim::Value& value);

/// A value to try next. Numbers are short, so that a scenario reads well.
[[nodiscard]] sim::Value draw_value(const Lever& lever, const sim::Value& current,
                                    sim::Random& random);

/// A rule followed by the constants and named expressions that it leads to.
[[nodiscard]] std::string with_definitions(const std::string& rule, const sim::Catalog& catalog);

/// Whether an expression has the lever's name in it as a whole word.
[[nodiscard]] bool mentions(std::string_view expression, std::string_view name);

/// Godot scripts spell constants in capitals: `State.FREE`.
[[nodiscard]] bool looks_constant(const std::string& name);

/// The nearest number with so many decimal places.
[[nodiscard]] double rounded(double value, int places);

}  // namespace gaitkeeper::runner::explore
