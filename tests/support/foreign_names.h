#pragma once

#include <random>
#include <string>

namespace hydrastore::test {

// Of the first half of the alphabet. The same name abroad is of the second.
inline std::string RandomName(std::mt19937& random) {
  std::string name(9, ' ');
  for (char& letter : name) letter = static_cast<char>('a' + random() % 13);
  return name;
}

inline std::string Foreign(std::string name) {
  for (char& letter : name) letter += 13;
  return name;
}

}  // namespace hydrastore::test
