#pragma once

namespace gaitkeeper::sim {

/// The widest vector that any kernel uses, in floats.
inline constexpr int kLanes = 16;

// Rows of a block.
inline constexpr int kTranslationRow = 0;
inline constexpr int kRotationRow = 3;
inline constexpr int kScaleRow = 7;
inline constexpr int kRows = 10;

/// One number for each of sixteen bones: a cache line.
struct alignas(64) Row {
  float lane[kLanes];
};

/// The transforms of sixteen bones, a component to a row. Unused lanes hold the identity.
struct Block {
  Row row[kRows];
};

}  // namespace gaitkeeper::sim
