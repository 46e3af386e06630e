#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace gaitkeeper::runner::godot {

class Link;
struct Entry;

/// A value in a Godot file. Kinds that read alike are one: `String`, `StringName` and `NodePath`
/// are text, and vectors, transforms and packed arrays of them are a flat list of numbers.
class Variant {
 public:
  /// In the order of `Data`'s alternatives.
  enum class Kind : std::uint8_t {
    Null,
    Bool,
    Integer,
    Float,
    Text,
    Numbers,
    Array,
    Dictionary,
    Resource
  };
  using Numbers = std::vector<double>;
  using Array = std::vector<Variant>;
  using Dictionary = std::vector<Entry>;
  using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, Numbers, Array,
                            Dictionary, const Link*>;

  Variant() = default;
  /// `type` is Godot's name for it where the kind leaves that open, and must be a literal.
  explicit Variant(Data data, const char* type = "");

  [[nodiscard]] Kind kind() const { return static_cast<Kind>(data_.index()); }
  [[nodiscard]] std::string_view type() const { return type_; }
  [[nodiscard]] bool is_null() const { return kind() == Kind::Null; }
  /// True for booleans too, which Godot converts freely.
  [[nodiscard]] bool is_number() const { return kind() >= Kind::Bool && kind() <= Kind::Float; }

  /// Each of these gives zero or nothing for a value of another kind.
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::span<const double> numbers() const;
  [[nodiscard]] std::span<const Variant> items() const;
  [[nodiscard]] std::span<const Entry> entries() const;
  [[nodiscard]] const Link* link() const;

  /// A dictionary's value for a text key, or null.
  [[nodiscard]] const Variant& operator[](std::string_view key) const;

 private:
  Data data_;
  const char* type_{""};
};

struct Entry {
  Variant key;
  Variant value;
};

/// For messages: "a number", "a resource".
[[nodiscard]] std::string_view describe(Variant::Kind kind);

}  // namespace gaitkeeper::runner::godot
