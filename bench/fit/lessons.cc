#include "bench/fit/lessons.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "bench/data_set.h"
#include "bench/fit/invented.h"
#include "store/tokens.h"

namespace hydrastore::bench {
namespace {

using formats::Link;
using store::kSides;
using store::kSource;
using store::kTarget;
using store::Side;

std::uint64_t Lot(const Link& link) { return store::StableHash(link.source + '\t' + link.target); }

void LeaveOut(const Link& link, Side side, std::array<Ids, 2>& left_out) {
  left_out[side].insert(side == kSource ? link.source : link.target);
}

// Hides the seeds of one fold, 0 or 1, and those that have lost an end.
Job MakeJob(const std::filesystem::path& data_set, std::span<const Link> seeds, unsigned fold,
            const std::array<Ids, 2>& left_out) {
  Job job{ReadSide(data_set, "source", left_out[kSource]),
          ReadSide(data_set, "target", left_out[kTarget]),
          {},
          {}};
  for (const Link& seed : seeds) {
    const bool whole =
        !left_out[kSource].contains(seed.source) && !left_out[kTarget].contains(seed.target);
    (whole && Lot(seed) % 2 != fold ? job.shown : job.hidden).push_back(seed);
  }
  return job;
}

// Some of the hidden seeds lose an end, so that "no match" is right for the other.
Job Whole(const std::filesystem::path& data_set, std::span<const Link> seeds, unsigned fold) {
  constexpr unsigned kOrphanOneIn = 6;  // On each side.
  std::array<Ids, 2> left_out;
  for (const Link& seed : seeds) {
    const std::uint64_t side = Lot(seed) / 2 % kOrphanOneIn;
    if (Lot(seed) % 2 == fold && side < 2) LeaveOut(seed, static_cast<Side>(side), left_out);
  }
  return MakeJob(data_set, seeds, fold, left_out);
}

// Most linked pairs lose an end, so that their look-alikes are free to be taken for them.
Job Apart(const std::filesystem::path& data_set, std::span<const Link> seeds,
          std::span<const Link> confident) {
  constexpr unsigned kKeptOneIn = 7;
  std::array<Ids, 2> left_out;
  for (const auto links : {seeds, confident}) {
    for (const Link& link : links) {
      const std::uint64_t lot = Lot(link) / 2;
      if (lot % kKeptOneIn != 0) LeaveOut(link, static_cast<Side>(lot / kKeptOneIn % 2), left_out);
    }
  }
  return MakeJob(data_set, seeds, 0, left_out);
}

// The target keeps a few of its facts, and the engine gets a few of the seeds.
Job Thin(const std::filesystem::path& data_set, std::span<const Link> seeds) {
  constexpr unsigned kKeptOneIn = 5;
  Job job{ReadSide(data_set, "source"), {}, {}, {}};
  std::uint64_t row = 0;
  Ids left;
  ReadSide(
      data_set, "target",
      [&](const Fact& fact) {
        if (++row % kKeptOneIn != 0) return Result<>();
        left.emplace(fact.head);
        left.emplace(fact.tail);
        return job.target.AddFact(fact);
      },
      [](std::string_view /*id*/, std::string_view /*name*/) { return Result<>(); });
  for (const Link& seed : seeds) {
    (left.contains(seed.target) && Lot(seed) % 3 == 0 ? job.shown : job.hidden).push_back(seed);
  }
  return job;
}

Job Cold(const std::filesystem::path& data_set, const std::vector<Link>& seeds) {
  return {ReadSide(data_set, "source"), ReadSide(data_set, "target"), {}, seeds, /*cold=*/true};
}

bool BothHaveNames(const Examples& examples) {
  return std::ranges::any_of(examples.choices[kSource], [](const Choice& choice) {
    return !choice.options.empty() && choice.options[0].terms[align::kBothNamed] > 0;
  });
}

// Appends the choices, with weights that sum to `weight`.
void Take(Examples examples, double weight, std::vector<Choice>& all) {
  const auto count =
      static_cast<double>(examples.choices[kSource].size() + examples.choices[kTarget].size());
  for (std::vector<Choice>& choices : examples.choices) {
    for (Choice& choice : choices) {
      choice.weight *= weight / count;
      if (!choice.options.empty()) all.push_back(std::move(choice));
    }
  }
}

// The orphans stand for the graph's own share of them. The engine's estimate of that takes in the
// undecided too, which matters the more, the smaller it is.
void WeighOrphans(Examples& examples) {
  for (const Side side : kSides) {
    std::vector<Choice>& choices = examples.choices[side];
    const double estimate = examples.loose[side];
    const double loose = std::clamp(estimate * estimate, 0.01, 0.6);
    const double orphans = static_cast<double>(std::ranges::count_if(choices, &Choice::alone)) /
                           static_cast<double>(choices.size());
    for (Choice& choice : choices) {
      choice.weight = choice.alone ? loose / orphans : (1 - loose) / (1 - orphans);
    }
  }
}

// Most of a choice's loss is in whether to match at all, which would leave little say to the terms
// that only tell candidates apart.
void AddRankings(std::vector<Choice>& all) {
  constexpr double kWeight = 3;
  for (std::size_t at = all.size(); at-- > 0;) {
    if (std::ranges::none_of(all[at].options, &Option::right)) continue;
    Choice ranking{
        .options = all[at].options, .weight = kWeight * all[at].weight, .must_match = true};
    all.push_back(std::move(ranking));
  }
}

}  // namespace

std::vector<Choice> LearnFromDataSet(const std::filesystem::path& data_set) {
  const std::vector<Link> seeds = formats::ReadLinks(data_set / "seeds.tsv");
  std::vector<Choice> all;
  std::vector<Link> confident;
  bool named = false;
  for (const unsigned fold : {0, 1}) {
    Examples examples = Collect(Whole(data_set, seeds, fold));
    confident = std::move(examples.confident);
    named = BothHaveNames(examples);
    WeighOrphans(examples);
    Take(std::move(examples), 1, all);
  }
  // Without names, a graph that is cut apart has hardly any evidence left.
  if (named) Take(Collect(Apart(data_set, seeds, confident)), 1, all);
  // These weigh less, being harsher than most real jobs.
  Take(Collect(Thin(data_set, seeds)), 0.25, all);
  Take(Collect(Cold(data_set, seeds)), 0.25, all);
  AddRankings(all);
  return all;
}

std::vector<Choice> LearnFromInventedJobs() {
  constexpr unsigned kJobs = 240;
  std::vector<Choice> all;
  for (unsigned seed = 0; seed < kJobs; ++seed) Take(Collect(InventJob(seed)), 5.0 / kJobs, all);
  for (Choice& choice : all) {
    choice.look_alike =
        choice.alone && std::ranges::any_of(choice.options, [](const Option& option) {
          return option.terms[align::kWordsShared] > 0 || option.terms[align::kColleagues] < 0;
        });
  }
  return all;
}

}  // namespace hydrastore::bench
