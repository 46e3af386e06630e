#include "runner/golden/format/writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include "runner/golden/format/fact_lines.h"
#include "runner/golden/format/fit.h"
#include "runner/golden/format/spelling.h"

namespace gaitkeeper::runner::golden {
namespace {

// A line is written at the start of what it predicts, so frames wait in a window of this size.
constexpr std::size_t kWindowFrames = 4096;
constexpr std::size_t kWindowPoints = 250'000;

struct WrittenTrack {
  TrackKey key;
  TrackScale scale;
  Piece piece;                     ///< What a reader believes at the start of the window.
  std::vector<TrackPoint> points;  ///< Only of the frames that had it.
};

/// The instances of a clip keep their numbers from frame to frame.
struct ClipSlots {
  struct Slot {
    sim::Ticks tick{-2};  ///< When it was last used.
    double time{};
  };
  double loop{};
  std::vector<Slot> slots;

  /// The nearest in time of those that played at `before`, or else the first that is free.
  int take(const ClipSample& sample, sim::Ticks before, sim::Ticks tick) {
    const auto rank = [&](const Slot& slot) {
      const bool playing = slot.tick == before;
      return std::tuple(slot.tick == tick, !playing,
                        playing ? std::abs(offset_between(slot.time, sample.time, loop)) : 0);
    };
    auto best = std::min_element(slots.begin(), slots.end(),
                                 [&](const Slot& a, const Slot& b) { return rank(a) < rank(b); });
    if (best == slots.end() || best->tick == tick) best = slots.emplace(slots.end());
    *best = {tick, sample.time};
    return static_cast<int>(best - slots.begin());
  }

  [[nodiscard]] double distance(const ClipSample& sample, sim::Ticks before) const {
    double nearest = 1e300;
    for (const Slot& slot : slots) {
      if (slot.tick != before) continue;
      nearest = std::min(nearest, std::abs(offset_between(slot.time, sample.time, loop)));
    }
    return nearest;
  }
};

/// What a track is while frames do not have it.
Name absent_word(Quantity quantity) {
  return quantity == Quantity::Masked || quantity == Quantity::Value ? none_word() : Name();
}

/// State weights, then each clip's lines together, then values.
auto line_order(const TrackKey& key) {
  const bool of_clip = key.quantity == Quantity::Masked || key.quantity == Quantity::Time;
  return std::tuple(of_clip ? Quantity::Clip : key.quantity, key.values, key.name.text(),
                    key.state.text(), key.part, key.quantity);
}

}  // namespace

class TraceWriter::Encoder {
 public:
  Encoder(TraceHeader header, Sink sink) : header_(std::move(header)), sink_(std::move(sink)) {
    sink_(spell(header_));
  }

  void add(const TraceFrame& frame) {
    digest_ = fold_digest(digest_, frame);
    ticks_.push_back(frame.tick);
    lines_.emplace_back();
    for (const TraceEvent& event : frame.events) add_event(event);
    add_machines(frame.machines);
    for (const std::string& line : facts_.lines_for(frame.facts)) add_line(lines_.size() - 1, line);
    for (const WeightSample& sample : frame.weights) {
      add_point({Quantity::Weight, sample.machine, sample.state}, sample.weight);
    }
    add_clips(frame.clips);
    for (const ValueSample& sample : frame.values) {
      add_point(key_of(sample), sample.number, sample.word);
    }
    if (ticks_.size() >= kWindowFrames || held_ >= kWindowPoints) flush();
  }

  std::uint64_t finish() {
    flush();
    sink_(fmt::format("end {} {:016x}\n", before_window_ + 1, digest_));
    return digest_;
  }

 private:
  [[nodiscard]] sim::Ticks tick_before(std::size_t frame) const {
    return frame == 0 ? before_window_ : ticks_[frame - 1];
  }

  void add_line(std::size_t frame, const std::string& text) {
    lines_[frame] += fmt::format("  {}\n", text);
    ++held_;
  }

  void add_event(const TraceEvent& event) {
    std::vector<std::string> lines;
    const std::string blend = event.blend ? facts_.spell_blend(*event.blend, lines) : "";
    lines.push_back(spell(event) + blend);
    for (const std::string& line : lines) add_line(lines_.size() - 1, line);
  }

  void add_machines(const std::vector<MachineSample>& machines) {
    if (machines == machines_) return;
    for (const MachineSample& now : machines) {
      if (std::find(machines_.begin(), machines_.end(), now) != machines_.end()) continue;
      add_line(
          lines_.size() - 1,
          fmt::format("state {} {}{}", spell_name(now.machine.text()), spell_name(now.state.text()),
                      now.depth == 0 ? "" : fmt::format(" depth {}", now.depth)));
    }
    for (const MachineSample& was : machines_) {
      const auto same = [&](const MachineSample& now) { return now.machine == was.machine; };
      if (std::any_of(machines.begin(), machines.end(), same)) continue;
      add_line(lines_.size() - 1, "stopped " + spell_name(was.machine.text()));
    }
    machines_ = machines;
  }

