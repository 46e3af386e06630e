#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "runner/check/verdict/verdict.h"
#include "runner/scenario/loader.h"
#include "sim/base/finding.h"

namespace gaitkeeper::runner {

class Coverage;

struct JudgeOptions {
  bool findings{true};
  bool strict{};
  Coverage* coverage{};  ///< Each run is added to it.
};

/// Runs scenarios and checks them. It writes nothing. Threads may share one.
class Judge {
 public:
  explicit Judge(Loader& loader, JudgeOptions options = {}) : loader_(&loader), options_(options) {}

  /// Bad input is part of the verdict, not an exception.
  [[nodiscard]] Verdict judge(const ScenarioFile& file);
  /// `on_done` is called after each scenario, from any thread. Orphans are left to the caller.
  [[nodiscard]] SuiteResult judge_all(const std::vector<ScenarioFile>& files, std::int64_t jobs,
                                      const std::function<void()>& on_done = {});

  /// What the graphs so far were read from. Not while other threads judge.
  [[nodiscard]] std::set<std::string> graph_files() const;

 private:
  struct KnownModel {
    std::once_flag once;
    std::vector<sim::Finding> findings;
  };

  void play(const Scenario& scenario, Verdict& verdict);
  const std::vector<sim::Finding>& findings_of(const std::shared_ptr<const sim::Model>& model);

  Loader* loader_;
  JudgeOptions options_;
  std::mutex mutex_;
  std::map<std::shared_ptr<const sim::Model>, KnownModel> models_;
};

}  // namespace gaitkeeper::runner
