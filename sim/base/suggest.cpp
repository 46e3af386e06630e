#include "sim/base/suggest.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace gaitkeeper::sim {
namespace {

constexpr std::size_t kLongestCompared = 200;
constexpr std::size_t kShortestPart = 5;
constexpr std::size_t kMostListed = 24;

char fold_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Edits between two names, ignoring case. Two swapped neighbours are one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return fold_case(a[i - 1]) == fold_case(b[j - 1]);
  };
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row[b.size()];
}

}  // namespace

std::optional<std::string> nearest_name(std::string_view name,
                                        const std::vector<std::string>& candidates) {
  name = name.substr(0, kLongestCompared);
  std::optional<std::string> nearest;
  std::size_t fewest = name.size() / 3 + 2;
  for (const std::string& candidate : candidates) {
    const std::size_t edits =
        edit_distance(name, std::string_view(candidate).substr(0, kLongestCompared));
    if (edits < fewest && edits < std::max(name.size(), candidate.size())) {
      fewest = edits;
      nearest = candidate;
    }
  }
  if (nearest) return nearest;
  // A name cut short or spelt out: `hermite` for `hermite_cubic`.
  const auto holds = [](std::string_view whole, std::string_view part) {
    return part.size() >= kShortestPart && (whole.starts_with(part) || whole.ends_with(part));
  };
  const auto related = [&](const std::string& other) {
    return holds(name, other) || holds(other, name);
  };
  if (std::count_if(candidates.begin(), candidates.end(), related) != 1) return std::nullopt;
  return *std::find_if(candidates.begin(), candidates.end(), related);
}

std::string suggestion(std::string_view name, const std::vector<std::string>& candidates) {
  if (const auto nearest = nearest_name(name, candidates)) {
    return fmt::format("Did you mean '{}'?", *nearest);
  }
  if (candidates.empty()) return "None is defined here: declare it first.";
  std::string text = "Use one of: ";
  for (std::size_t i = 0; i < std::min(candidates.size(), kMostListed); ++i) {
    text += (i == 0 ? "" : ", ") + candidates[i];
  }
  if (candidates.size() > kMostListed) {
    text += fmt::format(" and {} more", candidates.size() - kMostListed);
  }
  return text + '.';
}

void throw_unknown(const Source& source, std::string_view kind, std::string_view name,
                   const std::vector<std::string>& candidates) {
  throw InputError(source, fmt::format("unknown {} '{}'", kind, name),
                   suggestion(name, candidates));
}

}  // namespace gaitkeeper::sim
