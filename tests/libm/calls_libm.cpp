#include <cmath>

double calls_libm(double angle, float y, float x) {
  return std::sin(angle) + std::atan2(y, x) + std::fmod(angle, 2.0);
}
