#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "runner/check/verdict/verdict.h"
#include "runner/golden/trace/name.h"

namespace gaitkeeper::runner {
namespace {

/// The first cause, then the set of all changes, whose order depends on a scenario's timing. A list
/// that is cut short may hide anything, so only identical differences share its group.
using GroupKey = std::tuple<bool, std::string_view, std::set<std::string_view>, std::uint64_t>;

GroupKey group_key(const Verdict& verdict) {
  std::set<std::string_view> summaries;
  for (const golden::Change& change : verdict.difference.changes) summaries.insert(change.summary);
  return {verdict.failures.empty(), verdict.difference.changes.front().summary, summaries,
          verdict.difference.cut_short ? verdict.difference.fingerprint : 0};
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

/// How common each change is in a suite.
class Census {
 public:
  void add(const golden::Difference& difference) {
    first_causes_.insert(difference.changes.front().summary);
    bool has_pace = false;
    for (const golden::Change& change : difference.changes) {
      ++scenarios_[change.summary];
      has_pace |= change.of_pace;
    }
    with_pace_ += has_pace ? 1 : 0;
  }

  [[nodiscard]] std::size_t scenarios_with(const std::string& summary) const {
    return scenarios_.at(summary);
  }

  /// Less is odder. One change of speed alters the pace of many clips, each in a few scenarios,
  /// and that must not look like many strays.
  [[nodiscard]] std::pair<std::size_t, std::size_t> commonness(const golden::Change& change) const {
    const std::size_t own = scenarios_with(change.summary);
    return {change.of_pace ? with_pace_ : own, own};
  }

  /// What starts a difference in one scenario is a cause in all. What nearly always comes after
  /// `first` is its effect, however late. A value that few scenarios record is rare for that
  /// reason.
  [[nodiscard]] bool is_cause(const golden::Change& change, const golden::Change& first) const {
    if (change.of_chosen_value) return false;
    return first_causes_.contains(change.summary) ||
           (!change.consequence && 2 * scenarios_with(change.summary) <= commonness(first).first);
  }

 private:
  std::map<std::string_view, std::size_t> scenarios_;
  std::set<std::string_view> first_causes_;
  std::size_t with_pace_{};
};

/// A stray regression has a cause of its own, so the rarest cause names a group. The rarest of the
/// other changes tells it from the groups that share that cause.
const golden::Change& name_group(Group& group, const golden::Difference& example,
                                 const Census& census) {
  const golden::Change& first = example.changes.front();
  const golden::Change* cause = &first;
  for (const golden::Change& change : example.changes) {
    if (census.is_cause(change, first) && census.commonness(change) < census.commonness(*cause)) {
      cause = &change;
    }
  }
  const golden::Change* effect = nullptr;
  for (const golden::Change& change : example.changes) {
    // What is commoner than the cause belongs to another.
    if (&change == cause || census.commonness(change) > census.commonness(*cause)) continue;
    if (effect == nullptr || census.commonness(change) < census.commonness(*effect)) {
      effect = &change;
    }
  }
  group.cause = cause->summary;
  if (effect != nullptr) group.effect = effect->summary;
  return *cause;
}

/// Of groups with one heading, each gains the rarest of its changes that another of them lacks.
void tell_apart(std::vector<Group>& groups, const std::vector<Verdict>& verdicts,
                const Census& census) {
  std::map<std::string, std::vector<Group*>> by_headline;
  for (Group& group : groups) by_headline[group.headline()].push_back(&group);
  for (const auto& [headline, alike] : by_headline) {
    const auto changes_of = [&](const Group* group) -> const auto& {
      return verdicts[group->members.front()].difference.changes;
    };
    std::map<std::string_view, std::size_t> groups_with;
    for (const Group* group : alike) {
      for (const golden::Change& change : changes_of(group)) ++groups_with[change.summary];
    }
    for (Group* group : alike) {
      for (const golden::Change& change : changes_of(group)) {
        if (groups_with[change.summary] >= alike.size()) continue;
        if (group->detail.empty() ||
            census.scenarios_with(change.summary) < census.scenarios_with(group->detail)) {
          group->detail = change.summary;
        }
      }
    }
  }
}

}  // namespace

std::string Group::headline() const {
  return cause + (effect.empty() ? "" : "; " + effect) + (detail.empty() ? "" : "; " + detail);
}

std::vector<Group> group_differences(const std::vector<Verdict>& verdicts) {
  Census census;
  std::map<GroupKey, Group> by_key;
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    const Verdict& verdict = verdicts[i];
    if (verdict.golden != GoldenStatus::Differs) continue;
    census.add(verdict.difference);
    by_key[group_key(verdict)].members.push_back(i);
  }
  using Rank = std::tuple<std::pair<std::size_t, std::size_t>, std::string, bool, std::size_t,
                          std::size_t, std::size_t>;
  std::map<Rank, Group> ranked;
  for (auto& [key, group] : by_key) {
    const Verdict& example = verdicts[group.members.front()];
    group.approvable = example.failures.empty();
    group.id = group_id(group, verdicts);
    const golden::Change& cause = name_group(group, example.difference, census);
    const Rank rank{census.commonness(cause),
                    group.cause,
                    group.approvable,
                    group.effect.empty() ? SIZE_MAX : census.scenarios_with(group.effect),
                    group.members.size(),
                    group.members.front()};
    ranked.emplace(rank, std::move(group));
  }
  std::vector<Group> groups;
  groups.reserve(ranked.size());
  for (auto& [rank, group] : ranked) groups.push_back(std::move(group));
  tell_apart(groups, verdicts, census);
  return groups;
}

}  // namespace gaitkeeper::runner
