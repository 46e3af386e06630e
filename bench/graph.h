#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>

#include "bench/skeleton.h"
#include "runner/load/model.h"

namespace gaitkeeper::bench {

/// `write(0)`, `write(1)` and so on, with commas between them.
template <typename Write>
std::string listed(int count, const Write& write) {
  std::string text;
  for (int i = 0; i < count; ++i) text += (i > 0 ? ", " : "") + write(i);
  return text;
}

/// Writes a catalog's skeleton and clips as `clips.gltf`, so that graphs load as a user's do.
class GltfWriter {
 public:
  void write(const sim::Catalog& catalog, const std::filesystem::path& folder) {
    const std::string nodes = listed(kJoints, [&](int i) { return node(catalog.skeleton, i); });
    const std::string animations =
        listed(sim::count(catalog.clips), [&](int i) { return animation(catalog.clips[i]); });
    std::ofstream(folder / "clips.bin", std::ios::binary) << bytes_;
    std::ofstream(folder / "clips.gltf") << fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "nodes": [{0}], "animations": [{1}], "accessors": [{2}],
            "buffers": [{{"uri": "clips.bin", "byteLength": {3}}}],
            "bufferViews": [{{"buffer": 0, "byteLength": {3}}}]}})",
        nodes, animations, accessors_, bytes_.size());
  }

 private:
  static std::string node(const sim::Skeleton& skeleton, sim::Index joint) {
    std::string children;
    for (sim::Index i = 0; i < kJoints; ++i) {
      if (skeleton.bones[i].parent != joint) continue;
      children += (children.empty() ? "" : ", ") + std::to_string(i);
    }
    return fmt::format(R"({{"name": "{}", "children": [{}]}})", skeleton.bones[joint].name,
                       children);
  }

  int accessor(const std::vector<float>& numbers, int width) {
    accessors_ += fmt::format(
        R"({}{{"bufferView": 0, "byteOffset": {}, "componentType": 5126, "count": {}, "type": "{}"}})",
        accessor_count_ > 0 ? ", " : "", bytes_.size(), numbers.size() / width,
        width == 1 ? "SCALAR" : "VEC" + std::to_string(width));
    bytes_.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float));
    return accessor_count_++;
  }

  std::string animation(const sim::Clip& clip) {
    constexpr std::array kPaths{"translation", "rotation", "scale"};
    const int times = accessor(clip.tracks[0].times, 1);
    const std::string samplers = listed(sim::count(clip.tracks), [&](int i) {
      const sim::BoneTrack& track = clip.tracks[i];
      return fmt::format(R"({{"input": {}, "output": {}}})", times,
                         accessor(track.values, track.channel == sim::Channel::Rotation ? 4 : 3));
    });
    const std::string channels = listed(sim::count(clip.tracks), [&](int i) {
      return fmt::format(R"({{"sampler": {}, "target": {{"node": {}, "path": "{}"}}}})", i,
                         clip.tracks[i].bone, kPaths[static_cast<int>(clip.tracks[i].channel)]);
    });
    return fmt::format(R"({{"samplers": [{}], "channels": [{}]}})", samplers, channels);
  }

  std::string bytes_;
  std::string accessors_;
  int accessor_count_{};
};

/// A graph with the parameter `step` and the looping clips `clip0`, `clip1` and so on.
inline std::shared_ptr<const sim::Model> load_graph(int clip_count, const std::string& root) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("gaitkeeper-bench-{}", getpid());
  if (!std::filesystem::create_directory(folder)) {
    throw std::runtime_error(folder.string() + " is in the way");
  }
  sim::Catalog catalog;
  catalog.clips.resize(clip_count);
  animate(catalog, Keyed::Typical);
  GltfWriter().write(catalog, folder);
  const std::string clips = listed(clip_count, [](int i) {
    return fmt::format("clip{0}: {{gltf: clips.gltf, animation: {0}, loop: true}}", i);
  });
  std::ofstream(folder / "bench.graph.yaml") << fmt::format(
      "movement: none\nparameters: {{step: 0}}\nclips: {{{}}}\nroot: {}\n", clips, root);
  auto model = runner::load_model(folder / "bench.graph.yaml", "", {});
  std::filesystem::remove_all(folder);
  return model;
}

/// A machine of `S0`, `S1` and so on, each with one exit, to the next, taken when `step` names it.
inline std::string ring_of_states(int state_count, int clip_count, double fade_seconds) {
  const std::string states = listed(
      state_count, [&](int i) { return fmt::format("S{}: {{clip: clip{}}}", i, i % clip_count); });
  const std::string transitions = listed(state_count, [&](int i) {
    return fmt::format("{{from: S{0}, to: S{1}, when: step == {1}, duration: {2}}}", i,
                       (i + 1) % state_count, fade_seconds);
  });
  return fmt::format("{{machine: {{states: {{{}}}, transitions: [{}]}}}}", states, transitions);
}

inline sim::Command set_step(const sim::Model& model, int step) {
  return model.bind_set("step", {sim::Value::number(step), std::to_string(step)}, {});
}

inline void tick(sim::Character& character) { character.step({}, 1, nullptr); }

}  // namespace gaitkeeper::bench
