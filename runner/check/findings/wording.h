#pragma once

#include <string>
#include <vector>

#include "sim/model/catalog.h"
#include "sim/model/frame.h"

/// Messages read "subject: details", and the subject holds nothing that varies between runs.
namespace gaitkeeper::runner::findings {

/// "Idle → Run".
[[nodiscard]] std::string edge_name(const sim::MachineInfo& machine, sim::Index from,
                                    sim::Index to);
[[nodiscard]] std::string edge_name(const sim::MachineInfo& machine, sim::Index transition);

/// "`speed > 10`" on one line, or "no rule".
[[nodiscard]] std::string rule_text(const sim::TransitionInfo& transition);

/// " in machine 'legs'", or nothing when the graph has only one.
[[nodiscard]] std::string in_machine(const sim::Catalog& catalog, const sim::MachineInfo& machine);

/// "a, b and c"; a long list ends in "and 5 more".
[[nodiscard]] std::string listed(const std::vector<std::string>& items);

/// Things from binary files have no line, so the graph's own place stands in.
[[nodiscard]] const sim::Source& place_of(const sim::Source& source, const sim::Catalog& catalog);

struct DropText {
  std::string cause;
  std::string remedy;
};

/// Why a `NotifyDropped` event came about.
[[nodiscard]] DropText explain_drop(const sim::Event& drop, sim::Engine engine);

/// `winner` and `loser` leave one state at one priority. `when` says when both rules hold.
[[nodiscard]] sim::Finding ambiguous_exits(const sim::Catalog& catalog,
                                           const sim::MachineInfo& machine, sim::Index winner,
                                           sim::Index loser, const std::string& when);

}  // namespace gaitkeeper::runner::findings
