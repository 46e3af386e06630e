#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "runner/check/verdict/verdict.h"
#include "runner/golden/trace/name.h"

namespace gaitkeeper::runner {
namespace {

/// How many scenarios have each change.
using Prevalence = std::map<std::string_view, std::size_t>;

/// The first cause, then the set of all changes, whose order depends on a scenario's timing.
using GroupKey = std::tuple<bool, std::string_view, std::set<std::string_view>>;

GroupKey group_key(const Verdict& verdict) {
  std::set<std::string_view> summaries;
  for (const golden::Change& change : verdict.difference.changes) summaries.insert(change.summary);
  return {verdict.failures.empty(), verdict.difference.changes.front().summary, summaries};
}

std::string group_id(const Group& group, const std::vector<Verdict>& verdicts) {
  std::uint64_t hash = 0;
  for (const std::size_t member : group.members) {
    const Verdict& verdict = verdicts[member];
    hash = golden::hash_text(verdict.file.name, hash ^ verdict.difference.fingerprint);
    hash = golden::hash_text(to_text(verdict.difference, ""), hash);
  }
  return fmt::format("{:08x}", hash >> 32U);
}

/// Names the group by its rarest change; of equals, one that is a cause.
void find_headline(Group& group, const golden::Difference& example, const Prevalence& prevalence) {
  const auto rarity = [&](const golden::Change& change) {
    return std::pair(prevalence.at(change.summary), change.consequence);
  };
  const auto telling = std::min_element(
      example.changes.begin(), example.changes.end(),
      [&](const golden::Change& a, const golden::Change& b) { return rarity(a) < rarity(b); });
  group.telling = static_cast<std::size_t>(telling - example.changes.begin());
  group.headline = telling->summary;
}

/// How many scenarios share the group's rarest cause. A stray regression has a cause of its own,
/// which puts it ahead of the rare side effects of an intended change.
std::size_t rarest_cause(const golden::Difference& example, const Prevalence& prevalence) {
  std::size_t rarest = prevalence.at(example.changes.front().summary);
  for (const golden::Change& change : example.changes) {
    if (!change.consequence) rarest = std::min(rarest, prevalence.at(change.summary));
  }
  return rarest;
}

}  // namespace

std::vector<Group> group_differences(const std::vector<Verdict>& verdicts) {
  Prevalence prevalence;
  std::map<GroupKey, std::size_t> positions;
  std::vector<Group> groups;
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    const Verdict& verdict = verdicts[i];
    if (verdict.golden != GoldenStatus::Differs) continue;
    for (const golden::Change& change : verdict.difference.changes) ++prevalence[change.summary];
    const auto [position, fresh] = positions.try_emplace(group_key(verdict), groups.size());
    if (fresh) groups.push_back({.approvable = verdict.failures.empty()});
    groups[position->second].members.push_back(i);
  }
  const auto example = [&](const Group& group) -> const golden::Difference& {
    return verdicts[group.members.front()].difference;
  };
  for (Group& group : groups) {
    group.id = group_id(group, verdicts);
    find_headline(group, example(group), prevalence);
  }
  const auto rank = [&](const Group& group) {
    return std::tuple(rarest_cause(example(group), prevalence), group.approvable,
                      prevalence.at(group.headline), group.members.size());
  };
  std::stable_sort(groups.begin(), groups.end(),
                   [&](const Group& a, const Group& b) { return rank(a) < rank(b); });
  return groups;
}

}  // namespace gaitkeeper::runner
