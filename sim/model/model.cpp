#include "sim/model/model.h"

#include <map>
#include <mutex>

namespace gaitkeeper::sim {

struct Model::Signatures {
  std::mutex mutex;
  std::map<Index, std::pair<std::once_flag, MotionSignature>> by_clip;
};

Model::Model() : signatures_(std::make_unique<Signatures>()) {}
Model::~Model() = default;

const MotionSignature& Model::signature(Index clip) const {
  std::unique_lock lock(signatures_->mutex);
  auto& entry = signatures_->by_clip[clip];
  lock.unlock();
  std::call_once(entry.first, [&] {
    entry.second = sign_clip(*this, clip, clip == kNone ? 0 : catalog().clips[clip].length);
  });
  return entry.second;
}

}  // namespace gaitkeeper::sim
