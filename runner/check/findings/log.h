#pragma once

#include <cstdint>
#include <vector>

#include "runner/check/findings/findings.h"
#include "sim/base/index.h"

namespace gaitkeeper::runner::findings {

/// The findings of one run. A fault that recurs is counted, and put into words only once.
class Log {
 public:
  /// A code, and the indices of whatever is at fault.
  struct Key {
    sim::FindingCode code{};
    sim::Index a{};
    sim::Index b{};
    sim::Index c{};

    bool operator==(const Key&) const = default;
  };

  /// `describe` returns the finding, and is called only for a new key.
  template <typename Describe>
  void note(const Key& key, double time, const Describe& describe) {
    if (Entry* known = find(key)) {
      ++known->times;
    } else {
      entries_.push_back({key, describe()});
      entries_.back().finding.time = time;
    }
  }

  /// For a fault with a size: keeps the largest case alone.
  template <typename Describe>
  void note_worst(const Key& key, double time, double size, const Describe& describe) {
    Entry* entry = find(key);
    if (entry != nullptr && size <= entry->size) return;
    if (entry == nullptr) entry = &entries_.emplace_back(Entry{key, {}});
    entry->size = size;
    entry->finding = describe();
    entry->finding.time = time;
  }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  /// In order of time.
  [[nodiscard]] Findings findings() const;

 private:
  struct Entry {
    Key key;
    sim::Finding finding;
    std::int64_t times{1};
    double size{};
  };

  Entry* find(const Key& key);

  std::vector<Entry> entries_;
};

}  // namespace gaitkeeper::runner::findings
