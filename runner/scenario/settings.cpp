#include "runner/scenario/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "runner/load/yaml/read.h"
#include "runner/scenario/read/document.h"
#include "sim/base/suggest.h"

namespace gaitkeeper::runner {
namespace {

constexpr double kLargestSetting = 1e12;

Named named_by(const yaml::Node& node) { return {yaml::as_name(node), node.source}; }

/// Channels may be spelt in the singular or the plural.
std::string channel_named(const std::string& word, const sim::Source& source,
                          const std::vector<std::string>& channels) {
  for (const std::string& channel : channels) {
    if (word == channel || word + 's' == channel || word == channel + 's') return channel;
  }
  sim::throw_unknown(source, "channel", word, channels);
}

/// `value` is null for a channel that a list merely names.
std::vector<Named> read_members(const yaml::Node* value, const sim::Source& source) {
  const auto is = [&](bool truth) {
    return value->is_scalar() && yaml::as_literal(*value).value == sim::Value::boolean(truth);
  };
  if (value == nullptr || value->text == "all" || is(true)) return {{"", source}};
  if (value->is_null() || value->text == "none" || is(false)) return {};
  std::vector<Named> members;
  for (const yaml::Node& item : yaml::one_or_many(*value)) {
    if (sim::index_of(members, yaml::as_name(item)) == sim::kNone)
      members.push_back(named_by(item));
  }
  return members;
}

void record_channel(RecordSettings& record, const std::string& word, const sim::Source& source,
                    const yaml::Node* value) {
  const bool always_recorded = word == "states" || word == "transitions" || word == "notifies" ||
                               word == "events" || word == "depth";
  if (always_recorded) {
    if (value == nullptr || yaml::as_bool(*value)) return;
    throw sim::InputError(source, fmt::format("a golden always records {}", word),
                          "Remove this key.");
  }
  const std::string channel =
      channel_named(word == "vars" ? "variables" : word, source,
                    {"weights", "clips", "dropped", "state_events", "movement", "root_motion",
                     "curves", "variables", "bones"});
  const auto on = [&] { return value == nullptr || yaml::as_bool(*value); };
  if (channel == "weights") record.weights = on();
  if (channel == "clips") record.clips = on();
  if (channel == "dropped") record.dropped = on();
  if (channel == "state_events") record.state_events = on();
  if (channel == "movement") record.movement = on();
  if (channel == "root_motion") record.root_motion = on();
  if (channel == "curves") record.curves = read_members(value, source);
  if (channel == "variables") record.variables = read_members(value, source);
  if (channel == "bones") record.bones = read_members(value, source);
}

/// A map changes the channels that it names; a list is all of them.
void read_record(RecordSettings& record, const yaml::Node& node) {
  if (node.is_null()) return;
  if (!node.is_map()) {
    record = {};
    record.weights = record.clips = record.dropped = false;
  }
  for (const yaml::Node& item : yaml::one_or_many(node)) {
    if (!item.is_map()) {
      record_channel(record, yaml::as_name(item), item.source, nullptr);
      continue;
    }
    for (const yaml::Node& child : item.children)
      record_channel(record, child.key, child.key_source, &child);
  }
}

double read_amount(const yaml::Node& node) { return yaml::as_number(node, 0, kLargestSetting); }

void read_member_tolerance(MemberTolerance& tolerance, const yaml::Node& node) {
  if (!node.is_map()) {
    tolerance.general = read_amount(node);
    return;
  }
  for (const yaml::Node& child : node.children) {
    if (child.key == "default") {
      tolerance.general = read_amount(child);
      continue;
    }
    std::erase_if(tolerance.members,
                  [&](const auto& member) { return member.named.name == child.key; });
    tolerance.members.push_back({{child.key, child.key_source}, read_amount(child)});
  }
}

void read_tolerance(ToleranceSettings& tolerance, const yaml::Node& node) {
  if (node.is_scalar()) {
    const double all = read_amount(node);
    tolerance = {all, all, all, {all, {}}, {all, {}}, {all, {}}};
    return;
  }
  for (const yaml::Node& child : yaml::as_map(node)) {
    const std::string channel =
        channel_named(child.key == "vars" ? "variable" : child.key, child.key_source,
                      {"weight", "time", "movement", "curve", "variable", "bone"});
    if (channel == "weight") tolerance.weight = read_amount(child);
    if (channel == "time") tolerance.time = yaml::as_seconds(child);
    if (channel == "movement") tolerance.movement = read_amount(child);
    if (channel == "curve") read_member_tolerance(tolerance.curve, child);
    if (channel == "variable") read_member_tolerance(tolerance.variable, child);
    if (channel == "bone") read_member_tolerance(tolerance.bone, child);
  }
}

std::string read_reason(const yaml::Node* reason, const sim::Source& source,
                        const std::string& code) {
  if (reason != nullptr && reason->text.find_first_not_of(' ') != std::string::npos)
    return reason->text;
  throw sim::InputError(source, fmt::format("allowing '{}' needs a reason", code),
                        fmt::format("Write `{{code: {}, reason: why it is intended}}`.", code));
}

sim::FindingCode finding_named(const std::string& name, const sim::Source& source) {
  const auto traits = sim::finding_traits();
  return traits[sim::require_name(traits, name, "finding", source)].code;
}

Allowance read_allowance(const yaml::Node& node) {
  if (node.is_scalar()) read_reason(nullptr, node.source, node.text);
  const yaml::Fields fields(node, "an entry of 'allow'", {"code", "reason", "match", "scenario"});
  Allowance allowance;
  allowance.source = node.source;
  const yaml::Node& code = fields.need("code");
  allowance.code = finding_named(yaml::as_name(code), code.source);
  allowance.reason = read_reason(fields.find("reason"), node.source, code.text);
  if (const yaml::Node* match = fields.find("match")) allowance.match = yaml::as_name(*match);
  if (const yaml::Node* scenario = fields.find("scenario")) {
    allowance.scenario = yaml::as_name(*scenario);
    if (allowance.scenario.ends_with(".yaml"))
      allowance.scenario.resize(allowance.scenario.size() - 5);
    if (allowance.scenario.ends_with('/')) allowance.scenario.pop_back();
  }
  return allowance;
}

/// A list of entries, or the short form `{flicker: the reason}`.
void read_allow(std::vector<Allowance>& allow, const yaml::Node& node) {
  if (node.is_null()) return;
  for (const yaml::Node& item : yaml::one_or_many(node)) {
    if (!item.is_map() || item.find("code") != nullptr || item.find("reason") != nullptr) {
      allow.push_back(read_allowance(item));
      continue;
    }
    for (const yaml::Node& child : item.children) {
      allow.push_back({finding_named(child.key, child.key_source), "", "",
                       read_reason(&child, child.key_source, child.key), child.key_source});
    }
  }
}

void read_budget(BudgetSettings& budget, const yaml::Node& node) {
  const yaml::Fields fields(node, "a budget", {"depth", "active_clips"});
  for (const yaml::Node& child : node.children) {
    std::optional<Limit>& limit = child.key == "depth" ? budget.depth : budget.active_clips;
    limit.reset();
    if (child.text == "none") continue;
    limit = Limit{yaml::as_integer(child, 0, std::numeric_limits<int>::max()), child.key_source};
  }
}

Foot read_foot(const yaml::Node& node) {
  Foot foot;
  if (node.is_scalar()) {
    foot.bone = named_by(node);
    return foot;
  }
  const yaml::Fields fields(node, "a foot", {"bone", "curve", "notify", "height", "travel"});
  foot.bone = named_by(fields.need("bone"));
  int signals = 0;
  for (const yaml::Node& child : node.children) {
    if (child.key == "travel") foot.travel = read_amount(child);
    if (child.key == "bone" || child.key == "travel") continue;
    if (++signals > 1) {
      throw sim::InputError(child.key_source, "a foot has one way to tell that it is planted",
                            "Keep one of 'curve', 'notify' and 'height'.");
    }
    if (child.key == "height") {
      foot.height = read_amount(child);
    } else {
      foot.planted = child.key == "curve" ? Foot::Planted::ByCurve : Foot::Planted::ByNotify;
      foot.signal = named_by(child);
    }
  }
  return foot;
}

template <typename Range>
void resolve_name(Named& named, const Range& known, std::string_view kind) {
  named.index = sim::require_name(known, named.name, kind, named.source);
}

void resolve_name(Named& named, const std::vector<sim::Bone>& bones, std::string_view /*kind*/) {
  named.index = sim::require_bone(bones, named.name, named.source);
}

template <typename Range>
void resolve_channel(std::vector<Named>& recorded, MemberTolerance& tolerance, const Range& known,
                     std::string_view kind) {
  if (recorded.size() == 1 && recorded[0].name.empty()) {
    const sim::Source source = recorded[0].source;
    recorded.clear();
    for (std::string& name : sim::names_of(known)) {
      recorded.push_back({std::move(name), source, sim::count(recorded)});
    }
  } else {
    for (Named& named : recorded) resolve_name(named, known, kind);
  }
  for (MemberTolerance::Member& member : tolerance.members) resolve_name(member.named, known, kind);
}

}  // namespace

double MemberTolerance::of(std::string_view name) const {
  for (const Member& member : members) {
    if (member.named.name == name) return member.tolerance;
  }
  return general;
}

bool Allowance::covers(const sim::Finding& finding, std::string_view scenario_name) const {
  if (finding.code != code || finding.message.find(match) == std::string::npos) return false;
  return scenario.empty() ||
         fmt::format("/{}/", scenario_name).find('/' + scenario + '/') != std::string::npos;
}

bool Settings::allows(const sim::Finding& finding, std::string_view scenario_name) const {
  return std::any_of(allow.begin(), allow.end(),
                     [&](const Allowance& entry) { return entry.covers(finding, scenario_name); });
}

void apply_settings_file(Settings& settings, const yaml::Node& document) {
  std::vector<std::string> keys = setting_keys();
  keys.insert(keys.begin(), "defaults");
  for (const yaml::Node& child : document.children) {
    if (sim::index_of(scenario_keys(), child.key) == sim::kNone) continue;
    throw sim::InputError(child.key_source,
                          fmt::format("unknown key '{}' in the settings", child.key),
                          "It is a scenario's key: put it under `defaults:`.");
  }
  const yaml::Fields fields(document, "the settings", keys);
  settings.files.push_back(document.source.file);
  apply_overrides(settings, document);
  if (const yaml::Node* defaults = fields.find("defaults")) {
    const yaml::Fields known(*defaults, "the defaults", scenario_keys());
    yaml::Node inner = *defaults;
    for (yaml::Node& child : inner.children) {
      if (child.key == "graph") child.text = graph_path(child, document.source.file).string();
    }
    settings.defaults = with_defaults(std::move(inner), settings.defaults);
  }
}

void apply_overrides(Settings& settings, const yaml::Node& map) {
  for (const yaml::Node& child : map.children) {
    if (child.key == "record") read_record(settings.record, child);
    if (child.key == "tolerance") read_tolerance(settings.tolerance, child);
    if (child.key == "allow") read_allow(settings.allow, child);
    if (child.key == "budget") read_budget(settings.budget, child);
    if (child.key == "feet") {
      settings.feet.clear();
      for (const yaml::Node& foot : yaml::as_list(child)) settings.feet.push_back(read_foot(foot));
    }
  }
}

void resolve_names(Settings& settings, const sim::Catalog& catalog) {
  resolve_channel(settings.record.curves, settings.tolerance.curve, catalog.curves, "curve");
  resolve_channel(settings.record.variables, settings.tolerance.variable, catalog.variables,
                  "variable");
  resolve_channel(settings.record.bones, settings.tolerance.bone, catalog.skeleton.bones, "bone");
  for (Foot& foot : settings.feet) {
    resolve_name(foot.bone, catalog.skeleton.bones, "bone");
    if (foot.planted == Foot::Planted::ByCurve) resolve_name(foot.signal, catalog.curves, "curve");
    if (foot.planted == Foot::Planted::ByNotify)
      resolve_name(foot.signal, catalog.notifies, "notify");
  }
}

}  // namespace gaitkeeper::runner
