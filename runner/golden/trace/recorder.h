#pragma once

#include <map>
#include <vector>

#include "runner/golden/trace/frame.h"
#include "sim/model/model.h"

namespace gaitkeeper::runner::golden {

/// Turns a simulation's frames into a trace's. The catalog and symbols must outlive it.
class Recorder {
 public:
  /// Records the header's channels, less the members that the catalog lacks.
  Recorder(const sim::Catalog& catalog, const sim::Symbols& symbols, TraceHeader header);

  [[nodiscard]] const TraceHeader& header() const { return header_; }
  [[nodiscard]] bool needs_poses() const { return !bones_.empty(); }

  /// Valid until the next call.
  const TraceFrame& record(const sim::Frame& frame, const sim::Pose* pose);

 private:
  struct Member {
    Name name;
    sim::Index index{};
  };
  struct MachineNames {
    Name name;
    std::vector<Name> states;  ///< Each is empty until it is needed.
  };

  Name state_name(sim::Index machine, sim::Index state);
  Name clip_name(sim::Index clip);
  void add_event(const sim::Event& event);
  void add_values(const sim::Frame& frame, const sim::Pose* pose);
  void add_value(Channel channel, Name name, const sim::Value& value);

  const sim::Catalog* catalog_;
  const sim::Symbols* symbols_;
  TraceHeader header_;
  std::vector<MachineNames> machines_;
  std::vector<Name> clips_;
  std::vector<Name> notifies_;
  std::vector<Member> curves_;
  std::vector<Member> variables_;
  std::vector<Member> bones_;
  std::map<double, Name> texts_;
  TraceFrame frame_;
};

}  // namespace gaitkeeper::runner::golden
