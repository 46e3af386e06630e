#include "runner/report/html/run_data.h"

#include <algorithm>
#include <set>

#include "runner/golden/format/reader.h"
#include "runner/golden/trace/recorder.h"
#include "runner/report/html/causes.h"
#include "runner/report/html/figure.h"
#include "runner/report/html/track.h"

namespace gaitkeeper::runner::html {
namespace {

constexpr sim::Ticks kMostTicksShown = 20'000;
constexpr sim::Ticks kFewestTicksShown = 120;

/// The part of a run that is shown.
struct Excerpt {
  sim::Ticks first{};
  sim::Ticks end{};
  bool detailed{};  ///< With every variable, curve and exit, not only what the golden records.
};

double time_of_first_trouble(const Verdict& verdict) {
  for (const golden::Change& change : verdict.difference.changes) {
    if (change.time >= 0) return change.time;
  }
  for (const ExpectationFailure& failure : verdict.failures) {
    if (failure.time >= 0 && failure.variant.empty()) return failure.time;
  }
  for (const sim::Finding& finding : verdict.findings) {
    if (finding.time >= 0) return finding.time;
  }
  return 0;
}

/// Where a reader will ask why a transition did *not* happen.
std::set<sim::Ticks> troubled_ticks(const Verdict& verdict) {
  std::set<sim::Ticks> ticks;
  for (const golden::Change& change : verdict.difference.changes) ticks.insert(change.tick);
  for (const ExpectationFailure& failure : verdict.failures) {
    if (failure.variant.empty()) ticks.insert(failure.tick);
  }
  return ticks;
}

/// A quarter of it leads up to `focus`.
Excerpt excerpt_around(sim::Ticks focus, sim::Ticks length, sim::Ticks total, bool detailed) {
  length = std::min(length, total);
  const sim::Ticks first = std::clamp<sim::Ticks>(focus - length / 4, 0, total - length);
  return {first, first + length, detailed};
}

golden::TraceHeader shown_header(const Scenario& scenario, bool detailed, bool compared) {
  const sim::Catalog& catalog = scenario.catalog();
  RecordSettings record = scenario.settings.record;
  for (const Channel drawn :
       {Channel::Weights, Channel::Clips, Channel::Dropped, Channel::Arguments, Channel::Blends})
    record[drawn].on = true;
  record[Channel::Movement].on |= catalog.has_movement;
  record[Channel::Motion].on &= compared;
  record[Channel::Properties].on |= detailed;
  if (detailed) record[Channel::Variables] = record[Channel::Curves] = {true};
  return golden::make_header(scenario.rate, record, scenario.settings.tolerance);
}

/// Returns the ticks that need a reason. A run that stops is drawn as far as it got.
std::vector<sim::Ticks> write_actual(JsonWriter& json, const Scenario& scenario,
                                     const Excerpt& excerpt, bool compared) {
  golden::Recorder recorder(*scenario.model, scenario.symbols,
                            shown_header(scenario, excerpt.detailed, compared));
  Track track(recorder.header());
  InputLog inputs(scenario);
  std::vector<sim::Ticks> decisive;
  try {
    Playback playback(scenario, recorder.needs_poses());
    while (!playback.done() && playback.next_tick() < excerpt.end) {
      const sim::Ticks tick = playback.next_tick();
      const sim::Frame& frame = playback.advance();
      inputs.add(playback, frame.tick >= excerpt.first);
      if (frame.tick < excerpt.first) continue;
      track.add(recorder.record(frame, playback.pose()));
      if (std::any_of(frame.events.begin(), frame.events.end(), ReasonLog::needs_reason)) {
        decisive.push_back(tick);
      }
    }
  } catch (const sim::InputError&) {
    json.key("stopped").boolean(true);
  }
  track.finish(json.key("actual"));
  inputs.write(json);
  return decisive;
}

/// A second playing, since explaining every tick would cost far more than playing twice.
void write_reasons_and_figure(JsonWriter& json, const Scenario& scenario, const Verdict& verdict,
                              const Excerpt& excerpt, const std::vector<sim::Ticks>& decisive,
                              std::size_t figure_bytes) {
  const std::set<sim::Ticks> troubled = troubled_ticks(verdict);
  ReasonLog reasons(scenario, excerpt.detailed);
  Figure figure(scenario.catalog(), scenario.rate, excerpt.end - excerpt.first, figure_bytes);
  try {
    Playback playback(scenario, figure.wanted());
    while (!playback.done() && playback.next_tick() < excerpt.end) {
      sim::Explanation explanation;
      const sim::Ticks tick = playback.next_tick();
      const bool trouble = tick >= excerpt.first && troubled.contains(tick);
      const bool asks = trouble || std::binary_search(decisive.begin(), decisive.end(), tick);
      const sim::Frame& frame = playback.advance(asks ? &explanation : nullptr);
      reasons.add(frame, explanation, trouble);
      if (frame.tick >= excerpt.first && playback.pose() != nullptr) {
        figure.add(frame.tick, *playback.pose());
      }
    }
  } catch (const sim::InputError&) {
    // The verdict has the error, and the first playing has noted the stop.
  }
  reasons.write(json);
  figure.write(json.key("figure"));
}

void write_golden(JsonWriter& json, const Scenario& scenario, const Excerpt& excerpt) {
  golden::TraceReader reader(scenario.file.golden);
  Track track(reader.header());
  const double ratio = reader.header().rate / scenario.rate;
  const auto first = static_cast<sim::Ticks>(static_cast<double>(excerpt.first) * ratio);
  // A golden that is longer than its run is shown past the run's end.
  const sim::Ticks reach =
      excerpt.end < scenario.ticks ? excerpt.end : 2 * excerpt.end - excerpt.first;
  const sim::Ticks end = std::min(static_cast<sim::Ticks>(static_cast<double>(reach) * ratio),
                                  first + kMostTicksShown);
  for (const golden::TraceFrame* frame = reader.next(); frame != nullptr && frame->tick < end;
       frame = reader.next()) {
    if (frame->tick >= first) {
      track.add(*frame);
    } else {
      track.add_facts(frame->facts);
    }
  }
  track.finish(json.key("golden"));
}

void write_tolerances(JsonWriter& json, const ToleranceSettings& tolerance) {
  json.key("tolerances").begin_array();
  const auto write = [&](std::string_view channel, std::string_view name, double amount) {
    json.begin_array().text(channel).text(name).number(amount).end_array();
  };
  for (const ChannelInfo& info : channels()) {
    if (info.tolerance.key.empty()) continue;
    const std::string_view channel = info.channel == Channel::Clips ? "time" : info.name;
    write(channel, "", tolerance[info.channel].general);
    for (const auto& [named, amount] : tolerance[info.channel].members)
      write(channel, named.name, amount);
  }
  json.end_array();
}

std::string excerpt_data(const Scenario& scenario, const Verdict& verdict, const Excerpt& excerpt,
                         std::size_t max_bytes) {
  std::string data;
  JsonWriter json(data);
  json.begin_object().key("ticks").number(static_cast<double>(scenario.ticks));
  json.key("detailed").boolean(excerpt.detailed);
  const bool compared = verdict.golden == GoldenStatus::Differs;
  const std::vector<sim::Ticks> decisive = write_actual(json, scenario, excerpt, compared);
  if (compared) write_golden(json, scenario, excerpt);
  write_tolerances(json, scenario.settings.tolerance);
  write_reasons_and_figure(json, scenario, verdict, excerpt, decisive, max_bytes / 3);
  json.end_object();
  return data;
}

}  // namespace

std::string run_data(const Scenario& scenario, const Verdict& verdict, std::size_t max_bytes) {
  const sim::Ticks focus = sim::tick_at(time_of_first_trouble(verdict), scenario.rate);
  Excerpt excerpt = excerpt_around(focus, kMostTicksShown, scenario.ticks, true);
  while (true) {
    std::string data = excerpt_data(scenario, verdict, excerpt, max_bytes);
    const sim::Ticks length = excerpt.end - excerpt.first;
    if (data.size() <= max_bytes || (!excerpt.detailed && length <= kFewestTicksShown)) return data;
    const double fits = 0.7 * static_cast<double>(max_bytes) / static_cast<double>(data.size());
    const auto shorter = static_cast<sim::Ticks>(static_cast<double>(length) * fits);
    excerpt =
        excerpt_around(focus, excerpt.detailed ? length : std::max(shorter, kFewestTicksShown),
                       scenario.ticks, false);
  }
}

}  // namespace gaitkeeper::runner::html
