#include "sim/math/blend_space.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "sim/math/portable.h"
#include "sim/math/random.h"

namespace gaitkeeper::sim {
namespace {

using Points = std::vector<Vec2>;
using Weights = std::vector<double>;

Weights weights_at(const Points& points, Vec2 at) {
  Weights weights(points.size(), -1);
  BlendSpace(points).weigh(at, weights);
  return weights;
}

auto are_near(const Weights& expected) {
  return testing::Pointwise(testing::DoubleNear(1e-9), expected);
}

Points grid_of(int side, double spacing, double turn = 0) {
  const Vec2 across{portable::cos(turn), portable::sin(turn)};
  Points points;
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    points.push_back(across * (spacing * row) + Vec2(-across.y, across.x) * (spacing * (i % side)));
  }
  return points;
}

/// Subsets of a turned lattice: full of duplicates, lines and circles, all slightly off by
/// rounding.
Points awkward_points(Random& random) {
  const Points lattice = grid_of(4, 0.3, random.chance(0.3) ? 0 : random.between(0, kPi));
  Points points(1 + random.below(14));
  for (Vec2& point : points) point = lattice[random.below(16)];
  return points;
}

TEST(BlendSpace, InsideATriangleWeightsAreAreaRatios) {
  EXPECT_THAT(weights_at({{0, 0}, {4, 0}, {0, 2}}, {1, 1}), are_near({0.25, 0.25, 0.5}));
}

TEST(BlendSpace, OutsideTheHullTheNearestSegmentCounts) {
  const Points points{{0, 0}, {4, 0}, {0, 2}};
  EXPECT_THAT(weights_at(points, {1, -5}), are_near({0.75, 0.25, 0}));
  EXPECT_THAT(weights_at(points, {1, -1e12}), are_near({0.75, 0.25, 0}));
  EXPECT_THAT(weights_at(points, {9, -1}), are_near({0, 1, 0}));
}

TEST(BlendSpace, AKiteIsSplitAlongItsShortDiagonal) {
  EXPECT_THAT(weights_at({{-5, 0}, {5, 0}, {0, 1}, {0, -1}}, {0, 0}), are_near({0, 0, 0.5, 0.5}));
}

TEST(BlendSpace, CollinearPointsBlendBetweenNeighbours) {
  EXPECT_THAT(weights_at({{3, 0}, {0, 0}, {1, 0}}, {1.5, 7}), are_near({0.25, 0, 0.75}));
  EXPECT_THAT(weights_at({{0.1, 0.3}, {0.3, 0.9}, {0.2, 0.6}}, {0.15, 0.45}),
              are_near({0.5, 0, 0.5}));
}

TEST(BlendSpace, APointOnTheOutlineBarRoundingKeepsItsWeightFromOutside) {
  EXPECT_THAT(weights_at({{0, 0}, {1, 0}, {0, 1}, {0.7, 0.2999999999}}, {1.7, 1.2999999999}),
              are_near({0, 0, 0, 1}));
}

TEST(BlendSpace, PointsAtOnePlaceShareTheirWeight) {
  EXPECT_THAT(weights_at({{2, 2}}, {9, 9}), are_near({1}));
  EXPECT_THAT(weights_at({{2, 2}, {2, 2}}, {9, 9}), are_near({0.5, 0.5}));
  EXPECT_THAT(weights_at({{0, 0}, {1, 0}, {0, 0}}, {0.2, 0}), are_near({0.4, 0.2, 0.4}));
}

TEST(BlendSpace, TheOrderOfCocircularPointsDoesNotMatter) {
  Points points = grid_of(3, 0.1);
  Weights forwards = weights_at(points, {0.13, 0.06});
  std::reverse(points.begin(), points.end());
  std::reverse(forwards.begin(), forwards.end());
  EXPECT_THAT(weights_at(points, {0.13, 0.06}), are_near(forwards));
}

TEST(BlendSpace, WeightsSumToOneAndAreContinuousAlongAnyPath) {
  constexpr int kSteps = 300;
  Random random(3);
  for (int round = 0; round < 150; ++round) {
    const Points points = awkward_points(random);
    const BlendSpace space(points);
    const Vec2 from{random.between(-1.5, 1.5), random.between(-1.5, 1.5)};
    const Vec2 stride = (points.back() - from) * (2.0 / kSteps);
    // No triangle of the lattice is lower than this, which bounds how fast a weight can change.
    const double most_change = sim::length(stride) / 0.07;
    Weights before;
    Weights weights(points.size());
    for (int step = 0; step <= kSteps; ++step, before = weights) {
      space.weigh(from + stride * static_cast<double>(step), weights);
      ASSERT_NEAR(std::accumulate(weights.begin(), weights.end(), 0.0), 1, 1e-12) << round;
      for (std::size_t i = 0; i < before.size(); ++i) {
        ASSERT_GE(weights[i], 0) << round;
        ASSERT_NEAR(weights[i], before[i], most_change) << round;
      }
    }
  }
}

TEST(BlendSpace, AThousandPointsReproduceTheQuery) {
  const Points points = grid_of(32, 0.1, 0.4);
  const Triangulation mesh = triangulate(points);
  EXPECT_EQ(mesh.triangles.size(), 2 * 31 * 31);
  EXPECT_EQ(mesh.boundary.size(), 4 * 31);
  const Weights weights = weights_at(points, {0.77, 2.01});
  Vec2 mean{0};
  for (std::size_t i = 0; i < points.size(); ++i) mean += points[i] * weights[i];
  EXPECT_NEAR(sim::length(mean - Vec2(0.77, 2.01)), 0, 1e-12);
}

TEST(Triangulation, NoPointLiesInsideATrianglesCircle) {
  Random random(4);
  Points points(100);
  for (Vec2& point : points) point = {random.unit(), random.unit()};
  const Triangulation mesh = triangulate(points);
  EXPECT_EQ(mesh.triangles.size(), 2 * points.size() - 2 - mesh.boundary.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec2 u = points[b] - points[a];
    const Vec2 v = points[c] - points[a];
    const Vec2 centre = (Vec2(v.y, -v.x) * sim::dot(u, u) - Vec2(u.y, -u.x) * sim::dot(v, v)) /
                        (2 * (u.x * v.y - u.y * v.x));
    for (const Vec2& point : points) {
      ASSERT_GE(sim::length(point - points[a] - centre), sim::length(centre) - 1e-9);
    }
  }
}

}  // namespace
}  // namespace gaitkeeper::sim
