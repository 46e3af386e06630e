#include "runner/report/trace/trace.h"

#include <numeric>
#include <utility>

#include "runner/report/trace/exporter.h"
#include "runner/scenario/playback.h"

namespace gaitkeeper::runner {
namespace {

constexpr std::size_t kPieceBytes = 1U << 16U;

BoneList bones_to_print(const Scenario& scenario, const TraceOptions& options) {
  BoneList bones;
  if (options.format != TraceFormat::Jsonl && options.format != TraceFormat::Csv) return bones;
  if (options.all_bones) {
    bones.resize(scenario.catalog().skeleton.bones.size());
    std::iota(bones.begin(), bones.end(), 0);
  } else {
    for (const Named& bone : scenario.settings.record[Channel::Bones].members)
      bones.push_back(bone.index);
  }
  return bones;
}

std::unique_ptr<Exporter> exporter_for(TraceFormat format, const Scenario& scenario,
                                       BoneList bones) {
  switch (format) {
    case TraceFormat::Jsonl:
      return jsonl_exporter(scenario, std::move(bones));
    case TraceFormat::Csv:
      return csv_exporter(scenario, std::move(bones));
    case TraceFormat::Perfetto:
      return perfetto_exporter(scenario);
    case TraceFormat::Digest:
      return digest_exporter(scenario);
    default:
      return text_exporter(scenario);
  }
}

}  // namespace

void write_trace(const Scenario& scenario, const TraceOptions& options,
                 const std::function<void(std::string_view)>& sink) {
  BoneList bones = bones_to_print(scenario, options);
  Playback playback(scenario, !bones.empty() || options.format == TraceFormat::Digest);
  const auto exporter = exporter_for(options.format, scenario, std::move(bones));

  std::string out;
  sim::Explanation explanation;
  exporter->begin(out);
  while (!playback.done()) {
    explanation.machines.clear();
    try {
      playback.advance(options.format == TraceFormat::Text ? &explanation : nullptr);
    } catch (const sim::InputError&) {
      exporter->end(out, false);
      sink(out);
      throw;
    }
    exporter->add(out, {playback.frame(), playback.pose(), explanation});
    if (out.size() >= kPieceBytes) {
      sink(out);
      out.clear();
    }
  }
  exporter->end(out, true);
  sink(out);
}

}  // namespace gaitkeeper::runner
