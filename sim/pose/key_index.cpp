#include "sim/pose/key_index.h"

#include <utility>

namespace gaitkeeper::sim {
namespace {

constexpr std::size_t kBucketsForEachKey = 4;
constexpr std::size_t kMostBuckets = 1U << 20U;
constexpr float kShortestIndexedSeconds = 1e-6F;

}  // namespace

KeyIndex::KeyIndex(std::vector<float> times) : times_(std::move(times)) {
  if (times_.empty()) return;
  const std::size_t buckets = std::min(times_.size() * kBucketsForEachKey, kMostBuckets);
  last_bucket_ = static_cast<float>(buckets - 1);
  buckets_a_second_ =
      last_bucket_ / std::max(times_.back() - times_.front(), kShortestIndexedSeconds);
  earlier_key_.resize(buckets + 1);
  for (Index key = 0; key < size(); ++key) earlier_key_[bucket_of(times_[key]) + 1] = key;
  for (std::size_t i = 1; i <= buckets; ++i) {
    earlier_key_[i] = std::max(earlier_key_[i], earlier_key_[i - 1]);
  }
}

}  // namespace gaitkeeper::sim
