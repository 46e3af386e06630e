#include "runner/check/findings/findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner {
namespace {

std::string_view subject_of(const sim::Finding& finding) {
  return std::string_view(finding.message).substr(0, finding.message.find(": "));
}

bool same_place(const sim::Source& a, const sim::Source& b) {
  return a.line == b.line && a.column == b.column && a.file == b.file;
}

bool is_requested(const sim::Finding& finding, const Scenario& scenario) {
  return std::any_of(scenario.timeline.inputs.begin(), scenario.timeline.inputs.end(),
                     [&](const Input& input) {
                       return input.kind == InputKind::Request &&
                              finding.message.starts_with(fmt::format("state '{}'", input.state));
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
           (finding.code == sim::FindingCode::UnreachableState && is_requested(finding, scenario));
  });
}

bool same_fault(const sim::Finding& a, const sim::Finding& b) {
  if (a.code != b.code || !same_place(a.source, b.source)) return false;
  // A transition can drift in only one way, though the compiler and the run word it differently.
  return a.code == sim::FindingCode::AutoDrift || subject_of(a) == subject_of(b);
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
