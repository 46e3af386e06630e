#include "runner/check/bench/measure.h"

#include <fmt/core.h>

#include <algorithm>

#include "runner/scenario/playback.h"
#include "runner/system/stopwatch.h"

namespace gaitkeeper::runner::bench {
namespace {

/// Long enough to dwarf a clock read, and far shorter than a scheduler's time slice.
constexpr std::int32_t kLongestStretch = 128;
constexpr std::size_t kMostStretches = 10'000'000;

constexpr std::size_t kFewestPasses = 3;
constexpr std::size_t kMostPasses = 501;
constexpr double kSecondsToSpend = 0.5;

float nanoseconds(double seconds) { return static_cast<float>(seconds * 1e9); }

double median(std::vector<float>& samples) {
  const auto middle = samples.begin() + static_cast<std::ptrdiff_t>((samples.size() - 1) / 2);
  std::nth_element(samples.begin(), middle, samples.end());
  return *middle;
}

/// A mean, because the clock may be coarser than one read of it is long.
double cost_of_reading_the_clock() {
  constexpr int kReads = 100;
  std::vector<float> batches(21);
  for (float& batch : batches) {
    Stopwatch clock;
    for (int i = 0; i < kReads; ++i) batch += nanoseconds(clock.lap()) / kReads;
  }
  return median(batches);
}

std::vector<float> timed_pass(const Scenario& scenario, bool poses,
                              const std::vector<Stretch>& stretches) {
  std::vector<float> samples(stretches.size());
  Playback playback(scenario, poses);
  Stopwatch clock;
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    for (std::int32_t tick = 0; tick < stretches[i].ticks; ++tick) playback.advance();
    samples[i] = nanoseconds(clock.lap());
  }
  return samples;
}

void raise_peak(Peak& peak, int value, double time) {
  if (value > peak.value) peak = {value, time};
}

std::optional<double> slope_by_depth(const Measurement& measurement) {
  if (measurement.rows.size() < 2) return std::nullopt;
  double mean_depth = 0;
  for (const DepthRow& row : measurement.rows) {
    mean_depth += static_cast<double>(row.ticks * row.depth) / measurement.ticks;
  }
  double covariance = 0;
  double variance = 0;
  for (const DepthRow& row : measurement.rows) {
    const double offset = row.depth - mean_depth;
    covariance += row.ticks * offset * (row.ns_per_tick - measurement.ns_per_tick);
    variance += row.ticks * offset * offset;
  }
  return covariance / variance;
}

}  // namespace

bool has_bone_tracks(const sim::Catalog& catalog) {
  return std::any_of(catalog.clips.begin(), catalog.clips.end(),
                     [](const sim::Clip& clip) { return !clip.tracks.empty(); });
}

Workload survey(const Scenario& scenario, bool poses) {
  Workload workload;
  std::vector<Stretch>& stretches = workload.stretches;
  for (Playback playback(scenario, poses); !playback.done();) {
    const sim::Frame& frame = playback.advance();
    const int depth = frame.depth();
    const int clips = sim::count(frame.clips);
    raise_peak(workload.depth, depth, frame.time);
    raise_peak(workload.active_clips, clips, frame.time);

    while (sim::count(workload.rows) <= depth) workload.rows.push_back({sim::count(workload.rows)});
    DepthRow& row = workload.rows[depth];
    ++row.ticks;
    row.active_clips += clips;
    row.max_active_clips = std::max(row.max_active_clips, clips);

    if (stretches.empty() || stretches.back().depth != depth ||
        stretches.back().ticks == kLongestStretch) {
      stretches.push_back({depth, 0});
    }
    ++stretches.back().ticks;
    if (stretches.size() > kMostStretches) {
      throw sim::InputError(
          scenario.source,
          fmt::format("the depth changes too often to time: the limit is {}", kMostStretches),
          "Shorten the scenario.");
    }
  }
  std::erase_if(workload.rows, [](const DepthRow& row) { return row.ticks == 0; });
  for (DepthRow& row : workload.rows) row.active_clips /= row.ticks;
  return workload;
}

Measurement summarise(const Workload& workload, std::span<const std::vector<float>> passes,
                      double clock_ns) {
  std::vector<double> ns_at_depth(workload.depth.value + 1);
  std::vector<float> samples(passes.size());
  for (std::size_t i = 0; i < workload.stretches.size(); ++i) {
    for (std::size_t pass = 0; pass < passes.size(); ++pass) samples[pass] = passes[pass][i];
    ns_at_depth[workload.stretches[i].depth] += std::max(median(samples) - clock_ns, 0.0);
  }
  Measurement measurement{.rows = workload.rows,
                          .depth = workload.depth,
                          .active_clips = workload.active_clips,
                          .passes = sim::count(passes)};
  double total_ns = 0;
  for (DepthRow& row : measurement.rows) {
    row.ns_per_tick = ns_at_depth[row.depth] / row.ticks;
    total_ns += ns_at_depth[row.depth];
    measurement.ticks += row.ticks;
  }
  if (measurement.ticks > 0) measurement.ns_per_tick = total_ns / measurement.ticks;
  measurement.ns_per_level = slope_by_depth(measurement);
  return measurement;
}

Measurement measure(const Scenario& scenario, bool poses) {
  const Workload workload = survey(scenario, poses);  // Also bakes the clips and warms the caches.
  std::vector<std::vector<float>> passes;
  const Stopwatch spent;
  while (passes.size() < kFewestPasses ||
         (passes.size() < kMostPasses && spent.seconds() < kSecondsToSpend)) {
    passes.push_back(timed_pass(scenario, poses, workload.stretches));
  }
  Measurement measurement = summarise(workload, passes, cost_of_reading_the_clock());
  measurement.poses = poses;
  return measurement;
}

}  // namespace gaitkeeper::runner::bench
