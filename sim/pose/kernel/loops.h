#pragma once

// The one source of every kernel. Each lane goes through the same operations in the same order
// whatever the vector's width, and all of them are exactly rounded, so the bits cannot differ.
// Everything here has internal linkage: see kernel.h.
#include "sim/pose/kernel/kernel.h"

#define GAITKEEPER_INLINE inline __attribute__((always_inline))

namespace gaitkeeper::sim {
namespace {

#if defined(__AVX512F__)
inline constexpr int kWidth = 16;
#elif defined(__AVX2__)
inline constexpr int kWidth = 8;
#else
inline constexpr int kWidth = 4;
#endif

using Floats = float __attribute__((vector_size(kWidth * sizeof(float)), may_alias));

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

/// Where the terms have cancelled out there is no direction, and the bone rests.
GAITKEEPER_INLINE void store_normalised(Block* out, Place at, const Rotations& sum,
                                        const Block* rest_pose) {
  const Floats square = dot(sum, sum);
  Floats length{};
  for (int lane = 0; lane < kWidth; ++lane) length[lane] = __builtin_sqrtf(square[lane]);
  const auto usable = square > 1e-12F;
  const Floats scale = 1.0F / length;
  const Rotations rest = load_rotations(rest_pose, at);
  store(out, kRotationRow, at, usable ? sum.x * scale : rest.x);
  store(out, kRotationRow + 1, at, usable ? sum.y * scale : rest.y);
  store(out, kRotationRow + 2, at, usable ? sum.z * scale : rest.z);
  store(out, kRotationRow + 3, at, usable ? sum.w * scale : rest.w);
}

GAITKEEPER_INLINE Floats sample(const Layer& layer, int row, Place at) {
  const Floats from = load(layer.from, row, at);
  return from + (load(layer.to, row, at) - from) * layer.fraction;
}

GAITKEEPER_INLINE Floats masked(float weight, const Row* mask, Place at) {
  return mask == nullptr ? splat(weight) : load(mask[at.block], at) * weight;
}

/// Sums differences from the rest pose, so a layer that has none here is not even read.
template <bool kConvex>
GAITKEEPER_INLINE void mix_triples(const MixJob& job, int row, unsigned char motion, Place at) {
  const Triples rest{load(job.rest, row, at), load(job.rest, row + 1, at),
                     load(job.rest, row + 2, at)};
  Triples sum = rest;
  for (int i = 0; i < job.layer_count; ++i) {
    const Layer& layer = job.layers[i];
    if ((layer.motion[at.block] & motion) == 0) continue;
    const Floats weight = masked(layer.weight, kConvex ? nullptr : layer.mask, at);
    sum.x += (sample(layer, row, at) - rest.x) * weight;
    sum.y += (sample(layer, row + 1, at) - rest.y) * weight;
    sum.z += (sample(layer, row + 2, at) - rest.z) * weight;
  }
  store(job.out, row, at, sum.x);
  store(job.out, row + 1, at, sum.y);
  store(job.out, row + 2, at, sum.z);
}

GAITKEEPER_INLINE Rotations sample_rotations(const Layer& layer, Place at) {
  return {sample(layer, kRotationRow, at), sample(layer, kRotationRow + 1, at),
          sample(layer, kRotationRow + 2, at), sample(layer, kRotationRow + 3, at)};
}

/// Baked frames are close together, so one Newton step from 1 finds the inverse length.
GAITKEEPER_INLINE Floats inverse_length(const Rotations& nearly_unit) {
  return 1.5F - dot(nearly_unit, nearly_unit) * 0.5F;
}

/// Each term joins the hemisphere of the sum so far.
GAITKEEPER_INLINE Rotations convex_rotations(const MixJob& job, Place at) {
  if (job.layer_count == 1) return sample_rotations(job.layers[0], at);
  Rotations sum = sample_rotations(job.layers[0], at);
  const Floats first = inverse_length(sum) * job.layers[0].weight;
  sum = {sum.x * first, sum.y * first, sum.z * first, sum.w * first};
  for (int i = 1; i < job.layer_count; ++i) {
    const Rotations term = sample_rotations(job.layers[i], at);
    const Floats weight = inverse_length(term) * job.layers[i].weight;
    accumulate(sum, term, dot(sum, term) < 0.0F ? -weight : weight);
  }
  return sum;
}

/// Negative weights could turn the sum round, so a second sum, without signs, marks the hemisphere.
GAITKEEPER_INLINE void accumulate_signed(Rotations& sum, Rotations& hemisphere,
                                         const Rotations& term, Floats weight) {
  const auto opposed = dot(hemisphere, term) < 0.0F;
  const Floats size = weight < 0.0F ? -weight : weight;
  accumulate(sum, term, opposed ? -weight : weight);
  accumulate(hemisphere, term, opposed ? -size : size);
}

GAITKEEPER_INLINE Rotations general_rotations(const MixJob& job, Place at) {
  Rotations sum{};
  Rotations hemisphere{};
  Floats remainder = splat(1);
  for (int i = 0; i < job.layer_count; ++i) {
    const Layer& layer = job.layers[i];
    const Rotations term = sample_rotations(layer, at);
    const Floats weight = masked(layer.weight, layer.mask, at);
    accumulate_signed(sum, hemisphere, term, inverse_length(term) * weight);
    remainder -= weight;
  }
  accumulate_signed(sum, hemisphere, load_rotations(job.rest, at), remainder);
  return sum;
}

template <bool kConvex>
GAITKEEPER_INLINE void mix_all(const MixJob job) {  // By value: stores cannot alias a copy.
  for (int bone = 0; bone < job.bone_count; bone += kWidth) {
    const Place at{bone / kLanes, bone % kLanes};
    const Rotations sum = kConvex ? convex_rotations(job, at) : general_rotations(job, at);
    store_normalised(job.out, at, sum, job.rest);
    mix_triples<kConvex>(job, kTranslationRow, kTranslates, at);
    mix_triples<kConvex>(job, kScaleRow, kScales, at);
  }
}

inline void mix_loop(const MixJob& job) {
  if (job.convex) {
    mix_all<true>(job);
  } else {
    mix_all<false>(job);
  }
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
    store_normalised(job.out, at, product(load_rotations(job.base, at), part), job.rest);
  }
}

}  // namespace
}  // namespace gaitkeeper::sim

#undef GAITKEEPER_INLINE
