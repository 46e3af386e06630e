#include <fmt/core.h>

#include <algorithm>

#include "sim/base/suggest.h"
#include "sim/graph/compile/builder.h"

namespace gaitkeeper::sim::graph {
namespace {

/// Whether `path` is the bone's name, or ends in it after the names of its nearest ancestors.
bool is_path_of(const Skeleton& skeleton, Index bone, std::string_view path) {
  for (; bone != kNone; bone = skeleton.bones[bone].parent) {
    const std::string& name = skeleton.bones[bone].name;
    if (path == name) return true;
    if (!path.ends_with('/' + name)) return false;
    path.remove_suffix(name.size() + 1);
  }
  return false;
}

Index find_bone(const Skeleton& skeleton, std::string_view path) {
  for (Index bone = 0; bone < count(skeleton.bones); ++bone) {
    if (is_path_of(skeleton, bone, path)) return bone;
  }
  // An engine's track path puts the skeleton's node before a colon.
  const std::size_t colon = path.find(':');
  return colon == std::string_view::npos ? kNone : index_of(skeleton.bones, path.substr(colon + 1));
}

void report_unknown_path(Catalog& catalog, const Text& path) {
  const auto same = [&](const Finding& f) { return f.source == path.source; };
  if (std::any_of(catalog.findings.begin(), catalog.findings.end(), same)) return;
  std::vector<std::string> names = names_of(catalog.skeleton.bones);
  names.insert(names.end(), catalog.curves.begin(), catalog.curves.end());
  const std::string last = path.text.substr(path.text.find_last_of("/:") + 1);
  catalog.findings.push_back(
      {FindingCode::UnknownFilterPath, path.source,
       fmt::format("'{}' matches no bone or curve, so it selects nothing", path.text),
       suggestion(last, names)});
}

void select_subtree(const Skeleton& skeleton, Index top, const Selection& selection,
                    double unlisted, std::vector<double>& values) {
  std::vector<int> levels(skeleton.bones.size());
  for (Index bone = top; bone < count(skeleton.bones); ++bone) {
    const Index parent = skeleton.bones[bone].parent;
    if (bone != top && (parent == kNone || levels[parent] == 0)) continue;
    levels[bone] = bone == top ? 1 : levels[parent] + 1;
    values[bone] = levels[bone] >= selection.depth
                       ? selection.value
                       : unlisted + (selection.value - unlisted) * levels[bone] / selection.depth;
  }
}

}  // namespace

std::vector<double> resolve_selections(Catalog& catalog, const std::vector<Selection>& selections,
                                       double unlisted) {
  const Skeleton& skeleton = catalog.skeleton;
  std::vector<double> values(skeleton.bones.size() + catalog.curves.size(), unlisted);
  for (const Selection& selection : selections) {
    const Index bone = find_bone(skeleton, selection.path.text);
    const Index curve = index_of(catalog.curves, selection.path.text);
    if (bone != kNone && selection.subtree) {
      select_subtree(skeleton, bone, selection, unlisted, values);
    } else if (bone != kNone || curve != kNone) {
      values[bone != kNone ? bone : count(skeleton.bones) + curve] = selection.value;
    } else if (!skeleton.bones.empty()) {
      // A graph of logic alone has no bones to hold the name against.
      report_unknown_path(catalog, selection.path);
    }
  }
  return values;
}

std::vector<TrackShare> selected_tracks(const Catalog& catalog,
                                        const std::vector<Selection>& selections,
                                        const std::vector<double>& values, double unlisted) {
  const std::vector<Bone>& bones = catalog.skeleton.bones;
  std::vector<TrackShare> tracks;
  if (bones.empty()) {
    // The game has a skeleton though the graph has none, so the paths as written must do.
    for (const Selection& selection : selections) {
      std::string track = selection.path.text + (selection.subtree ? " and below" : "");
      if (selection.depth > 1) track += fmt::format(" over {} levels", selection.depth);
      tracks.push_back({std::move(track), selection.value});
    }
    return tracks;
  }
  for (Index i = 0; i < count(values); ++i) {
    if (values[i] == unlisted) continue;
    tracks.push_back(
        {i < count(bones) ? bones[i].name : catalog.curves[i - count(bones)], values[i]});
  }
  return tracks;
}

}  // namespace gaitkeeper::sim::graph
