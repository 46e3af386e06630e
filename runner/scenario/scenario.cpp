#include "runner/scenario/scenario.h"

#include "runner/scenario/read/sections.h"

namespace gaitkeeper::runner {

Scenario vary(const Scenario& scenario, const Variant& variant) {
  Scenario varied;
  varied.file = scenario.file;
  varied.source = scenario.source;
  varied.graph = scenario.graph;
  varied.tree = scenario.tree;
  varied.model = scenario.model;
  varied.document = scenario.document;
  varied.folder_settings = scenario.folder_settings;
  varied.variant = variant;
  read_sections(varied);
  return varied;
}

}  // namespace gaitkeeper::runner
