#include "runner/golden/trace/name.h"

#include <xxhash.h>

#include <functional>
#include <map>
#include <mutex>

namespace gaitkeeper::runner::golden {

Name::Name(std::string_view text) {
  if (text.empty()) return;
  static std::mutex mutex;
  static std::map<std::string, Entry, std::less<>> entries;
  const std::scoped_lock lock(mutex);
  auto found = entries.find(text);
  if (found == entries.end()) {
    found = entries.emplace(text, Entry{}).first;
    found->second = {found->first, hash_text(text)};
  }
  entry_ = &found->second;
}

std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
  return XXH64(text.data(), text.size(), seed);
}

}  // namespace gaitkeeper::runner::golden
