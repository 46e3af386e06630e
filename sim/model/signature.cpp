#include "sim/model/signature.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "sim/clip/curve.h"
#include "sim/model/model.h"
#include "sim/pose/rotation.h"
#include "sim/pose/track.h"

namespace gaitkeeper::sim {
namespace {

constexpr int kWindows = 64;
constexpr double kSketchUnit = 1e-4;

/// Sums features over a clip, each with a sign that changes from one window of time to the next.
class Sketcher {
 public:
  void add(int window, std::span<const double> features) {
    for (std::size_t feature = 0; feature < features.size(); ++feature) {
      // Centimetres and frame numbers would otherwise drown what is measured in radians.
      const double x = std::isfinite(features[feature]) ? features[feature] : 0;
      const double value = std::abs(x) <= 1 ? x : std::copysign(2 * std::sqrt(std::abs(x)) - 1, x);
      const std::uint64_t signs = scrambled(window * PropertyValue::kMostParts + feature);
      for (std::size_t i = 0; i < sums_.size(); ++i) {
        sums_[i] += ((signs >> (60 + i)) & 1U) != 0 ? value : -value;
      }
    }
  }

  [[nodiscard]] Sketch finish(int samples_per_window) const {
    Sketch sketch{};
    for (std::size_t i = 0; i < sums_.size(); ++i) {
      const double units = sums_[i] / samples_per_window / std::sqrt(kWindows) / kSketchUnit;
      sketch[i] = static_cast<std::int64_t>(std::clamp(std::round(units), -1e15, 1e15));
    }
    return sketch;
  }

 private:
  static std::uint64_t scrambled(std::uint64_t bits) {
    for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31U)) * 0x9e3779b97f4a7c15U + 1;
    return bits;
  }

  std::array<double, std::tuple_size_v<Sketch>> sums_{};
};

/// The moments at which a clip is sampled: at least 60 a second, up to a minute.
struct Sampling {
  explicit Sampling(double seconds)
      : length(seconds),
        per_window(static_cast<int>(std::clamp(std::ceil(seconds * 60 / kWindows), 2.0, 64.0))) {}

  template <typename Visit>
  void for_each(const Visit& visit) const {
    // Not halfway, where a stepped key could lie and fall either side by a rounding error.
    constexpr double kOffset = 0.4871;
    const int samples = kWindows * per_window;
    for (int i = 0; i < samples; ++i) visit(i / per_window, length * (i + kOffset) / samples);
  }

  template <typename Features>
  [[nodiscard]] Sketch sketch(const Features& features_at) const {
    Sketcher sketcher;
    for_each([&](int window, double time) { sketcher.add(window, features_at(time)); });
    return sketcher.finish(per_window);
  }

  double length;
  int per_window;
};

/// Two texts are all but never near each other in both of these.
std::array<double, 2> features_of_text(double symbol) {
  return {std::fmod(symbol, 1021.0) / 1021, std::fmod(symbol, 1019.0) / 1019};
}

/// A rotation is where it takes two axes, which is the same for a quaternion and its negative.
std::array<double, 13> features_of(const Transform& transform, double parent) {
  const Rotation rotation = Rotation::from(transform.rotation).normalised();
  const Vec3 x = rotation * Vec3(1, 0, 0);
  const Vec3 y = rotation * Vec3(0, 1, 0);
  const Vec3 at = to_vector(transform.translation);
  const Vec3 scale = to_vector(transform.scale) - 1.0;
  return {x.x - 1, x.y,  x.z,     y.x,     y.y - 1, y.z,   at.x,
          at.y,    at.z, scale.x, scale.y, scale.z, parent};
}

/// `bone` is `kNone` for a plain node. A bone moves with its parent, so that counts too.
Sketch sketch_transform(const Sampling& sampling, const std::vector<Bone>& bones, Index bone,
                        const std::vector<const BoneTrack*>& tracks) {
  const Index parent = bone == kNone ? kNone : bones[bone].parent;
  const double of_parent = parent == kNone ? 0 : features_of_text(symbol_of(bones[parent].name))[0];
  return sampling.sketch([&](double time) {
    Transform transform = bone == kNone ? Transform{} : bones[bone].rest;
    for (const BoneTrack* track : tracks) sample_track(*track, time, Side::After, transform);
    return features_of(transform, of_parent);
  });
}

