#include "runner/check/findings/findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner {
namespace {

bool is_requested(const sim::Finding& finding, const Scenario& scenario) {
  const sim::MachineInfo& machine = scenario.catalog().machines[finding.subject[0]];
  return std::ranges::any_of(scenario.timeline.inputs, [&](const Input& input) {
    return input.kind == InputKind::Request &&
           input.state == machine.states[finding.subject[1]].name;
  });
}

}  // namespace

void remove_allowed(Findings& findings, const Settings& settings) {
  std::erase_if(findings,
                [&](const sim::Finding& finding) { return settings.allows(finding, {}); });
}

void remove_allowed(Findings& findings, const Scenario& scenario) {
  std::erase_if(findings, [&](const sim::Finding& finding) {
    return scenario.settings.allows(finding, scenario.name()) ||
           (finding.has(sim::kExcusedByRequest) && is_requested(finding, scenario));
  });
}

bool same_fault(const sim::Finding& a, const sim::Finding& b) {
  return a.code == b.code && a.subject == b.subject && a.source == b.source;
}

void merge_findings(Findings& findings, const Findings& more) {
  for (const sim::Finding& finding : more) {
    const auto known = std::find_if(findings.begin(), findings.end(), [&](const sim::Finding& old) {
      return same_fault(old, finding);
    });
    if (known == findings.end()) {
      findings.push_back(finding);
    } else if (known->time < 0) {
      known->time = finding.time;
    }
  }
}

std::string to_text(const sim::Finding& finding) {
  std::string text = sim::to_string(finding.source);
  text += text.empty() ? "warning: " : ": warning: ";
  if (finding.time >= 0) text += fmt::format("at {:.2f} s: ", finding.time);
  text += fmt::format("{} [{}]\n", finding.message, name_of(finding.code));
  if (!finding.remedy.empty()) text += "  " + finding.remedy + "\n";
  return text;
}

}  // namespace gaitkeeper::runner
