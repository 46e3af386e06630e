#include <algorithm>
#include <cmath>

#include "runner/check/explore/levers.h"
#include "sim/math/portable.h"

namespace gaitkeeper::runner::explore {
namespace {

bool is_word_character(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

sim::Vec2 draw_stick(const Lever& lever, const sim::Vec2& current, sim::Random& random) {
  const int choice = random.below(10);
  if (choice < 2 && lever.lowest == 0) return sim::Vec2(0);
  if (choice < 4 && current != sim::Vec2(0)) return sim::Vec2(0) - current;
  sim::Vec2 direction = sim::direction_of(current);
  if (choice > 4 || current == sim::Vec2(0)) {
    const double angle =
        sim::radians(random.chance(0.7) ? 45.0 * random.below(8) : random.between(0, 360));
    direction = {sim::portable::cos(angle), sim::portable::sin(angle)};
  }
  const double tilt = choice != 4 && random.chance(0.7)
                          ? lever.highest
                          : random.between(lever.lowest, lever.highest);
  // Towards zero, so that the length cannot grow.
  const auto shorten = [&](double part) {
    return std::trunc(rounded(part * tilt * 100, 6)) / 100 + 0.0;
  };
  return {shorten(direction.x), shorten(direction.y)};
}

double draw_number(const Lever& lever, sim::Random& random) {
  const double width = lever.highest - lever.lowest;
  if (lever.ranged == sim::ValueKind::Integer)
    return lever.lowest + std::floor(random.unit() * (width + 1));
  const int places = width >= 100 ? 0 : width >= 0.5 ? 2 : 6;
  return std::clamp(rounded(random.between(lever.lowest, lever.highest), places), lever.lowest,
                    lever.highest);
}

}  // namespace

void add_favourite(Lever& lever, const sim::Value& value) {
  std::vector<sim::Value>& values = lever.favourites;
  if (value.kind != sim::ValueKind::Null &&
      std::find(values.begin(), values.end(), value) == values.end())
    values.push_back(value);
}

double rounded(double value, int places) {
  double scale = 1;
  for (int i = 0; i < places; ++i) scale *= 10;
  return std::floor(value * scale + 0.5) / scale + 0.0;
}

sim::Value draw_value(const Lever& lever, const sim::Value& current, sim::Random& random) {
  if (lever.ranged == sim::ValueKind::Null || (!lever.favourites.empty() && random.chance(0.6))) {
    if (lever.favourites.empty()) return current;
    const int size = sim::count(lever.favourites);
    const int pick = random.below(size);
    return lever.favourites[lever.favourites[pick] == current ? (pick + 1) % size : pick];
  }
  if (lever.kind == LeverKind::Move)
    return sim::Value::vector(draw_stick(lever, sim::Vec2(current.data), random));
  sim::Value value{lever.ranged};
  const int parts = value.is_number() ? 1 : lever.ranged == sim::ValueKind::Vector2 ? 2 : 3;
  for (int i = 0; i < parts; ++i) {
    // A vector along one axis is as telling as one between them.
    const bool on_axis = parts > 1 && lever.lowest <= 0 && lever.highest >= 0 && random.chance(0.3);
    value.data[i] = on_axis ? 0 : draw_number(lever, random);
  }
  return value;
}

bool mentions(std::string_view expression, std::string_view name) {
  // A Godot rule knows `parameters/conditions/go` as `go`.
  if (const std::size_t slash = name.rfind("/conditions/"); slash != std::string_view::npos) {
    name.remove_prefix(name.rfind('/') + 1);
  }
  for (std::size_t at = expression.find(name); at != std::string_view::npos;
       at = expression.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_word_character(expression[at - 1])) &&
        (end == expression.size() || !is_word_character(expression[end]))) {
      return true;
    }
  }
  return false;
}

std::string with_definitions(const std::string& rule, const sim::Catalog& catalog) {
  std::string text = rule;
  std::map<std::string, std::string> unmentioned = catalog.definitions;
  const auto take = [&](const auto& definition) {
    if (!mentions(text, definition.first)) return false;
    text += " ; " + definition.second;
    return true;
  };
  while (std::erase_if(unmentioned, take) > 0) {
  }
  return text;
}

}  // namespace gaitkeeper::runner::explore
