#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runner/check/verdict/verdict.h"
#include "runner/report/terminal/console.h"
#include "sim/base/finding.h"

/// The parts of a run's report. Each text ends in a newline, or is empty.
namespace gaitkeeper::runner {

/// What is wrong with one scenario, in one line without a newline; empty if it passed.
[[nodiscard]] std::string headline_of(const Verdict& verdict);
/// The same in full.
[[nodiscard]] std::string to_text(const Verdict& verdict);

/// One error or finding, and the scenarios that met it.
template <typename Fault>
struct Shared {
  const Fault* fault{};
  std::vector<std::string> scenarios;
};
[[nodiscard]] std::vector<Shared<sim::InputError>> shared_errors(const SuiteResult& result);
[[nodiscard]] std::vector<Shared<sim::Finding>> shared_findings(const SuiteResult& result);

[[nodiscard]] std::vector<std::string> names_of(const SuiteResult& result, const Group& group);
[[nodiscard]] std::vector<std::string> names_without_golden(const SuiteResult& result);
/// "2 scenarios: `foot_l` is now dropped".
[[nodiscard]] std::string title_of(const SuiteResult& result, const Group& group);
/// "40 scenarios: 3 passed, 37 differ; 1 warning", without a newline.
[[nodiscard]] std::string tally_of(const SuiteResult& result);

/// A title and wrapped lines of names, of which at most `most` are shown.
[[nodiscard]] std::string names_text(const std::string& title,
                                     const std::vector<std::string>& names, std::size_t most = 50);

[[nodiscard]] std::string errors_text(const SuiteResult& result);
[[nodiscard]] std::string failures_text(const SuiteResult& result, const Palette& palette);
/// In brief it shows one member's difference, and in full every member's.
[[nodiscard]] std::string group_text(const SuiteResult& result, const Group& group, bool full,
                                     const Palette& palette);
[[nodiscard]] std::string findings_text(const SuiteResult& result, std::size_t most);

/// Prints errors, failed expectations, groups, missing goldens, warnings and what to do next.
void print_report(const SuiteResult& result, bool full);
void print_tally(const SuiteResult& result);

}  // namespace gaitkeeper::runner
