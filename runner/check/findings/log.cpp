#include "runner/check/findings/log.h"

#include <fmt/core.h>

#include <algorithm>

namespace gaitkeeper::runner::findings {

Log::Entry* Log::find(const Key& key) {
  for (Entry& entry : entries_) {
    if (entry.key == key) return &entry;
  }
  return nullptr;
}

Findings Log::findings() const {
  Findings all;
  for (const Entry& entry : entries_) {
    all.push_back(entry.finding);
    all.back().subject = entry.key.subject;
    all.back().time = entry.time;
    if (entry.times > 1) all.back().message += fmt::format(" ({} times in all)", entry.times);
  }
  std::stable_sort(all.begin(), all.end(),
                   [](const sim::Finding& a, const sim::Finding& b) { return a.time < b.time; });
  return all;
}

}  // namespace gaitkeeper::runner::findings
