#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/index.h"
#include "sim/clip/clip.h"

/// The clips of a compiled tree. Enumerators that Godot saves are in its order.
namespace gaitkeeper::sim::godot {

enum class Loop : std::uint8_t { None, Linear, PingPong };

/// Godot weighs every track by itself. Tracks that the same filters name always weigh the same, so
/// we weigh each such group once. This one holds the tracks that no filter names.
inline constexpr Index kPlainGroup = 0;

/// A method, audio or animation track.
struct KeyTrack {
  KeyKind kind{};
  Index target{kNone};  ///< The same for tracks with the same path and kind.
  Index group{kPlainGroup};
  std::vector<double> times;    ///< In order.
  std::vector<Index> notifies;  ///< In the catalog's clip; `kNone` for a key without a sound.
  std::vector<bool> stops;      ///< Which keys of an animation track are `[stop]`.
};

/// A Variant's type, as far as blending and showing it depend on that.
enum class Form : std::uint8_t {
  Null,
  Bool,
  Integer,
  Float,
  Integers,  ///< A `Vector2i` or the like.
  Floats,
  String,
  StringName,
  Array,  ///< Of numbers, and not packed.
  Other,  ///< Shown as text: an array, a resource, a node path.
};

/// For a character, or an element of an array of integers.
[[nodiscard]] inline double nearest_whole(double number) {
  return std::round(std::abs(number) < 1e6 ? static_cast<float>(number) : number);
}

/// What is left of a number in a value of that form.
[[nodiscard]] inline double as_form(double number, Form form) {
  if (form == Form::Bool) return static_cast<float>(number) >= 0.5F ? 1 : 0;
  return form == Form::Integer || form == Form::Integers ? std::round(number) : number;
}

struct KeyValue {
  Form form{};
  float transition{1};  ///< The easing from this key to the next.
  double symbol{};      ///< Its text, if it is shown as text.
  /// Its components, an array's numbers or a string's characters. A Bézier key's value is followed
  /// by its two handles.
  std::vector<double> numbers;
};

/// How values of one type are interpolated and blended.
enum class Blending : std::uint8_t {
  Numbers,
  Quaternion,
  Array,
  String,
  Replace,  ///< Not at all: the clip that is processed last wins.
  Unknown,  ///< In a way that is not simulated: the heaviest clip's last key stands for it.
};

enum class KeyInterpolation : std::uint8_t {
  Nearest,
  Linear,
  Cubic,
  LinearAngle,
  CubicAngle,
  Bezier
};

/// A value, Bézier or blend shape track.
struct ValueTrack {
  Index property{kNone};
  KeyInterpolation interpolation{KeyInterpolation::Linear};
  bool discrete{};  ///< Its update mode. In a tree, Capture is the same as Continuous.
  bool loop_wrap{true};
  std::vector<double> times;  ///< In order.
  std::vector<KeyValue> values;
};

/// Quirk: an Array of integers is rounded after each clip, and a packed one after the last.
enum class ElementRounding : std::uint8_t { None, AtEnd, EachClip };

struct AnimatedProperty {
  Blending blending{};
  bool is_angle{};
  bool is_blend_shape{};
  Index group{kPlainGroup};
  KeyValue initial;     ///< What blending starts from: RESET's first key, or else a zero.
  Index width{1};       ///< The numbers in a value, or in one element of an array.
  std::string element;  ///< The type of an array's elements.
  ElementRounding rounding{};

  /// One step of a blend or an interpolation. Its precision decides how a tie between integers
  /// falls.
  [[nodiscard]] double plus(double sum, double term) const {
    return initial.form == Form::Integers ? static_cast<float>(sum) + static_cast<float>(term)
                                          : sum + term;
  }
};

enum class CallbackModeDiscrete : std::uint8_t { Dominant, Recessive, ForceContinuous };

struct ClipTiming {
  double length{};
  Loop loop{};
  std::vector<KeyTrack> key_tracks;
  std::vector<ValueTrack> value_tracks;  ///< Only those with keys.
  std::vector<Index> properties;         ///< Those that it has a track for, once each.
  std::vector<bool> moves_bone;
};

}  // namespace gaitkeeper::sim::godot
