#include "sim/math/triangulation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "sim/math/wide.h"

namespace gaitkeeper::sim {
namespace {

/// A distinct place, in whole grid units: differences of these are exact.
struct Site {
  Vec2 at;
  std::size_t point{};
};

using SiteEdge = std::pair<std::size_t, std::size_t>;

constexpr int kGridBits = 40;
constexpr double kFlatHeight = 0x1p20;  // A millionth of the grid.

/// Positive when c is left of the line from a to b. The sign is exact.
double twice_area(const Vec2& a, const Vec2& b, const Vec2& c) {
  return (exact_product(b.x - a.x, c.y - a.y) - exact_product(b.y - a.y, c.x - a.x)).high;
}

bool is_on_line(const Vec2& a, const Vec2& b, const Vec2& c) {
  return std::abs(twice_area(a, b, c)) <= kFlatHeight * sim::length(b - a);
}

/// A tie is "no", so flipping ends, and rounding does not choose a square's diagonal.
bool is_inside_circle(const std::array<Vec2, 3>& triangle, const Vec2& point) {
  double sum = 0;
  double size = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec2 arm = triangle[i] - point;
    const double term =
        sim::dot(arm, arm) * twice_area(point, triangle[(i + 1) % 3], triangle[(i + 2) % 3]);
    sum += term;
    size += std::abs(term);
  }
  return sum > 1e-9 * size;
}

/// Sorted by x, then y.
std::vector<Site> find_sites(std::span<const Vec2> points, std::vector<std::size_t>& first) {
  Vec2 low = points.front();
  for (const Vec2& p : points) low = {std::min(low.x, p.x), std::min(low.y, p.y)};
  double size = 0;  // Halved, so that the widest span of doubles does not overflow.
  for (const Vec2& p : points) size = std::max({size, p.x / 2 - low.x / 2, p.y / 2 - low.y / 2});
  int twos = 0;
  std::frexp(size, &twos);
  const auto snap = [&](double value, double lowest) {
    return std::floor(std::ldexp(value / 2 - lowest / 2, kGridBits - twos) + 0.5);
  };

  std::map<std::pair<double, double>, std::size_t> places;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::pair place{snap(points[i].x, low.x), snap(points[i].y, low.y)};
    first.push_back(places.try_emplace(place, i).first->second);
  }
  std::vector<Site> sites;
  sites.reserve(places.size());
  for (const auto& [place, point] : places) sites.push_back({{place.first, place.second}, point});
  return sites;
}

/// Puts the sites in order along their line, if they have one.
bool sort_if_collinear(std::vector<Site>& sites) {
  const auto furthest_from = [&](Vec2 from) {
    return std::max_element(sites.begin(), sites.end(),
                            [&](const Site& a, const Site& b) {
                              return sim::length(a.at - from) < sim::length(b.at - from);
                            })
        ->at;
  };
  const Vec2 end = furthest_from(sites.front().at);
  const Vec2 start = furthest_from(end);
  for (const Site& site : sites) {
    if (!is_on_line(start, end, site.at)) return false;
  }
  std::stable_sort(sites.begin(), sites.end(), [&](const Site& a, const Site& b) {
    return sim::dot(a.at - start, end - start) < sim::dot(b.at - start, end - start);
  });
  return true;
}

class SiteMesh {
 public:
  explicit SiteMesh(std::span<const Site> sites) : sites_(sites) {
    sweep();
    flip_to_delaunay();
  }

  void finish(Triangulation& out) {
    for (const auto& [a, b] : peel_outline()) {
      out.boundary.push_back({sites_[a].point, sites_[b].point});
    }
    for (const auto& [edge, c] : apex_) {
      const auto [a, b] = edge;
      if (a < b && a < c) {
        out.triangles.push_back({sites_[a].point, sites_[b].point, sites_[c].point});
      }
    }
  }

 private:
  [[nodiscard]] const Vec2& at(std::size_t site) const { return sites_[site].at; }

  void add(std::size_t a, std::size_t b, std::size_t c) {
    apex_[{a, b}] = c;
    apex_[{b, c}] = a;
    apex_[{c, a}] = b;
  }

  /// Left to right, joining each site to the edges of the lower and upper hull that it sees.
  void sweep() {
    std::vector<std::size_t> lower;
    std::vector<std::size_t> upper;
    for (std::size_t site = 0; site < sites_.size(); ++site) {
      const auto turn = [&](const std::vector<std::size_t>& hull) {
        return hull.size() < 2 ? 0 : twice_area(at(hull.end()[-2]), at(hull.back()), at(site));
      };
      for (; turn(lower) < 0; lower.pop_back()) add(lower.back(), lower.end()[-2], site);
      for (; turn(upper) > 0; upper.pop_back()) add(upper.end()[-2], upper.back(), site);
      lower.push_back(site);
      upper.push_back(site);
    }
  }

  void flip_to_delaunay() {
    std::vector<SiteEdge> unchecked;
    for (const auto& [edge, apex] : apex_) {
      if (edge.first < edge.second) unchecked.push_back(edge);
    }
    while (!unchecked.empty()) {
      const auto [a, b] = unchecked.back();
      unchecked.pop_back();
      const auto left = apex_.find({a, b});
      const auto right = apex_.find({b, a});
      if (left == apex_.end() || right == apex_.end()) continue;
      const std::size_t c = left->second;
      const std::size_t d = right->second;
      if (!is_inside_circle({at(a), at(b), at(c)}, at(d))) continue;
      apex_.erase(left);
      apex_.erase(right);
      add(a, d, c);
      add(d, b, c);
      unchecked.insert(unchecked.end(), {{a, d}, {d, b}, {b, c}, {c, a}});
    }
  }

  /// Removes flat triangles from the outside in, and returns the outline that is left.
  std::set<SiteEdge> peel_outline() {
    std::vector<SiteEdge> exposed;
    for (const auto& [edge, apex] : apex_) {
      if (!apex_.contains({edge.second, edge.first})) exposed.push_back(edge);
    }
    std::set<SiteEdge> outline;
    while (!exposed.empty()) {
      const auto [a, b] = exposed.back();
      exposed.pop_back();
      const auto inside = apex_.find({a, b});
      const std::size_t c = inside == apex_.end() ? a : inside->second;
      if (sim::dot(at(a) - at(c), at(b) - at(c)) >= 0 || !is_on_line(at(a), at(b), at(c))) {
        outline.emplace(std::min(a, b), std::max(a, b));
        continue;
      }
      for (const SiteEdge& side : {SiteEdge{a, b}, {b, c}, {c, a}}) apex_.erase(side);
      exposed.insert(exposed.end(), {{a, c}, {c, b}});
    }
    return outline;
  }

  std::span<const Site> sites_;
  std::map<SiteEdge, std::size_t> apex_;  ///< The third corner of the triangle left of each edge.
};

}  // namespace

Triangulation triangulate(std::span<const Vec2> points) {
  Triangulation result;
  if (points.empty()) return result;
  std::vector<Site> sites = find_sites(points, result.first_at_place);
  if (sort_if_collinear(sites)) {
    for (std::size_t i = 1; i < sites.size(); ++i) {
      result.boundary.push_back({sites[i - 1].point, sites[i].point});
    }
  } else {
    SiteMesh(sites).finish(result);
  }
  return result;
}

}  // namespace gaitkeeper::sim