  void add_clips(const std::vector<ClipSample>& clips) {
    const sim::Ticks before = tick_before(ticks_.size() - 1);
    // Instances that carry on choose their numbers before new ones do.
    arrivals_.clear();
    for (const ClipSample& sample : clips) {
      const auto [entry, fresh] =
          clips_.try_emplace({Quantity::Clip, sample.clip}, ClipSlots{sample.loop});
      if (fresh && sample.loop > 0) {
        add_line(lines_.size() - 1,
                 fmt::format("loop {} {}", spell_name(sample.clip.text()), spell(sample.loop)));
      }
      arrivals_.emplace_back(entry->second.distance(sample, before), &sample);
    }
    std::sort(arrivals_.begin(), arrivals_.end());
    for (const auto& [distance, sample] : arrivals_) {
      ClipSlots& slots = clips_[{Quantity::Clip, sample->clip}];
      const int part = slots.take(*sample, before, ticks_.back());
      add_point({Quantity::Clip, sample->clip, {}, part}, sample->weight);
      add_point({Quantity::Time, sample->clip, {}, part}, sample->time).scale.loop = slots.loop;
      if (sample->masked_weight != sample->weight) {
        add_point({Quantity::Masked, sample->clip, {}, part}, sample->masked_weight);
      }
    }
  }

  WrittenTrack& add_point(const TrackKey& key, double number, Name word = {}) {
    if (!std::isfinite(number)) {
      throw sim::InputError({},
                            fmt::format("{} is not finite in tick {}", spell(key), ticks_.back()),
                            "Look for an overflow in the graph or in its clips.");
    }
    const auto [entry, fresh] = tracks_.try_emplace(key);
    WrittenTrack& track = entry->second;
    if (fresh) {
      track = {key,
               {.rate = header_.rate,
                .precision = header_.precisions[key.tolerance()],
                .plays = key.quantity == Quantity::Time},
               {.word = absent_word(key.quantity)}};
      ordered_.push_back(&track);
    }
    track.points.push_back({ticks_.back(), number, word});
    ++held_;
    return track;
  }

  void flush() {
    std::sort(ordered_.begin(), ordered_.end(), [](const WrittenTrack* a, const WrittenTrack* b) {
      return line_order(a->key) < line_order(b->key);
    });
    for (WrittenTrack* track : ordered_) {
      if (track->scale.plays) {
        encode_stretches(*track);
      } else {
        encode_with_absences(*track);
      }
      track->points = std::vector<TrackPoint>();
    }
    std::string text;
    for (std::size_t frame = 0; frame < ticks_.size(); ++frame) {
      const sim::Ticks first = tick_before(frame) + 1;
      const sim::Ticks last = ticks_[frame];
      if (first == last && lines_[frame].empty()) continue;
      text += first == last ? fmt::format("@{}", last) : fmt::format("@{}..{}", first, last);
      text += fmt::format(" {}s\n", spell(round_to(sim::to_seconds(last + 1, header_.rate), 1e-3)));
      text += lines_[frame];
    }
    sink_(text);
    before_window_ = tick_before(ticks_.size());
    ticks_.clear();
    lines_.clear();
    held_ = 0;
  }

  /// A clip's time may be anything while the clip does not play.
  void encode_stretches(WrittenTrack& track) {
    for (std::span<const TrackPoint> rest = track.points; !rest.empty();) {
      const auto frame = static_cast<std::size_t>(
          std::lower_bound(ticks_.begin(), ticks_.end(), rest[0].tick) - ticks_.begin());
      std::size_t length = 1;
      while (length < rest.size() && rest[length].tick == ticks_[frame + length]) ++length;
      encode(track, frame, rest.first(length));
      rest = rest.subspan(length);
    }
  }

  void encode_with_absences(WrittenTrack& track) {
    const Name absent = absent_word(track.key.quantity);
    if (track.points.empty() && track.piece.word == absent && track.piece.to == 0) return;
    std::vector<TrackPoint> points;
    points.reserve(ticks_.size());
    auto next = track.points.begin();
    for (const sim::Ticks tick : ticks_) {
      const bool present = next != track.points.end() && next->tick == tick;
      points.push_back(present ? *next++ : TrackPoint{tick, 0, absent});
    }
    encode(track, 0, points);
  }

  void encode(WrittenTrack& track, std::size_t first_frame, std::span<const TrackPoint> points) {
    std::size_t done = count_predicted(track.piece, points, track.scale);
    while (done < points.size()) {
      const std::size_t frame = first_frame + done;
      track.piece = fit_piece(track.piece, tick_before(frame), points.subspan(done), track.scale);
      add_line(frame, fmt::format("{} {}", spell(track.key), spell(track.piece)));
      done += 1 + count_predicted(track.piece, points.subspan(done + 1), track.scale);
    }
  }

  TraceHeader header_;
  Sink sink_;
  std::uint64_t digest_{};
  FactWriter facts_;
  std::vector<MachineSample> machines_;
  TrackMap<ClipSlots> clips_;
  std::vector<std::pair<double, const ClipSample*>> arrivals_;
  TrackMap<WrittenTrack> tracks_;
  std::vector<WrittenTrack*> ordered_;

  sim::Ticks before_window_{-1};
  std::vector<sim::Ticks> ticks_;   ///< Of each frame in the window.
  std::vector<std::string> lines_;  ///< The same.
  std::size_t held_{};
};

TraceWriter::TraceWriter(const TraceHeader& header, Sink sink)
    : encoder_(std::make_unique<Encoder>(header, std::move(sink))) {}
TraceWriter::~TraceWriter() = default;
void TraceWriter::add(const TraceFrame& frame) { encoder_->add(frame); }
std::uint64_t TraceWriter::finish() { return encoder_->finish(); }

}  // namespace gaitkeeper::runner::golden
