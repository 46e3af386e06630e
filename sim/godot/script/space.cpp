#include "sim/godot/script/space.h"

#include "sim/expr/senses.h"
#include "sim/math/portable.h"

namespace gaitkeeper::sim::godot {
namespace {

enum SpaceCall : int {
  kToGodotAxes = kFirstSpaceCall,
  kToGodotSpace,
  kToMetres,
  kPlanar,
  kHeading,
  kAngleFrom,
  kRotate,
};

/// From X forward, Y right and Z up.
Vec3 to_godot_axes(const double* v) { return {v[1], v[2], 0 - v[0]}; }

/// Like a scenario's yaw: degrees, 0 for forward, positive to the right.
double heading_from(const double* v, double yaw) {
  if (v[0] == 0 && v[2] == 0) return 0;
  return wrap_degrees(degrees(portable::atan2(v[0], -v[2])) - yaw);
}

Vec3 turned_right(const double* v, double angle) {
  const double c = portable::cos(radians(angle));
  const double s = portable::sin(radians(angle));
  return {v[0] * c - v[2] * s, v[1], v[0] * s + v[2] * c};
}

}  // namespace

std::optional<expr::Term> compile_space_sense(expr::Compiler& compiler, const std::string& name) {
  std::optional<expr::Term> sense = expr::compile_sense(compiler, name);
  if (!sense) return std::nullopt;
  if (sense->type.kind == expr::Kind::Vector) {
    return compiler.host(expr::kVector, name == "move" ? kToGodotAxes : kToGodotSpace, kNone,
                         {*sense});
  }
  const bool is_length = name == "speed" || name == "gravity" || name.ends_with("_distance");
  return is_length ? compiler.host(expr::kNumber, kToMetres, kNone, {*sense}) : sense;
}

std::optional<expr::Term> compile_space_call(expr::Compiler& compiler, const expr::Syntax& call) {
  using expr::kNumber;
  using expr::kVector;
  const auto with = [&](const expr::Type& result, SpaceCall function, std::string_view usage,
                        const std::vector<expr::Type>& types) {
    compiler.require_arguments(call, count(types), count(types), usage);
    std::vector<expr::Term> arguments;
    arguments.reserve(types.size());
    for (Index i = 0; i < count(types); ++i) {
      arguments.push_back(compiler.compile_as(call.children[i], types[i]));
    }
    return compiler.host(result, function, kNone, arguments);
  };
  const std::string& name = call.text;
  if (name == "planar") return with(kVector, kPlanar, "vector", {kVector});
  if (name == "heading") return with(kNumber, kHeading, "vector", {kVector});
  if (name == "angle_from") return with(kNumber, kAngleFrom, "vector, yaw", {kVector, kNumber});
  if (name == "rotate") return with(kVector, kRotate, "vector, degrees", {kVector, kNumber});
  return std::nullopt;
}

void run_space_call(int function, const double* in, double* out) {
  const auto put = [&](const Vec3& v) {
    for (int axis = 0; axis < 3; ++axis) out[axis] = v[axis];
  };
  switch (static_cast<SpaceCall>(function)) {
    case kToGodotAxes:
      return put(to_godot_axes(in));
    case kToGodotSpace:
      return put(to_godot_axes(in) / kCentimetresPerMetre);
    case kToMetres:
      *out = *in / kCentimetresPerMetre;
      return;
    case kPlanar:
      return put({in[0], 0, in[2]});
    case kHeading:
      *out = heading_from(in, 0);
      return;
    case kAngleFrom:
      *out = heading_from(in, in[3]);
      return;
    case kRotate:
      return put(turned_right(in, in[3]));
  }
}

}  // namespace gaitkeeper::sim::godot