void sign_transforms(const Model& model, const Clip& clip, const Sampling& sampling,
                     MotionSignature& signature) {
  const std::vector<Bone>& bones = model.catalog().skeleton.bones;
  std::map<Index, std::vector<const BoneTrack*>> by_bone;
  std::map<std::string, std::vector<const BoneTrack*>> by_node;
  for (const BoneTrack& track : clip.tracks) by_bone[track.bone].push_back(&track);
  for (const auto& [path, track] : clip.node_tracks) {
    (track.bone == kNone ? by_node[path] : by_bone[track.bone]).push_back(&track);
  }
  const MotionSignature& rest = model.signature(kNone);
  for (const auto& [bone, tracks] : by_bone) {
    const Sketch sketch = sketch_transform(sampling, bones, bone, tracks);
    if (sketch == rest[bone].sketch) continue;
    signature.push_back({TrackKind::Bone, bones[bone].name, sketch});
  }
  for (const auto& [path, tracks] : by_node) {
    signature.push_back({TrackKind::Node, path, sketch_transform(sampling, bones, kNone, tracks)});
  }
}

void sign_curves(const Catalog& catalog, const Clip& clip, const Sampling& sampling,
                 MotionSignature& signature) {
  for (const ClipCurve& curve : clip.curves) {
    const auto value = [&](double time) { return std::array{sample(curve.keys, time)}; };
    signature.push_back({TrackKind::Curve, catalog.curves[curve.name], sampling.sketch(value)});
  }
  std::map<Index, std::vector<double>> markers;
  for (const Marker& marker : clip.markers) markers[marker.name].push_back(marker.at);
  for (const auto& [name, times] : markers) {
    const auto to_nearest = [&times = times](double time) {
      double nearest = 1e9;
      for (const double at : times) nearest = std::min(nearest, std::abs(time - at));
      return std::array{nearest};
    };
    signature.push_back({TrackKind::Marker, catalog.markers[name], sampling.sketch(to_nearest)});
  }
}

void sign_properties(const Model& model, Index clip, const Sampling& sampling,
                     MotionSignature& signature) {
  const std::vector<std::string>& paths = model.catalog().properties;
  if (paths.empty()) return;
  std::vector<PropertyValue> values(paths.size());
  std::map<Index, Sketcher> sketchers;
  sampling.for_each([&](int window, double time) {
    model.sample_properties(clip, time, values);
    for (Index i = 0; i < count(values); ++i) {
      const PropertyValue& value = values[i];
      if (value.kind == PropertyValue::Kind::Unset) continue;
      const std::array of_text = features_of_text(value.parts[0]);
      sketchers[i].add(window, value.kind == PropertyValue::Kind::Text ? of_text : value.numbers());
    }
  });
  for (const auto& [i, sketcher] : sketchers) {
    signature.push_back({TrackKind::Property, paths[i], sketcher.finish(sampling.per_window)});
  }
}

}  // namespace

double distance_between(const Sketch& a, const Sketch& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double apart = static_cast<double>(a[i]) - static_cast<double>(b[i]);
    sum += apart * apart;
  }
  return std::sqrt(sum / static_cast<double>(a.size())) * kSketchUnit;
}

MotionSignature sign_clip(const Model& model, Index clip, double length) {
  const Catalog& catalog = model.catalog();
  const Sampling sampling(length);
  MotionSignature signature;
  if (clip == kNone) {
    const std::vector<Bone>& bones = catalog.skeleton.bones;
    for (Index bone = 0; bone < count(bones); ++bone) {
      signature.push_back(
          {TrackKind::Bone, bones[bone].name, sketch_transform(sampling, bones, bone, {})});
    }
  } else {
    sign_transforms(model, catalog.clips[clip], sampling, signature);
    sign_curves(catalog, catalog.clips[clip], sampling, signature);
  }
  sign_properties(model, clip, sampling, signature);
  return signature;
}

}  // namespace gaitkeeper::sim
