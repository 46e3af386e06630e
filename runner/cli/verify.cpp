#include "runner/check/verify/verify.h"

#include <fmt/core.h>

#include <set>

#include "runner/cli/command.h"
#include "runner/report/terminal/console.h"
#include "runner/system/text.h"
#include "sim/base/index.h"

namespace gaitkeeper::runner::cli {
namespace {

class VerifyCommand final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return {{"PATH", &paths_, "Scenarios or folders; by default the whole suite"},
            {.name = "--godot",
             .target = &godot_,
             .help = "The editor binary of Godot 4.3 or later",
             .value_name = "BINARY",
             .required = true}};
  }

  ExitStatus run() override {
    const verify::Verification result = verify::verify_in_godot(find_scenarios(paths_), godot_);
    if (result.trials.empty()) {
      throw sim::InputError({}, "none of these scenarios plays a Godot scene",
                            "Name one whose graph is a .tscn, or a graph file that wraps one.");
    }
    for (const verify::Trial& trial : result.trials) report(trial);
    std::string tally =
        fmt::format("{} in Godot {}: {} the same", counted(sim::count(result.trials), "scenario"),
                    result.godot_version, sim::count(result.trials) - differ_ - failed_);
    if (differ_ > 0) tally += fmt::format(", {} different", differ_);
    if (failed_ > 0) tally += fmt::format(", {} not played", failed_);
    if (result.native > 0) tally += fmt::format("; {} with a native graph left out", result.native);
    print_out(tally + "\n");
    if (failed_ > 0) return ExitStatus::BadInput;
    return differ_ > 0 ? ExitStatus::Failure : ExitStatus::Success;
  }

 private:
  void report(const verify::Trial& trial) {
    const std::string name = printable(trial.file.name);
    if (trial.error) {
      ++failed_;
      if (errors_.insert(trial.error->what()).second) {
        print_error(indented(printable(trial.error->what(), "\n"), ""));
      }
      return;
    }
    if (!trial.difference.empty()) {
      ++differ_;
      print_out(fmt::format("{} differs in Godot (\"was\" is the simulator):\n{}\n",
                            Palette::of_terminal()(Ink::Bold, name),
                            golden::to_text(trial.difference, "  ")));
    }
    if (trial.unmeasured_from) {
      print_out(fmt::format(
          "{}: from tick {} clip weights and times are not compared. Its filters name every track, "
          "so measuring the clips would change the run.\n",
          name, *trial.unmeasured_from));
    }
  }

  std::vector<std::string> paths_;
  std::string godot_;
  std::set<std::string> errors_;
  int differ_{};
  int failed_{};
};

const Registration<VerifyCommand> kVerify(
    92, "verify", "Play scenarios in a real Godot and compare it with the simulator",
    {"verify --godot godot", "verify scenarios/player --godot ~/bin/godot4"});

}  // namespace
}  // namespace gaitkeeper::runner::cli
