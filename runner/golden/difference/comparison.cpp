#include "runner/golden/difference/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "runner/golden/difference/collector.h"
#include "runner/golden/story/story.h"
#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {
namespace {

TraceHeader exact_header(double rate) {
  TraceHeader header{.rate = rate};
  for (ChannelEntry& entry : header.channels) entry.status = ChannelEntry::Status::Recorded;
  return header;
}

void add_header_change(std::vector<Change>& changes, const std::string& text) {
  changes.push_back({.summary = text, .text = text});
}

/// What both sides record. What only one records is a change.
TraceHeader shared_channels(const TraceHeader& expected, const TraceHeader& actual,
                            std::vector<Change>& changes) {
  static const TraceHeader kDefaults = make_header(0, {}, {});
  TraceHeader shared;
  for (std::size_t i = 0; i < kChannelNames.size(); ++i) {
    const auto channel = static_cast<Channel>(i);
    const std::vector<std::string>& was = expected.entry(channel).members;
    const std::vector<std::string>& now = actual.entry(channel).members;
    if (expected.has(channel) && actual.has(channel)) {
      shared.entry(channel).status = ChannelEntry::Status::Recorded;
      std::set_intersection(was.begin(), was.end(), now.begin(), now.end(),
                            std::back_inserter(shared.entry(channel).members));
    }
    // A golden mentions every default that its writer knew, so this one came later.
    if (kDefaults.has(channel) && expected.entry(channel) == ChannelEntry{}) continue;
    const auto tell = [&](const TraceHeader& with, const TraceHeader& without, const char* verb) {
      const auto& others = without.entry(channel).members;
      std::vector<std::string> extra;
      for (const std::string& name : with.entry(channel).members) {
        if (!std::binary_search(others.begin(), others.end(), name)) extra.push_back(ticked(name));
      }
      if (extra.empty() && (!with.has(channel) || without.has(channel))) return;
      add_header_change(changes, fmt::format("`record` {} {}{}{}", verb, name_of(channel),
                                             extra.empty() ? "" : " ", listed(extra)));
    };
    tell(actual, expected, "now includes");
    tell(expected, actual, "no longer includes");
  }
  return shared;
}

void keep_only(const TraceHeader& header, TraceFrame& frame) {
  if (!header.has(Channel::Weights)) frame.weights.clear();
  if (!header.has(Channel::Clips)) frame.clips.clear();
  std::erase_if(frame.events, [&](const TraceEvent& event) { return !header.has(event.type); });
  std::erase_if(frame.values, [&](const ValueSample& sample) {
    const auto& members = header.entry(sample.channel).members;
    return !header.has(sample.channel) ||
           (sample.channel >= Channel::Curves &&
            !std::binary_search(members.begin(), members.end(), sample.name.text()));
  });
}

}  // namespace

class Comparison::Progress {
 public:
  Progress(const TraceHeader& expected, const TraceHeader& actual,
           const ToleranceSettings& tolerance)
      : collector_(actual.rate, Margins(expected, actual, tolerance)),
        comparable_(expected.rate == actual.rate) {
    if (!comparable_) {
      add_header_change(header_changes_, fmt::format("the rate is {} ticks a second, was {}",
                                                     actual.rate, expected.rate));
    }
    if (expected.channels != actual.channels) {
      shared_ = shared_channels(expected, actual, header_changes_);
    }
  }

  void add(const TraceFrame& expected, const TraceFrame& actual) {
    if (comparable_) collector_.add(filtered(expected, 0), filtered(actual, 1));
  }

  void add_unpaired(Side side, const TraceFrame& frame) {
    if (comparable_) collector_.add_unpaired(side, filtered(frame, 0));
  }

  Difference finish(const TraceEnd& expected, const TraceEnd& actual) {
    const Evidence& evidence = collector_.evidence();
    Difference difference = evidence.differs() ? tell_story(evidence) : Difference{};
    std::vector<Change>& changes = difference.changes;
    changes.insert(changes.begin(), header_changes_.begin(), header_changes_.end());
    if (comparable_ && expected.ticks != actual.ticks) {
      const sim::Ticks tick = std::min(expected.ticks, actual.ticks);
      changes.push_back(
          {actual.ticks > expected.ticks ? "the run is longer" : "the run is shorter",
           fmt::format("the run lasts {}, was {}", time_text(actual.ticks - 1, evidence.rate),
                       time_text(expected.ticks - 1, evidence.rate)),
           tick, sim::to_seconds(tick + 1, evidence.rate)});
    }
    const std::optional<Measure> too_fine = collector_.margins().too_fine();
    if (changes.empty() && too_fine && expected.digest != actual.digest) {
      add_header_change(changes,
                        fmt::format("numbers have changed slightly, and the `{}` tolerance "
                                    "is now finer than the golden can check",
                                    name_of(*too_fine)));
    }
    difference.fingerprint = mix_hash(mix_hash(0, expected.digest), actual.digest);
    return difference;
  }

 private:
  const TraceFrame& filtered(const TraceFrame& frame, std::size_t slot) {
    if (!shared_) return frame;
    copies_[slot] = frame;
    keep_only(*shared_, copies_[slot]);
    return copies_[slot];
  }

  EvidenceCollector collector_;
  bool comparable_;
  std::vector<Change> header_changes_;
  std::optional<TraceHeader> shared_;  ///< Only if the sides record different things.
  std::array<TraceFrame, 2> copies_;
};

Comparison::Comparison(double rate, const ToleranceSettings& tolerance)
    : Comparison(exact_header(rate), exact_header(rate), tolerance) {}

Comparison::Comparison(const TraceHeader& expected, const TraceHeader& actual,
                       const ToleranceSettings& tolerance)
    : progress_(std::make_unique<Progress>(expected, actual, tolerance)) {}

Comparison::~Comparison() = default;

void Comparison::add(const TraceFrame& expected, const TraceFrame& actual) {
  progress_->add(expected, actual);
}

void Comparison::add_unpaired(Side side, const TraceFrame& frame) {
  progress_->add_unpaired(side, frame);
}

Difference Comparison::finish() { return finish({}, {}); }

Difference Comparison::finish(const TraceEnd& expected, const TraceEnd& actual) {
  return progress_->finish(expected, actual);
}

GoldenComparison::GoldenComparison(TraceReader& golden, const TraceHeader& actual,
                                   const ToleranceSettings& tolerance)
    : golden_(&golden), comparison_(golden.header(), actual, tolerance), expected_(golden.next()) {}

void GoldenComparison::add(const TraceFrame& actual) {
  for (; expected_ != nullptr && expected_->tick < actual.tick; expected_ = golden_->next()) {
    comparison_.add_unpaired(Side::Expected, *expected_);
  }
  if (expected_ == nullptr) return;
  if (expected_->tick > actual.tick) {
    comparison_.add_unpaired(Side::Actual, actual);
    return;
  }
  comparison_.add(*expected_, actual);
  expected_ = golden_->next();
}

Difference GoldenComparison::finish(const TraceEnd& actual) {
  return comparison_.finish(golden_->finish(), actual);
}

Difference compare_goldens(TraceReader& old_golden, TraceReader& new_golden,
                           const ToleranceSettings& tolerance) {
  GoldenComparison comparison(old_golden, new_golden.header(), tolerance);
  while (const TraceFrame* frame = new_golden.next()) comparison.add(*frame);
  return comparison.finish(new_golden.finish());
}

}  // namespace gaitkeeper::runner::golden
