#include "gaitkeeper/gaitkeeper.h"

#include "runner/check/findings/findings.h"
#include "runner/check/verdict/judge.h"
#include "runner/report/terminal/verdict_text.h"

namespace gaitkeeper {
namespace {

void disregard_golden(runner::Verdict& verdict) {
  if (verdict.golden == runner::GoldenStatus::Damaged) verdict.error.reset();
  verdict.golden = runner::GoldenStatus::Unchecked;
}

}  // namespace

Result run_scenario(const std::filesystem::path& scenario, const Options& options) {
  runner::Loader loader;
  runner::Verdict verdict =
      runner::Judge(loader, {.strict = options.strict}).judge(runner::locate_scenario(scenario));
  if (!options.compare_golden) disregard_golden(verdict);

  Result result;
  result.passed = verdict.outcome() == runner::Outcome::Passed;
  result.bad_input = verdict.outcome() == runner::Outcome::Error;
  result.report = to_text(verdict);
  for (const sim::Finding& finding : verdict.findings) {
    result.findings.emplace_back(name_of(finding.code));
    // A strict verdict's text has them already.
    if (!options.strict) result.report += runner::to_text(finding);
  }
  return result;
}

std::vector<std::filesystem::path> list_scenarios(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  for (const runner::ScenarioFile& file : runner::find_scenarios({folder.string()})) {
    paths.push_back(file.path);
  }
  return paths;
}

}  // namespace gaitkeeper
