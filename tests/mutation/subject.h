#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/math/random.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::test {

struct Edit {
  int field{};
  std::string text;  ///< What takes the place of the original. It may hold other fields.
};

/// A suite whose files mark each field that may be edited, with the original first:
///
///     «0.2|0.3»              either of these
///     «0.2 in 0..0.5»        any number in that range
///     «$run run|jog» «$run»  one field in several places
///     ‹0.2|0.20›             the same, for an edit that changes nothing
///
/// `NAME.bin.txt` is a list of floats, and is written as the binary `NAME.bin`.
class Subject {
 public:
  /// A folder of tests/mutation.
  explicit Subject(const std::string& folder);

  [[nodiscard]] int field_count() const { return static_cast<int>(fields_.size()); }
  [[nodiscard]] bool is_neutral(int field) const { return fields_[field].neutral; }
  [[nodiscard]] Edit draw(int field, sim::Random& random) const;
  /// "hero.tscn:12: 0.2 → 0.3".
  [[nodiscard]] std::string describe(const Edit& edit) const;

  void write(Workspace& workspace, const std::vector<Edit>& edits) const;

 private:
  struct Field {
    std::string place;
    bool neutral{};
    std::vector<std::string> choices;
  };

  /// Replaces each mark by a reference to its field.
  std::string extract_fields(std::string text, const std::string& file);
  [[nodiscard]] std::string fill(const std::string& text, const std::vector<Edit>& edits) const;

  std::map<std::string, std::string> files_;
  std::vector<Field> fields_;
  std::map<std::string, int> named_;
};

}  // namespace gaitkeeper::test
