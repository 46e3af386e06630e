#include "runner/golden/trace/frame.h"

#include <bit>

namespace gaitkeeper::runner::golden {
namespace {

/// Adding 0 makes the two zeros one.
std::uint64_t bits_of(double number) { return std::bit_cast<std::uint64_t>(number + 0.0); }

template <typename... More>
std::uint64_t hash_of(std::uint64_t hash, More... more) {
  ((hash = mix_hash(hash, static_cast<std::uint64_t>(more))), ...);
  return hash;
}

}  // namespace

std::uint64_t fold_digest(std::uint64_t digest, const TraceFrame& frame) {
  // A sum, because the order of samples has no meaning.
  std::uint64_t samples = 0;
  for (const MachineSample& sample : frame.machines) {
    samples += hash_of(1, sample.machine.hash(), sample.state.hash(), sample.depth);
  }
  for (const WeightSample& sample : frame.weights) {
    samples += hash_of(2, sample.machine.hash(), bits_of(sample.weight), sample.state.hash());
  }
  for (const ClipSample& sample : frame.clips) {
    samples += hash_of(3, bits_of(sample.time), bits_of(sample.weight),
                       bits_of(sample.masked_weight), sample.clip.hash());
  }
  for (const ValueSample& sample : frame.values) {
    samples += hash_of(4, sample.channel, sample.axis, bits_of(sample.number), sample.name.hash(),
                       sample.word.hash());
  }
  for (const TraceEvent& event : frame.events) {
    digest = hash_of(digest, event.type, event.reason, event.owner.hash(), event.from.hash(),
                     event.name.hash());
  }
  return hash_of(digest, samples, frame.tick);
}

}  // namespace gaitkeeper::runner::golden
