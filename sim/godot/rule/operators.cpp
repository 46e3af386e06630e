#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "sim/godot/rule/operations.h"
#include "sim/math/portable.h"

namespace gaitkeeper::sim::godot {
namespace {

bool both_integers(Operands in) {
  return in[0].kind == ValueKind::Integer && in[1].kind == ValueKind::Integer;
}

bool is_string(const Value& value) { return value.kind == ValueKind::Text && value != kObject; }

bool same_value(const Value& a, const Value& b) {
  return a.is_vector() ? floats_of(a) == floats_of(b) : a.data.x == b.data.x;
}

/// Anything compares with null, but otherwise `true == 1` is an error, not false.
template <bool kWanted>
Value equality(Operands in) {
  if (in[0] == kNull || in[1] == kNull) return Value::boolean((in[0] == in[1]) == kWanted);
  const bool comparable = (in[0].is_number() && in[1].is_number()) ||
                          (in[0].kind == in[1].kind && is_string(in[0]) == is_string(in[1]));
  return comparable ? Value::boolean(same_value(in[0], in[1]) == kWanted) : kUnset;
}

template <typename Compare>
Value ordering(Operands in) {
  if (in[0].is_vector() && in[0].kind == in[1].kind) {
    return Value::boolean(Compare()(floats_of(in[0]), floats_of(in[1])));
  }
  const bool flags = in[0].kind == ValueKind::Bool && in[1].kind == ValueKind::Bool;
  const bool strict = !Compare()(0, 0);
  if (!(in[0].is_number() && in[1].is_number()) && !(flags && strict)) return kUnset;
  return Value::boolean(Compare()(in[0].data.x, in[1].data.x));
}

/// Quirk: `not` takes a vector or a string, but `and` and `or` do not.
template <typename Combine>
Value logic(Operands in) {
  const auto refused = [](const Value& value) { return value.is_vector() || is_string(value); };
  if (refused(in[0]) || refused(in[1])) return kUnset;
  return Value::boolean(Combine()(is_true(in[0]), is_true(in[1])));
}

/// A list holds a value only in the same type: `1 in [1.0]` is false.
Value membership(Operands in) {
  return Value::boolean(std::any_of(in.begin() + 1, in.end(), [&](const Value& item) {
    return item.kind == in[0].kind && same_value(item, in[0]);
  }));
}

template <typename Combine>
Value arithmetic(Operands in) {
  if (in[0].is_number() && in[1].is_number()) {
    return {both_integers(in) ? ValueKind::Integer : ValueKind::Number,
            {Combine()(in[0].data.x, in[1].data.x), 0, 0}};
  }
  if (!in[0].is_vector() || in[0].kind != in[1].kind) return kUnset;
  const Floats a = floats_of(in[0]);
  const Floats b = floats_of(in[1]);
  return vector_like(in[0], [&](int axis) { return Combine()(a[axis], b[axis]); });
}

template <typename Combine>
Value scaled(const Value& vector, const Value& factor) {
  const Floats parts = floats_of(vector);
  return vector_like(vector,
                     [&](int axis) { return Combine()(parts[axis], floats_of(factor)[0]); });
}

Value product(Operands in) {
  if (in[0].is_vector() && in[1].is_number()) return scaled<std::multiplies<>>(in[0], in[1]);
  if (in[0].is_number() && in[1].is_vector()) return scaled<std::multiplies<>>(in[1], in[0]);
  return arithmetic<std::multiplies<>>(in);
}

Value quotient(Operands in) {
  if (in[0].is_vector() && in[1].is_number()) return scaled<std::divides<>>(in[0], in[1]);
  if (!both_integers(in)) return arithmetic<std::divides<>>(in);
  return in[1].data.x == 0 ? kUnset : Value::integer(std::trunc(in[0].data.x / in[1].data.x));
}

Value modulo(Operands in) {
  if (!both_integers(in) || in[1].data.x == 0) return kUnset;
  return Value::integer(std::fmod(in[0].data.x, in[1].data.x));
}

Value power(Operands in) {
  if (!in[0].is_number() || !in[1].is_number()) return kUnset;
  const double result = portable::pow(in[0].data.x, in[1].data.x);
  if (!both_integers(in)) return Value::number(result);
  return Value::integer(in[1].data.x < 0 ? std::trunc(result) : std::round(result));
}

/// Integers live in doubles here, and so are exact only to 53 bits.
std::optional<std::int64_t> bits_of(const Value& value) {
  if (value.kind != ValueKind::Integer || !(std::abs(value.data.x) <= 0x1p53)) return std::nullopt;
  return static_cast<std::int64_t>(value.data.x);
}

template <typename Combine>
Value bitwise(Operands in) {
  const auto a = bits_of(in[0]);
  const auto b = bits_of(in[1]);
  return a && b ? Value::integer(static_cast<double>(Combine()(*a, *b))) : kUnset;
}

template <bool kLeft>
Value shift(Operands in) {
  const auto a = bits_of(in[0]);
  const auto b = bits_of(in[1]);
  if (!a || !b || *a < 0 || *b < 0 || *b > 62) return kUnset;
  const auto factor = static_cast<double>(std::int64_t{1} << *b);
  return Value::integer(kLeft ? in[0].data.x * factor : std::floor(in[0].data.x / factor));
}

Value negation(Operands in) {
  return in[0].is_number() || in[0].is_vector() ? Value{in[0].kind, -in[0].data} : kUnset;
}

Value denial(Operands in) { return Value::boolean(!is_true(in[0])); }

constexpr std::array kInfixOperators = std::to_array<Operator>({
    {"or", 1, logic<std::logical_or<>>},
    {"||", 1, logic<std::logical_or<>>},
    {"and", 2, logic<std::logical_and<>>},
    {"&&", 2, logic<std::logical_and<>>},
    {"in", 4, membership},
    {"==", 5, equality<true>},
    {"!=", 5, equality<false>},
    {"<", 5, ordering<std::less<>>},
    {"<=", 5, ordering<std::less_equal<>>},
    {">", 5, ordering<std::greater<>>},
    {">=", 5, ordering<std::greater_equal<>>},
    {"|", 6, bitwise<std::bit_or<>>},
    {"^", 7, bitwise<std::bit_xor<>>},
    {"&", 8, bitwise<std::bit_and<>>},
    {"<<", 9, shift<true>},
    {">>", 9, shift<false>},
    {"+", 10, arithmetic<std::plus<>>},
    {"-", 10, arithmetic<std::minus<>>},
    {"*", 11, product},
    {"/", 11, quotient},
    {"%", 11, modulo},
    {"**", 13, power},
});

constexpr std::array kPrefixOperators =
    std::to_array<Operator>({{"not", 3, denial}, {"!", 3, denial}, {"-", 12, negation}});

}  // namespace

const Operator* find_infix(std::string_view name) {
  const Index found = index_of(kInfixOperators, name);
  return found == kNone ? nullptr : &kInfixOperators[found];
}

const Operator* find_prefix(std::string_view name) {
  const Index found = index_of(kPrefixOperators, name);
  return found == kNone ? nullptr : &kPrefixOperators[found];
}

}  // namespace gaitkeeper::sim::godot
