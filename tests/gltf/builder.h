#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "runner/load/gltf/gltf.h"

namespace gaitkeeper::runner::gltf_test {

using Json = nlohmann::json;

inline constexpr int kByte = 5120;
inline constexpr int kUnsignedByte = 5121;
inline constexpr int kShort = 5122;
inline constexpr int kUnsignedShort = 5123;
inline constexpr int kFloat = 5126;

/// A hip and a knee, and a clip that moves the knee: accessor 0 has its times, 1 its values.
struct Builder {
  Json json = Json::parse(R"({
    "asset": {"version": "2.0"},
    "nodes": [{"name": "knee"}, {"name": "hip", "children": [0]}],
    "animations": [{"name": "Walk", "samplers": [{"input": 0, "output": 1}],
                    "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]
  })");
  std::string binary;

  Builder() {
    accessor<float>({0, 0.6F}, "SCALAR", 2);
    accessor<float>({1, 2, 3, 4, 5, 6}, "VEC3", 2);
  }

  template <typename T>
  int view(const std::vector<T>& numbers) {
    const std::size_t size = numbers.size() * sizeof(T);
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", size}});
    binary.append(reinterpret_cast<const char*>(numbers.data()), size);
    binary.resize((binary.size() + 3) / 4 * 4);
    json["buffers"][0]["byteLength"] = binary.size();
    return static_cast<int>(json["bufferViews"].size()) - 1;
  }

  template <typename T>
  int accessor(const std::vector<T>& numbers, const char* type, int count, int component = kFloat) {
    const int index = view(numbers);
    json["accessors"].push_back({{"bufferView", index},
                                 {"componentType", component},
                                 {"normalized", component != kFloat},
                                 {"type", type},
                                 {"count", count}});
    return static_cast<int>(json["accessors"].size()) - 1;
  }

  Json& sampler() { return json["animations"][0]["samplers"][0]; }
  Json& target() { return json["animations"][0]["channels"][0]["target"]; }

  [[nodiscard]] std::string glb() const {
    const auto word = [](std::size_t number) {
      const auto value = static_cast<std::uint32_t>(number);
      return std::string(reinterpret_cast<const char*>(&value), sizeof value);
    };
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string chunks =
        word(text.size()) + "JSON" + text + word(binary.size()) + "BIN" + '\0' + binary;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

  [[nodiscard]] GltfFile load() const { return parse_gltf(glb(), "hero.glb"); }
  [[nodiscard]] sim::BoneTrack track() const { return load().animations.at(0).tracks.at(0); }
};

}  // namespace gaitkeeper::runner::gltf_test
