#pragma once

// The kernels' files are compiled for different processors, so nothing that they include may
// define a function that the linker could share between them.
#include "sim/pose/kernel/block.h"

namespace gaitkeeper::sim {

// What a block of a layer holds besides the rest pose's values.
inline constexpr unsigned char kTranslates = 1;
inline constexpr unsigned char kScales = 2;

/// One pose to blend: `fraction` of the way between two frames that share a hemisphere.
struct Layer {
  const Block* from;
  const Block* to;
  const unsigned char* motion;  ///< For each block, `kTranslates` and `kScales`.
  const Row* mask;              ///< For each block; null is all ones.
  float fraction;
  float weight;
};

struct MixJob {
  const Layer* layers;
  int layer_count;
  /// No layer has a mask, and the weights are positive and sum to 1.
  bool convex;
  const Block* rest;
  Block* out;
  unsigned char* out_motion;  ///< What `out` holds before the job, and then after it.
  int bone_count;
};

struct AddJob {
  const Block* base;
  const Block* additive;
  const Row* mask;
  float amount;
  const Block* rest;
  Block* out;
  int bone_count;
};

/// The mixer's inner loops for one instruction set. Every set gives the same bits.
struct Kernel {
  const char* name;
  void (*mix)(const MixJob& job);
  void (*add)(const AddJob& job);
};

extern const Kernel baseline_kernel;
#ifdef GAITKEEPER_X86_KERNELS
extern const Kernel avx2_kernel;
extern const Kernel avx512_kernel;
#endif

}  // namespace gaitkeeper::sim
