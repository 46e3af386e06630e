#include "sim/godot/geometry.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace gaitkeeper::sim::godot {
namespace {

using Side = std::pair<Index, Index>;
using Corners = std::array<Point, 3>;

/// Bowyer and Watson's incremental triangulation, inside one huge triangle.
class Mesh {
 public:
  explicit Mesh(const std::vector<BlendPoint>& points) : real_count_(count(points)) {
    Point low = points.front().at;
    Point size;
    for (const BlendPoint& point : points) {
      vertices_.push_back(point.at);
      const Point high{std::max(low.x + size.x, point.at.x), std::max(low.y + size.y, point.at.y)};
      low = {std::min(low.x, point.at.x), std::min(low.y, point.at.y)};
      size = high - low;
    }
    const Point middle = low + size * 0.5F;
    const float span = std::max(size.x, size.y);
    for (const Point reach : {Point{-16, -1}, Point{0, 16}, Point{16, -1}}) {
      vertices_.push_back(middle + reach * span);
    }
    add_face({real_count_, real_count_ + 1, real_count_ + 2});
  }

  void insert(Index vertex) {
    const auto encloses = [&](const Face& face) {
      return squared_distance(vertices_[vertex], face.centre) < face.squared_radius;
    };
    std::vector<Side> rim;
    for (auto face = faces_.rbegin(); face != faces_.rend(); ++face) {
      if (!encloses(*face)) continue;
      for (Index i = 0; i < 3; ++i) {
        const Side side = std::minmax(face->corners[i], face->corners[(i + 1) % 3]);
        if (std::erase(rim, side) == 0) rim.push_back(side);
      }
    }
    std::erase_if(faces_, encloses);
    for (const auto& [first, second] : rim) add_face({first, second, vertex});
  }

  [[nodiscard]] std::vector<Triangle> real_triangles() const {
    std::vector<Triangle> triangles;
    for (Face face : faces_) {
      std::sort(face.corners.begin(), face.corners.end());
      if (face.corners.back() < real_count_) triangles.push_back(face.corners);
    }
    return triangles;
  }

 private:
  struct Face {
    Triangle corners;
    Point centre;
    float squared_radius;
  };

  void add_face(const Triangle& corners) {
    const Point origin = vertices_[corners[0]];
    const Point u = vertices_[corners[1]] - origin;
    const Point v = vertices_[corners[2]] - origin;
    const Point normal = v * dot(u, u) - u * dot(v, v);
    const float divisor = cross(u, v) * 2;
    // Three points in a line have no circle, and so never give way to a later point.
    const Point spoke = divisor == 0 ? Point{} : Point{normal.y / divisor, -normal.x / divisor};
    faces_.push_back({corners, spoke + origin, dot(spoke, spoke)});
  }

  Index real_count_;
  std::vector<Point> vertices_;
  std::vector<Face> faces_;
};

Shares only(Index point) { return {1, {point}, {1}}; }

Shares nearest_point(const BlendSpace& space, const Vec2& position) {
  const Point at{static_cast<float>(position.x), static_cast<float>(position.y)};
  const auto gap = [&](const BlendPoint& point) -> double {
    return space.planar ? squared_distance(point.at, at) : std::abs(point.at.x - position.x);
  };
  const auto nearest = std::min_element(space.points.begin(), space.points.end(),
                                        [&](auto& a, auto& b) { return gap(a) < gap(b); });
  return only(static_cast<Index>(nearest - space.points.begin()));
}

Shares neighbours_on_line(const BlendSpace& space, double x) {
  const auto place = [&](Index point) { return space.points[point].at.x; };
  Index left = kNone;
  Index right = kNone;
  for (Index i = 0; i < count(space.points); ++i) {
    if (place(i) <= x && (left == kNone || place(i) > place(left))) left = i;
    if (place(i) > x && (right == kNone || place(i) < place(right))) right = i;
  }
  if (left == kNone || right == kNone) return only(std::max(left, right));
  const float share = static_cast<float>(x - place(left)) / (place(right) - place(left));
  if (left < right) return {2, {left, right}, {1 - share, share}};
  return {2, {right, left}, {share, 1 - share}};
}

Corners corners_of(const BlendSpace& space, const Triangle& triangle) {
  return {space.points[triangle[0]].at, space.points[triangle[1]].at, space.points[triangle[2]].at};
}

bool contains(const Corners& corners, Point at) {
  const auto left_of = [&](Index from, Index to) {
    return cross(corners[from] - at, corners[to] - at) > 0;
  };
  return left_of(0, 1) == left_of(1, 2) && left_of(1, 2) == left_of(2, 0);
}

std::array<float, 3> barycentric(const Corners& corners, Point at) {
  for (Index i = 0; i < 3; ++i) {
    if (alike(at.x, corners[i].x) && alike(at.y, corners[i].y)) {
      std::array<float, 3> weights{};
      weights[i] = 1;
      return weights;
    }
  }
  const Point u = corners[1] - corners[0];
  const Point v = corners[2] - corners[0];
  const Point p = at - corners[0];
  const float gram = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v);
  if (gram == 0) return {1, 0, 0};
  const float along_u = (dot(v, v) * dot(p, u) - dot(u, v) * dot(p, v)) / gram;
  const float along_v = (dot(u, u) * dot(p, v) - dot(u, v) * dot(p, u)) / gram;
  return {1 - along_u - along_v, along_u, along_v};
}

