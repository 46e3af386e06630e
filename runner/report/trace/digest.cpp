#include <fmt/core.h>
#include <xxhash.h>

#include <bit>
#include <cstdint>

#include "runner/report/trace/exporter.h"
#include "runner/report/trace/wording.h"
#include "runner/scenario/keys.h"
#include "sim/pose/pose.h"

namespace gaitkeeper::runner {
namespace {

static_assert(std::endian::native == std::endian::little, "the digest hashes words as they lie");

/// Widens each field to a word of its own, so that no padding or size of a type reaches the hash.
class DigestExporter : public Exporter {
 public:
  explicit DigestExporter(const sim::Catalog& catalog) : catalog_(catalog) {}

  void add(std::string& /*out*/, const ExportedStep& step) override {
    words_.clear();
    put_graph(step.frame);
    put_events(step.frame);
    put_values(step.frame);
    digest_ = XXH64(words_.data(), words_.size() * sizeof(std::uint64_t), digest_);
    if (step.pose == nullptr) return;
    floats_.clear();
    step.pose->append_floats(floats_);
    digest_ = XXH64(floats_.data(), floats_.size() * sizeof(float), digest_);
  }

  void end(std::string& out, bool complete) override {
    if (complete) out += fmt::format("{:016x}\n", digest_);
  }

 private:
  void put_one(double number) { words_.push_back(std::bit_cast<std::uint64_t>(number)); }
  void put_one(const sim::Vec3& vector) { put(vector.x, vector.y, vector.z); }
  template <typename Whole>
  void put_one(Whole whole) {
    words_.push_back(static_cast<std::uint64_t>(whole));
  }
  template <typename... Fields>
  void put(const Fields&... fields) {
    (put_one(fields), ...);
  }

  void put_graph(const sim::Frame& frame) {
    put(frame.tick, frame.time);
    for (sim::Index m = 0; m < sim::count(frame.machines); ++m) {
      put(frame.machines[m].state, frame.machines[m].depth, frame.machines[m].weight_count);
      for (const sim::StateWeight& entry : frame.weights_of(m)) put(entry.state, entry.weight);
    }
    put(frame.clips.size());
    for (const sim::ClipFrame& clip : frame.clips) {
      put(clip.clip, clip.time, clip.weight, clip.masked_weight);
    }
    for (const sim::MontageFrame& instance : frame.montages) {
      put(instance.montage, instance.section, instance.position, instance.rate, instance.weight);
    }
  }

  void put_events(const sim::Frame& frame) {
    put(frame.events.size());
    for (const sim::Event& event : frame.events) {
      put(event.type, event.machine, event.from, event.to, event.transition);
      put(event.notify, event.clip, event.key, event.reason, event.weight, event.threshold);
      if (sim::is_key(event.type)) put(sim::symbol_of(call_text(key_behind(catalog_, event))));
      if (sim::is_montage(event.type)) {
        put(event.montage, event.section, event.interrupted, event.looped);
      }
      if (event.type == sim::EventType::Transition) put_blend(event);
    }
    for (const sim::Event& event : frame.blends) put_blend(event);
  }

  void put_blend(const sim::Event& event) {
    const BlendFacts blend = blend_of(catalog_, event);
    put(sim::symbol_of(blend.kind), blend.duration, sim::symbol_of(blend.curve),
        sim::symbol_of(blend.profile));
  }

  void put_values(const sim::Frame& frame) {
    for (const sim::Value& value : frame.variables) put(value.kind, value.data);
    for (const double curve : frame.curves) put(curve);
    for (const sim::PropertyValue& value : frame.properties) {
      put(value.kind);
      for (const double part : value.numbers()) put(part);
    }
    const sim::MovementState& movement = frame.movement;
    put(movement.position, movement.velocity, movement.acceleration, movement.yaw);
    put(movement.on_ground, movement.crouching);
    put(frame.root_motion.translation, frame.root_motion.yaw);
  }

  const sim::Catalog& catalog_;
  std::uint64_t digest_{};
  std::vector<std::uint64_t> words_;
  std::vector<float> floats_;
};

}  // namespace

std::unique_ptr<Exporter> digest_exporter(const Scenario& scenario) {
  return std::make_unique<DigestExporter>(scenario.catalog());
}

}  // namespace gaitkeeper::runner
