#pragma once

#include <string>
#include <vector>

#include "runner/load/yaml/node.h"
#include "sim/model/catalog.h"

/// A timeline's requests to montages, read and written.
namespace gaitkeeper::runner {

/// The keys of a timeline entry, in the order of `sim::MontageAction`.
[[nodiscard]] const std::vector<std::string>& montage_request_keys();

/// `node` has one of those keys.
[[nodiscard]] sim::MontageRequest read_montage_request(const sim::Catalog& catalog,
                                                       const yaml::Node& node);

/// As a timeline spells it: `play: {montage: combo, rate: 1.2}`.
[[nodiscard]] std::string to_yaml(const sim::Catalog& catalog, const sim::MontageRequest& request);

}  // namespace gaitkeeper::runner