Point foot_on_side(Point from, Point to, Point at) {
  const Point side = to - from;
  const float along = dot(side, side) < 1e-20F ? 0 : dot(side, at - from) / dot(side, side);
  if (along >= 1) return to;
  return along > 0 ? from + side * along : from;
}

Shares nearest_side(const BlendSpace& space, Point at) {
  Shares best;
  float least = std::numeric_limits<float>::infinity();
  for (const Triangle& triangle : space.triangles) {
    const Corners corners = corners_of(space, triangle);
    for (Index from = 0; from < 3; ++from) {
      const Index to = (from + 1) % 3;
      const Point foot = foot_on_side(corners[from], corners[to], at);
      const float gap = distance(foot, at);
      if (best.size > 0 && !(gap < least)) continue;
      least = gap;
      const float side = distance(corners[from], corners[to]);
      best = {3, triangle, {}};
      best.weights[to] = side == 0 ? 0 : distance(corners[from], foot) / side;
      best.weights[from] = 1 - best.weights[to];
    }
  }
  return best;
}

}  // namespace

std::vector<Triangle> triangulate(const std::vector<BlendPoint>& points) {
  if (points.size() < 3) return {};
  Mesh mesh(points);
  for (Index i = 0; i < count(points); ++i) mesh.insert(i);
  return mesh.real_triangles();
}

Shares shares_at(const BlendSpace& space, const Vec2& position) {
  if (space.points.empty()) return {};
  if (space.mode != BlendMode::Interpolated) return nearest_point(space, position);
  if (!space.planar) return neighbours_on_line(space, position.x);
  const Point at{static_cast<float>(position.x), static_cast<float>(position.y)};
  for (const Triangle& triangle : space.triangles) {
    const Corners corners = corners_of(space, triangle);
    if (contains(corners, at)) return {3, triangle, barycentric(corners, at)};
  }
  return nearest_side(space, at);
}

float sample(const Curve& curve, float x) {
  if (curve.empty()) return 0;
  const auto next = std::find_if(curve.begin(), curve.end(),
                                 [&](const CurvePoint& point) { return point.at.x >= x; });
  if (next == curve.begin()) return next->at.y;
  if (next == curve.end()) return curve.back().at.y;
  const CurvePoint& last = *(next - 1);
  const float width = next->at.x - last.at.x;
  if (negligible(width)) return next->at.y;

  // A cubic Bezier whose handles lie a third of the way in.
  const float leaving = last.at.y + width / 3 * last.slope_out;
  const float arriving = next->at.y - width / 3 * next->slope_in;
  const float t = (x - last.at.x) / width;
  const float s = 1 - t;
  return last.at.y * (s * s * s) + leaving * (s * s) * t * 3 + arriving * s * (t * t) * 3 +
         next->at.y * (t * t * t);
}

}  // namespace gaitkeeper::sim::godot
