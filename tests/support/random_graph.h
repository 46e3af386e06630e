#pragma once

#include <string>

#include "sim/math/random.h"
#include "sim/model/model.h"

namespace gaitkeeper::test {

/// A graph of nested machines, blends, caches, layers and slots with random switches, over the
/// numbers x0 to x3. Its clips are the shipped mannequin's, with random lengths, notifies, markers
/// and curves.
[[nodiscard]] std::string random_graph(sim::Random& random);

/// Now and then sets one of that graph's numbers, links a layer, or plays or stops a montage. Then
/// steps once, at times with a hitch.
void random_step(sim::Random& random, sim::Character& character, sim::Explanation* why = nullptr);

}  // namespace gaitkeeper::test
