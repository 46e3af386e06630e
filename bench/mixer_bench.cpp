// Sampling and blending layers of 67 joints: each kernel, beside a plain loop over glm's types.

#include <benchmark/benchmark.h>

#include <glm/gtc/quaternion.hpp>
#include <string>
#include <vector>

#include "bench/skeleton.h"
#include "sim/pose/mixer.h"

namespace gaitkeeper::bench {
namespace {

sim::Catalog layered_catalog(const benchmark::State& state, Keyed keyed) {
  sim::Catalog catalog;
  catalog.clips.resize(state.range(0));
  animate(catalog, keyed);
  return catalog;
}

/// Plays at 60 Hz, never exactly on a key.
double next_time(double time) { return time > 0.98 ? 0.004 : time + 1.0 / 60; }

/// Includes the planning, the collapsing and the search for keys.
void mixer(benchmark::State& state, Keyed keyed, const sim::Kernel* kernel) {
  const sim::Catalog catalog = layered_catalog(state, keyed);
  const sim::Rig rig(catalog);
  sim::Mixer mixer(rig, true, 0, *kernel);
  sim::PosePlan plan(rig.channel_count());
  std::vector<sim::Proposal> proposals;
  for (sim::Index clip = 0; clip < sim::count(catalog.clips); ++clip) {
    proposals.push_back({.clip = clip, .weight = 1.0 / sim::count(catalog.clips)});
    benchmark::DoNotOptimize(&rig.baked(clip));
  }
  double time = 0;
  for ([[maybe_unused]] auto iteration : state) {
    time = next_time(time);
    for (sim::Proposal& proposal : proposals) proposal.time = time;
    plan.clear();
    plan.mix(proposals);
    mixer.run(plan, 1.0 / 60);
    benchmark::DoNotOptimize(mixer.pose());
  }
}

struct Joint {
  glm::vec3 translation{0};
  glm::quat rotation{0, 0, 0, 0};
  glm::vec3 scale{0};
};

/// Every joint at the first key, then every joint at the second, and so on.
std::vector<Joint> joints_by_key(const sim::Clip& clip) {
  std::vector<Joint> joints((kKeysInASecond + 1) * kJoints, {.scale = glm::vec3(1)});
  for (const sim::BoneTrack& track : clip.tracks) {
    for (int key = 0; key <= kKeysInASecond; ++key) {
      Joint& joint = joints[key * kJoints + track.bone];
      const float* v = &track.values[key * (track.channel == sim::Channel::Rotation ? 4 : 3)];
      if (track.channel == sim::Channel::Rotation) {
        joint.rotation = glm::quat(v[3], v[0], v[1], v[2]);
      } else {
        (track.channel == sim::Channel::Scale ? joint.scale : joint.translation) = {v[0], v[1],
                                                                                    v[2]};
      }
    }
  }
  return joints;
}

void scalar_glm(benchmark::State& state, Keyed keyed) {
  const sim::Catalog catalog = layered_catalog(state, keyed);
  std::vector<std::vector<Joint>> clips;
  clips.reserve(catalog.clips.size());
  for (const sim::Clip& clip : catalog.clips) clips.push_back(joints_by_key(clip));
  const float weight = 1.0F / static_cast<float>(clips.size());
  std::vector<Joint> pose;
  double time = 0;
  for ([[maybe_unused]] auto iteration : state) {
    time = next_time(time);
    const auto key = static_cast<int>(time * kKeysInASecond);
    const auto fraction = static_cast<float>(time * kKeysInASecond - key);
    pose.assign(kJoints, {});
    for (const std::vector<Joint>& clip : clips) {
      for (int i = 0; i < kJoints; ++i) {
        const Joint& from = clip[key * kJoints + i];
        const Joint& to = clip[(key + 1) * kJoints + i];
        const glm::quat turn = glm::normalize(glm::lerp(from.rotation, to.rotation, fraction));
        pose[i].rotation += turn * (glm::dot(pose[i].rotation, turn) < 0 ? -weight : weight);
        pose[i].translation += glm::mix(from.translation, to.translation, fraction) * weight;
        pose[i].scale += glm::mix(from.scale, to.scale, fraction) * weight;
      }
    }
    for (Joint& joint : pose) joint.rotation = glm::normalize(joint.rotation);
    benchmark::DoNotOptimize(pose.data());
    benchmark::ClobberMemory();
  }
}

void at_each_layer_count(benchmark::internal::Benchmark* family) {
  family->ArgName("layers")->Arg(1)->Arg(4)->Arg(16);
}

bool register_mixers() {
  for (const Keyed keyed : {Keyed::Typical, Keyed::Everything}) {
    const std::string prefix = keyed == Keyed::Typical ? "typical/" : "everything_keyed/";
    benchmark::RegisterBenchmark((prefix + "scalar_glm").c_str(), scalar_glm, keyed)
        ->Apply(at_each_layer_count);
    for (const sim::Kernel* kernel : sim::available_kernels()) {
      benchmark::RegisterBenchmark((prefix + kernel->name).c_str(), mixer, keyed, kernel)
          ->Apply(at_each_layer_count);
    }
  }
  return true;
}

[[maybe_unused]] const bool registered = register_mixers();

}  // namespace
}  // namespace gaitkeeper::bench
