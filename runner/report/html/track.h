#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "runner/golden/trace/frame.h"
#include "runner/report/html/series.h"

namespace gaitkeeper::runner::html {

/// One side of a comparison, the golden or the run, turned from frames into series for drawing.
class Track {
 public:
  explicit Track(golden::TraceHeader header) : header_(std::move(header)) {}

  void add(const golden::TraceFrame& frame);
  /// For a frame before those that are shown: a trace holds each fact only once.
  void add_facts(const golden::Facts& facts);
  /// `null` if it has no frame. No frame may be added afterwards.
  void finish(JsonWriter& json);

 private:
  /// Keeps things in the order in which they first appear.
  template <typename Key, typename Item>
  struct Ordered {
    std::map<Key, std::size_t> places;
    std::vector<std::pair<Key, Item>> items;

    Item& operator[](const Key& key) {
      const auto [place, added] = places.try_emplace(key, items.size());
      if (added) items.emplace_back(key, Item());
      return items[place->second].second;
    }
  };
  struct Machine {
    Steps states;
    Line depth;
    Ordered<std::string_view, Line> weights;
  };
  struct Clip {
    Line weight;
    Line masked_weight;
    Line time;
    bool filtered{};
  };
  struct ClipFacts {
    std::string length;             ///< "1.2 s, loops".
    std::set<std::string> filters;  ///< Each track that one of its filters lets through.
  };

  void add_machines(const golden::TraceFrame& frame);
  void add_clips(const golden::TraceFrame& frame);
  void add_values(const golden::TraceFrame& frame);
  void add_hitch(sim::Ticks last);
  /// For a line that is 0 in the frames that do not mention it.
  void add_sparse(Line& line, sim::Ticks tick, double value) const;
  void write_sparse(JsonWriter& json, Line& line) const;
  void write_facts(JsonWriter& json) const;
  void write_events(JsonWriter& json) const;

  golden::TraceHeader header_;
  sim::Ticks first_{-1};
  sim::Ticks last_{-1};
  /// Names are views of `golden::Name`s, which live as long as the process.
  Ordered<std::string_view, Machine> machines_;
  Ordered<std::string_view, Clip> clips_;
  Ordered<std::tuple<Channel, std::uint64_t, char>, ValueSeries> values_;
  std::map<std::string_view, ClipFacts> facts_;
  std::vector<std::pair<sim::Ticks, golden::TraceEvent>> events_;
  std::vector<std::pair<sim::Ticks, sim::Ticks>> hitches_;  ///< Ticks that have no frame.
};

}  // namespace gaitkeeper::runner::html
