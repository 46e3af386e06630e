#pragma once

#include <map>
#include <string>

#include "runner/load/godot/resource/resource.h"
#include "sim/base/datum.h"

namespace gaitkeeper::runner::godot {

/// Turns saved values into data that do not depend on how the file spells them: text or binary,
/// ids, the order of entries. A resource is its path, or if built in, its type and properties.
class DatumReader {
 public:
  [[nodiscard]] sim::Datum read(const Variant& value) { return read(value, 0); }
  /// Why something in the values so far could not be read; empty if all could.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  sim::Datum read(const Variant& value, int depth);
  sim::Datum read_resource(const Resource& resource, int depth);

  std::map<const Resource*, sim::Datum> resources_;
  std::string fault_;
};

}  // namespace gaitkeeper::runner::godot
