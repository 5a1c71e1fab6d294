#include "tests/support/generated_pair.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace hydrastore::test {
namespace {

double SharedOver(const Links& a, const Links& b, std::size_t total) {
  const auto shared = std::ranges::count_if(a, [&](const auto& link) {
    return b.contains(link.first) && b.at(link.first) == link.second;
  });
  return static_cast<double>(shared) / static_cast<double>(total);
}

}  // namespace

GeneratedPair::GeneratedPair(int people, unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const int institutions = people / 8;
  std::vector<int> shuffled(people + institutions);
  std::iota(shuffled.begin(), shuffled.end(), 0);
  std::ranges::shuffle(shuffled, random);
  const auto in_source = [](int entity) { return 's' + std::to_string(entity); };
  const auto in_target = [&](int entity) { return 't' + std::to_string(shuffled[entity]); };
  const auto day = [&](int year) {
    return std::to_string(year) + "-0" + std::to_string(2 + below(8)) + '-' +
           std::to_string(10 + below(18));
  };

  for (int person = 0; person < people; ++person) {
    const int born = 1800 + below(180);
    for (int fact = 4 + below(5); fact > 0; --fact) {
      const int relation = below(5);
      // The product of two draws makes some institutions hubs.
      const int other = relation == 0
                            ? below(people)
                            : people + below(institutions) * below(institutions) / institutions;
      const int year = born + 20 + below(30);
      const bool dated = below(4) > 0;
      const std::string start = dated ? day(year) : "";
      const std::string end = dated ? day(year + 1 + below(9)) : "";
      const std::size_t precision = below(3) == 0 ? 4 : 10;
      if (below(8) > 0) {
        source.push_back({in_source(person), 'r' + std::to_string(relation), in_source(other),
                          start.substr(0, precision), end.substr(0, precision)});
        truth[in_source(person)] = in_target(person);
        truth[in_source(other)] = in_target(other);
      }
      if (below(8) > 0) {
        target.push_back(
            {in_target(person), 'p' + std::to_string(9 - relation), in_target(other), start, end});
      }
    }
  }
}

void GeneratedPair::LoadInto(TestDatabase& database, WriteOptions options) const {
  database.Add("target", target, {}, options);
  database.Add("source", source, {}, options);
}

double GeneratedPair::Precision(const Links& links) const {
  return SharedOver(links, truth, links.size());
}

double GeneratedPair::Recall(const Links& links) const {
  return SharedOver(links, truth, truth.size());
}

}  // namespace hydrastore::test
