#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gaitkeeper::runner::godot {

/// `Real` is single precision, except in files from a double-precision build of Godot.
enum class Scalar : std::uint8_t { Real, Float32, Float64, Int32, Int64 };

/// A type that is a row of numbers, or a packed array of such rows.
struct NumericType {
  const char* name;
  std::uint32_t binary_tag;
  Scalar scalar;
  std::size_t components;
  bool packed;
};

inline constexpr std::array<NumericType, 24> kNumericTypes{{
    {"PackedFloat32Array", 33, Scalar::Float32, 1, true},
    {"Vector2", 10, Scalar::Real, 2, false},
    {"Vector3", 12, Scalar::Real, 3, false},
    {"Vector4", 50, Scalar::Real, 4, false},
    {"Quaternion", 14, Scalar::Real, 4, false},
    {"Rect2", 11, Scalar::Real, 4, false},
    {"Plane", 13, Scalar::Real, 4, false},
    {"AABB", 15, Scalar::Real, 6, false},
    {"Basis", 16, Scalar::Real, 9, false},
    {"Transform2D", 18, Scalar::Real, 6, false},
    {"Transform3D", 17, Scalar::Real, 12, false},
    {"Projection", 52, Scalar::Real, 16, false},
    {"Color", 20, Scalar::Float32, 4, false},
    {"Vector2i", 45, Scalar::Int32, 2, false},
    {"Vector3i", 47, Scalar::Int32, 3, false},
    {"Vector4i", 51, Scalar::Int32, 4, false},
    {"Rect2i", 46, Scalar::Int32, 4, false},
    {"PackedInt32Array", 32, Scalar::Int32, 1, true},
    {"PackedInt64Array", 48, Scalar::Int64, 1, true},
    {"PackedFloat64Array", 49, Scalar::Float64, 1, true},
    {"PackedVector2Array", 37, Scalar::Real, 2, true},
    {"PackedVector3Array", 35, Scalar::Real, 3, true},
    {"PackedVector4Array", 53, Scalar::Real, 4, true},
    {"PackedColorArray", 36, Scalar::Float32, 4, true},
}};

/// Whether the type of that name is made of integers.
[[nodiscard]] constexpr bool is_whole(std::string_view name) {
  for (const NumericType& type : kNumericTypes) {
    if (name == type.name) return type.scalar == Scalar::Int32 || type.scalar == Scalar::Int64;
  }
  return false;
}

/// Bytes are held as text of this type.
inline constexpr const char* kBytesType = "PackedByteArray";

}  // namespace gaitkeeper::runner::godot
