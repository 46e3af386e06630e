#include "sim/pose/mesh_space.h"

namespace gaitkeeper::sim {
namespace {

Rotation part_way(const Rotation& from, const Rotation& to, double share) {
  return from.scaled(1 - share).plus(to.beside(from).scaled(share)).normalised();
}

}  // namespace

template <typename Combine>
void MeshSpace::layer_bones(const Pose& base, const Pose& layer, const Pose& reference,
                            double amount, std::span<const double> mask, Pose& out,
                            Combine combine) {
  turns_.resize(skeleton_->bones.size());
  for (Index bone = 0; bone < count(turns_); ++bone) {
    const Index parent = skeleton_->bones[bone].parent;
    const Turns above = parent == kNone ? Turns{} : turns_[parent];
    const double share = amount * (mask.empty() ? 1 : mask[bone]);
    const Transform from = reference.local(bone);
    const Transform to = layer.local(bone);
    Transform local = base.local(bone);
    Turns& turns = turns_[bone] = {above.base * Rotation::from(local.rotation),
                                   above.layer * Rotation::from(to.rotation),
                                   above.reference * Rotation::from(from.rotation)};
    turns.out = combine(turns, share);
    local.rotation = (above.out.inverse() * turns.out).normalised().floats();
    for (int i = 0; i < 3; ++i) {
      local.translation[i] += (to.translation[i] - from.translation[i]) * static_cast<float>(share);
      local.scale[i] += (to.scale[i] - from.scale[i]) * static_cast<float>(share);
    }
    out.set_local(bone, local);
  }
}

void MeshSpace::blend(const Pose& base, const Pose& layer, double amount,
                      std::span<const double> mask, Pose& out) {
  layer_bones(base, layer, base, amount, mask, out, [](const Turns& turns, double share) {
    return part_way(turns.base, turns.layer, share);
  });
}

void MeshSpace::add(const Pose& base, const Pose& additive, const Pose& reference, double amount,
                    std::span<const double> mask, Pose& out) {
  layer_bones(base, additive, reference, amount, mask, out, [](const Turns& turns, double share) {
    return part_way({}, turns.layer * turns.reference.inverse(), share) * turns.base;
  });
}

}  // namespace gaitkeeper::sim
