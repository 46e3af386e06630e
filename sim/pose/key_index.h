#pragma once

#include <algorithm>
#include <vector>

#include "sim/pose/track.h"

namespace gaitkeeper::sim {

/// Key times with a table that finds those around any time at once, and keeps no cursor.
class KeyIndex {
 public:
  KeyIndex() = default;
  /// `times` is in order.
  explicit KeyIndex(std::vector<float> times);

  [[nodiscard]] Index size() const { return count(times_); }

  /// The same as `find_keys`. There must be a key.
  [[nodiscard]] KeySpan find(double time) const {
    const auto rounded = static_cast<float>(time);
    if (!(rounded >= times_.front())) return {};
    const Index bucket = bucket_of(rounded);
    Index from = earlier_key_[bucket];
    const Index last = earlier_key_[bucket + 1];
    // A bucket seldom holds two keys, so the usual way through has no branch to mispredict.
    if (last - from > 1) return find_keys(times_, time);
    from = times_[last] <= rounded ? last : from;
    return span_after(times_, from, time);
  }

 private:
  [[nodiscard]] Index bucket_of(float time) const {
    return static_cast<Index>(std::min(last_bucket_, (time - times_.front()) * buckets_a_second_));
  }

  std::vector<float> times_;
  std::vector<Index> earlier_key_;  ///< The last key before each bucket, or the first of all.
  float buckets_a_second_{};
  float last_bucket_{};
};

}  // namespace gaitkeeper::sim
