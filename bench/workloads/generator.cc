// Two sources on one invented world of people, bodies and places. They differ in their IDs, their
// relations, how much they know and how finely they date it.

#include <absl/strings/str_format.h>

#include <array>
#include <cmath>
#include <fstream>
#include <string>
#include <vector>

#include "align/random.h"
#include "bench/data_set.h"
#include "bench/workloads/workloads.h"

namespace hydrastore::bench {
namespace {

namespace fs = std::filesystem;
using align::Random;

// Most of a person's facts stay within a region. Its entities are numbered places first, and the
// lower a place's or a body's number, the more facts it gets.
constexpr std::uint32_t kPlaces = 50;
constexpr std::uint32_t kBodies = 250;
constexpr std::uint32_t kPeople = 2000;
constexpr std::uint32_t kRegion = kPlaces + kBodies + kPeople;
constexpr double kFactsOfARegion = 17'300;
constexpr float kAbroad = 0.2F;
constexpr float kSeeds = 0.05F;

enum Relation : std::uint32_t { kBornIn, kLiesIn, kKnows, kFirstMembership };
constexpr std::uint32_t kMemberships = 16;

struct Habits {
  const char* graph;
  float knows_entity;
  float knows_fact;
  float names;
  float dates;
  float gives_days;
  std::uint32_t relations;  // Those beyond share a name with others.
};
constexpr std::array<Habits, 2> kHabits = {
    {{"source", 0.9F, 0.85F, 0.3F, 0.6F, 0.5F, 19}, {"target", 0.9F, 0.55F, 1, 0.5F, 0.2F, 11}}};

constexpr int kYear = 12 * 28;  // Dates are days of a calendar in which every month has 28.
constexpr int kUndated = 0;

std::ofstream Table(const fs::path& file, const char* header) {
  std::ofstream table = NewFile(file);
  table << header << '\n';
  return table;
}

std::string Word(Random& random) {
  std::string word;
  for (std::uint32_t left = 2 + random.Below(2); left > 0; --left) {
    word += {"bdfghklmnprstvz"[random.Below(15)], "aeiou"[random.Below(5)]};
    if (random.Below(3) == 0) word += "lnrs"[random.Below(4)];
  }
  word[0] += 'A' - 'a';
  return word;
}

// From 0 to `count` - 1, by Zipf's law.
std::uint32_t Popular(Random& random, std::uint32_t count) {
  return std::min(count, static_cast<std::uint32_t>(std::pow(count + 1, random.Fraction()))) - 1;
}

std::string Name(std::uint32_t entity) {
  Random random(entity);
  Random given_name(Popular(random, 5000));
  return entity % kRegion < kPlaces ? Word(random) : Word(given_name) + ' ' + Word(random);
}

class Source {
 public:
  Source(const fs::path& folder, const Habits& habits, std::uint32_t entities)
      : habits_(habits),
        random_(habits.relations),
        facts_(Table(folder / (habits.graph + std::string(".tsv")),
                     "head\trelation\ttail\tstart\tend")),
        knows_(entities),
        mentioned_(entities) {
    std::ofstream names = Table(folder / (habits.graph + std::string(".names.tsv")), "id\tname");
    for (std::uint32_t entity = 0; entity < entities; ++entity) {
      knows_[entity] = Chance(habits.knows_entity);
      mentioned_[entity] = knows_[entity] && Chance(habits.names);
      if (mentioned_[entity]) names << Id(entity) << '\t' << Name(entity) << '\n';
    }
  }

  void Hear(std::uint32_t head, std::uint32_t relation, std::uint32_t tail, int start, int end) {
    if (!knows_[head] || !knows_[tail] || head == tail || !Chance(habits_.knows_fact)) return;
    mentioned_[head] = mentioned_[tail] = true;
    const bool dated = Chance(habits_.dates);
    const bool to_the_day = Chance(habits_.gives_days);
    const auto date = [&](int day) {
      if (!dated || day == kUndated) return std::string();
      if (to_the_day)
        return absl::StrFormat("%d-%02d-%02d", day / kYear, day % kYear / 28 + 1, day % 28 + 1);
      return std::to_string(day / kYear + (Chance(0.05F) ? 1 : 0));
    };
    const std::string from = date(start);
    facts_ << absl::StrFormat("%s\t%s%d\t%s\t%s\t%s\n", Id(head), habits_.graph,
                              relation % habits_.relations, Id(tail), from, date(end));
  }

  [[nodiscard]] bool Mentions(std::uint32_t entity) const { return mentioned_[entity]; }

  [[nodiscard]] std::string Id(std::uint32_t entity) const {
    return absl::StrFormat("Q%d", Random(std::uint64_t{habits_.relations} << 32U | entity).Next());
  }

 private:
  bool Chance(float share) { return random_.Fraction() < share; }

  const Habits& habits_;
  Random random_;
  std::ofstream facts_;
  std::vector<bool> knows_;
  std::vector<bool> mentioned_;
};

using Sources = std::array<Source, 2>;

void TellOfRegion(std::uint32_t region, std::uint32_t regions, Sources& sources) {
  Random random(~std::uint64_t{region});
  const auto tell = [&](auto... fact) {
    for (Source& source : sources) source.Hear(fact...);
  };
  const auto pick = [&](std::uint32_t first, std::uint32_t count) {
    const std::uint32_t where = random.Fraction() < kAbroad ? Popular(random, regions) : region;
    return where * kRegion + first + Popular(random, count);
  };
  const auto days = [&](int years) { return static_cast<int>(random.Below(years * kYear)); };
  const std::uint32_t people = region * kRegion + kPlaces + kBodies;
  for (std::uint32_t body = people - kBodies; body < people; ++body) {
    tell(body, kLiesIn, pick(0, kPlaces), kUndated, kUndated);
  }
  for (std::uint32_t person = people; person < people + kPeople; ++person) {
    int day = 2000 * kYear - std::min(days(250), days(250));
    tell(person, kBornIn, pick(0, kPlaces), day, kUndated);
    if (random.Below(2) == 0)
      tell(person, kKnows, people + random.Below(kPeople), kUndated, kUndated);
    day += 18 * kYear;
    do {
      const std::uint32_t body = pick(kPlaces, kBodies);
      const int start = day + days(2);
      day = start + days(6);
      tell(person, kFirstMembership + body % kMemberships, body, start, day);
    } while (random.Below(6) != 0);
  }
}

}  // namespace

void Generate(const fs::path& data_set, std::uint64_t facts) {
  const auto regions =
      static_cast<std::uint32_t>(std::ceil(static_cast<double>(facts) / kFactsOfARegion));
  const std::uint32_t entities = regions * kRegion;
  fs::create_directories(data_set);
  Sources sources = {Source(data_set, kHabits[0], entities),
                     Source(data_set, kHabits[1], entities)};
  for (std::uint32_t region = 0; region < regions; ++region) TellOfRegion(region, regions, sources);

  std::ofstream seeds = Table(data_set / "seeds.tsv", "source\ttarget");
  std::ofstream test = Table(data_set / "test.tsv", "source\ttarget");
  std::ofstream unmatched = Table(data_set / "unmatched.tsv", "source");
  Random random(facts);
  const auto& [source, target] = sources;
  for (std::uint32_t entity = 0; entity < entities; ++entity) {
    if (!source.Mentions(entity)) continue;
    if (target.Mentions(entity)) {
      (random.Fraction() < kSeeds ? seeds : test)
          << source.Id(entity) << '\t' << target.Id(entity) << '\n';
    } else {
      unmatched << source.Id(entity) << '\n';
    }
  }
}

}  // namespace hydrastore::bench
