#pragma once

// The one source of every kernel. Each lane goes through the same operations in the same order
// whatever the vector's width, and all of them are exactly rounded, so the bits cannot differ.
// Everything here has internal linkage: see kernel.h. Define GAITKEEPER_KERNEL_WIDTH first.
#include "sim/pose/kernel/kernel.h"

#define GAITKEEPER_INLINE inline __attribute__((always_inline))

namespace gaitkeeper::sim {
namespace {

inline constexpr int kWidth = GAITKEEPER_KERNEL_WIDTH;

using Floats = float __attribute__((vector_size(kWidth * sizeof(float)), may_alias));
using Bits = unsigned __attribute__((vector_size(sizeof(Floats))));

struct Triples {
  Floats x, y, z;
};

struct Rotations {
  Floats x, y, z, w;
};

/// The bones that one vector holds.
struct Place {
  int block;
  int lane;
};

/// Calls `work` with the place of each vector that holds a bone.
template <typename Work>
GAITKEEPER_INLINE void for_each_vector(int bone_count, const Work& work) {
  for (int block = 0; bone_count > 0; ++block, bone_count -= kLanes) {
#pragma GCC unroll 4
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      if (lane < bone_count) work(Place{block, lane});
    }
  }
}

GAITKEEPER_INLINE Floats splat(float value) { return value - Floats{}; }

GAITKEEPER_INLINE Floats load(const Row& row, Place at) {
  return *reinterpret_cast<const Floats*>(row.lane + at.lane);
}

GAITKEEPER_INLINE Floats load(const Block* pose, int row, Place at) {
  return load(pose[at.block].row[row], at);
}

GAITKEEPER_INLINE void store(Block* pose, int row, Place at, Floats value) {
  *reinterpret_cast<Floats*>(pose[at.block].row[row].lane + at.lane) = value;
}

GAITKEEPER_INLINE Rotations load_rotations(const Block* pose, Place at) {
  return {load(pose, kRotationRow, at), load(pose, kRotationRow + 1, at),
          load(pose, kRotationRow + 2, at), load(pose, kRotationRow + 3, at)};
}

GAITKEEPER_INLINE void store_rotations(Block* pose, Place at, const Rotations& value) {
  store(pose, kRotationRow, at, value.x);
  store(pose, kRotationRow + 1, at, value.y);
  store(pose, kRotationRow + 2, at, value.z);
  store(pose, kRotationRow + 3, at, value.w);
}

GAITKEEPER_INLINE Rotations scaled(const Rotations& value, Floats factor) {
  return {value.x * factor, value.y * factor, value.z * factor, value.w * factor};
}

/// `value`, negated where `sign` is negative.
GAITKEEPER_INLINE Floats signed_by(Floats value, Floats sign) {
  return __builtin_bit_cast(
      Floats, __builtin_bit_cast(Bits, value) ^ (__builtin_bit_cast(Bits, sign) & 0x80000000U));
}

GAITKEEPER_INLINE Floats dot(const Rotations& a, const Rotations& b) {
  return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

GAITKEEPER_INLINE Rotations product(const Rotations& a, const Rotations& b) {
  return {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
          (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
          (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
          (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

GAITKEEPER_INLINE void accumulate(Rotations& sum, const Rotations& term, Floats weight) {
  sum.x += term.x * weight;
  sum.y += term.y * weight;
  sum.z += term.z * weight;
  sum.w += term.w * weight;
}

GAITKEEPER_INLINE Rotations normalised(const Rotations& sum) {
  const Floats square = dot(sum, sum);
  Floats length{};
  for (int lane = 0; lane < kWidth; ++lane) length[lane] = __builtin_sqrtf(square[lane]);
  return scaled(sum, 1.0F / length);
}

/// Where the terms have cancelled out there is no direction, and the bone rests.
GAITKEEPER_INLINE Rotations normalised_or(const Rotations& sum, const Rotations& rest) {
  const auto usable = dot(sum, sum) > 1e-12F;
  return normalised({usable ? sum.x : rest.x, usable ? sum.y : rest.y, usable ? sum.z : rest.z,
                     usable ? sum.w : rest.w});
}

GAITKEEPER_INLINE Floats sample(const Layer& layer, int row, Place at) {
  const Floats from = load(layer.from, row, at);
  return from + (load(layer.to, row, at) - from) * layer.fraction;
}

GAITKEEPER_INLINE Floats masked(float weight, const Row* mask, Place at) {
  return mask == nullptr ? splat(weight) : load(mask[at.block], at) * weight;
}

/// Sums differences from the rest pose, so a layer that has none here is not even read.
GAITKEEPER_INLINE void mix_triples(const MixJob& job, int row, unsigned char motion, Place at) {
  const Triples rest{load(job.rest, row, at), load(job.rest, row + 1, at),
                     load(job.rest, row + 2, at)};
  Triples sum = rest;
  for (int i = 0; i < job.layer_count; ++i) {
    const Layer& layer = job.layers[i];
    if ((layer.motion[at.block] & motion) == 0) continue;
    const Floats weight = masked(layer.weight, layer.mask, at);
    sum.x += (sample(layer, row, at) - rest.x) * weight;
    sum.y += (sample(layer, row + 1, at) - rest.y) * weight;
    sum.z += (sample(layer, row + 2, at) - rest.z) * weight;
  }
  store(job.out, row, at, sum.x);
  store(job.out, row + 1, at, sum.y);
  store(job.out, row + 2, at, sum.z);
}

/// Most bones only turn. Their other rows are written once, and then left at rest.
GAITKEEPER_INLINE void mix_translations_and_scales(const MixJob& job) {
  for (int block = 0; block * kLanes < job.bone_count; ++block) {
    unsigned char motion = 0;
    for (int i = 0; i < job.layer_count; ++i) motion |= job.layers[i].motion[block];
    const unsigned stale = motion | job.out_motion[block];
    if (stale == 0) continue;
    job.out_motion[block] = motion;
    for (int lane = 0; lane < kLanes && block * kLanes + lane < job.bone_count; lane += kWidth) {
      if ((stale & kTranslates) != 0) mix_triples(job, kTranslationRow, kTranslates, {block, lane});
      if ((stale & kScales) != 0) mix_triples(job, kScaleRow, kScales, {block, lane});
    }
  }
}

GAITKEEPER_INLINE Rotations sample_rotations(const Layer& layer, Place at) {
  return {sample(layer, kRotationRow, at), sample(layer, kRotationRow + 1, at),
          sample(layer, kRotationRow + 2, at), sample(layer, kRotationRow + 3, at)};
}

/// The weight over the length. Baked frames are close together, so one Newton step from 1 finds it.
GAITKEEPER_INLINE Floats over_length(Floats weight, const Rotations& nearly_unit) {
  return weight * 1.5F - dot(nearly_unit, nearly_unit) * (weight * 0.5F);
}

/// Each term joins the hemisphere of the sum so far, which therefore only grows. The sum is kept in
/// `out`, and takes a whole layer at a time, so that no vector waits for the one before it.
template <bool kFirst, bool kLast>
GAITKEEPER_INLINE void add_convex_layer(const Layer layer, Block* out, int bone_count) {
  const Floats weight = splat(layer.weight);
  for_each_vector(
      bone_count, [&](Place at) __attribute__((always_inline)) {
        const Rotations term = sample_rotations(layer, at);
        Rotations sum = term;
        if constexpr (!kFirst) {
          sum = load_rotations(out, at);
          accumulate(sum, term, signed_by(over_length(weight, term), dot(sum, term)));
        } else if constexpr (!kLast) {
          sum = scaled(term, over_length(weight, term));
        }
        store_rotations(out, at, kLast ? normalised(sum) : sum);
      });
}

GAITKEEPER_INLINE void mix_convex_rotations(const MixJob& job) {
  const int last = job.layer_count - 1;
  if (last == 0) return add_convex_layer<true, true>(job.layers[0], job.out, job.bone_count);
  add_convex_layer<true, false>(job.layers[0], job.out, job.bone_count);
  for (int i = 1; i < last; ++i) {
    add_convex_layer<false, false>(job.layers[i], job.out, job.bone_count);
  }
  add_convex_layer<false, true>(job.layers[last], job.out, job.bone_count);
}

/// Negative weights could turn the sum round, so a second sum, without signs, marks the hemisphere.
GAITKEEPER_INLINE void accumulate_signed(Rotations& sum, Rotations& hemisphere,
                                         const Rotations& term, Floats weight) {
  const Floats agreement = dot(hemisphere, term);
  const Floats size = signed_by(weight, weight);
  accumulate(sum, term, signed_by(weight, agreement));
  accumulate(hemisphere, term, signed_by(size, agreement));
}

GAITKEEPER_INLINE void mix_any_rotations(const MixJob& job, Place at) {
  Rotations sum{};
  Rotations hemisphere{};
  Floats remainder = splat(1);
  for (int i = 0; i < job.layer_count; ++i) {
    const Layer& layer = job.layers[i];
    const Rotations term = sample_rotations(layer, at);
    const Floats weight = masked(layer.weight, layer.mask, at);
    accumulate_signed(sum, hemisphere, term, over_length(weight, term));
    remainder -= weight;
  }
  const Rotations rest = load_rotations(job.rest, at);
  accumulate_signed(sum, hemisphere, rest, remainder);
  store_rotations(job.out, at, normalised_or(sum, rest));
}

inline void mix_loop(const MixJob& given) {
  const MixJob job = given;  // Stores cannot alias a copy.
  if (job.convex) {
    mix_convex_rotations(job);
  } else {
    for (int bone = 0; bone < job.bone_count; bone += kWidth) {
      mix_any_rotations(job, {bone / kLanes, bone % kLanes});
    }
  }
  mix_translations_and_scales(job);
}

GAITKEEPER_INLINE void add_triples(const AddJob& job, int first_row, Floats amount, Place at) {
  for (int row = first_row; row < first_row + 3; ++row) {
    const Floats difference = load(job.additive, row, at) - load(job.rest, row, at);
    store(job.out, row, at, load(job.base, row, at) + difference * amount);
  }
}

inline void add_loop(const AddJob& job) {
  for (int bone = 0; bone < job.bone_count; bone += kWidth) {
    const Place at{bone / kLanes, bone % kLanes};
    const Floats amount = masked(job.amount, job.mask, at);
    add_triples(job, kTranslationRow, amount, at);
    add_triples(job, kScaleRow, amount, at);

    const Rotations rest = load_rotations(job.rest, at);
    const Rotations turn =
        product({-rest.x, -rest.y, -rest.z, rest.w}, load_rotations(job.additive, at));
    Rotations part{Floats{}, Floats{}, Floats{}, 1.0F - amount};
    accumulate(part, turn, turn.w < 0.0F ? -amount : amount);
    store_rotations(job.out, at, normalised_or(product(load_rotations(job.base, at), part), rest));
  }
}

}  // namespace
}  // namespace gaitkeeper::sim

#undef GAITKEEPER_INLINE
