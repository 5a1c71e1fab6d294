// Fits the built-in weights on the seeds of some data sets and on invented jobs, and prints
// align/evidence/terms.inc.

#include <Eigen/Dense>
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <span>
#include <string_view>

#include "bench/fit/lessons.h"

namespace hydrastore::bench {
namespace {

using align::kTermCount;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// A term that is "for" never gets a negative weight, so that agreement never counts against a
// pair, nor disagreement for it. One that is "set" keeps its weight.
enum Sign : std::uint8_t { kAny, kFor, kSet };
constexpr std::array kSigns = {"kAny", "kFor", "kSet"};
struct TermInfo {
  const char* name;
  Sign sign;
};
constexpr std::array<TermInfo, kTermCount> kTerms = {{
#define HYDRASTORE_TERM(name, sign, weight) {#name, sign},
#include "align/evidence/terms.inc"
#undef HYDRASTORE_TERM
}};

struct Loss {
  double value;
  VectorXd gradient;
  MatrixXd curvature;
};

// The cross-entropy of a softmax over each choice's options and "no match", with a ridge.
Loss Evaluate(std::span<const Choice> choices, const VectorXd& weights) {
  constexpr double kRidge = 2e-3;
  Loss loss{kRidge / 2 * weights.squaredNorm(), kRidge * weights,
            kRidge * MatrixXd::Identity(kTermCount, kTermCount)};
  for (const Choice& choice : choices) {
    const auto count = std::ssize(choice.options);
    MatrixXd terms(kTermCount, count);
    VectorXd logits(count);
    VectorXd right(count);
    for (Eigen::Index at = 0; at < count; ++at) {
      const Option& option = choice.options[at];
      terms.col(at) = Eigen::VectorXf::Map(option.terms.data(), kTermCount).cast<double>();
      logits[at] = terms.col(at).dot(weights) + option.offset;
      right[at] = option.right ? 1 : 0;
    }
    const VectorXd odds = logits.array().exp();
    const double all = odds.sum() + (choice.must_match ? 0 : 1);
    const VectorXd shares = odds / all;
    const VectorXd mean = terms * shares;
    loss.value += choice.weight * (std::log(all) - logits.dot(right));
    loss.gradient += choice.weight * (mean - terms * right);
    loss.curvature +=
        choice.weight * (terms * shares.asDiagonal() * terms.transpose() - mean * mean.transpose());
  }
  return loss;
}

// Newton's method, on the weights from `first` on, holding at 0 those that press against their
// bound.
VectorXd Minimise(std::span<const Choice> choices, VectorXd weights, int first) {
  constexpr int kSteps = 12;
  Loss loss = Evaluate(choices, weights);
  double length = 1;
  for (int step = 0; step < kSteps; ++step) {
    Loss free = loss;
    for (int term = 0; term < kTermCount; ++term) {
      const bool presses =
          kTerms[term].sign == kFor && weights[term] <= 0 && loss.gradient[term] > 0;
      if (!presses && term >= first && kTerms[term].sign != kSet) continue;
      free.curvature.row(term).setZero();
      free.curvature.col(term).setZero();
      free.curvature(term, term) = 1;
      free.gradient[term] = 0;
    }
    VectorXd next = weights - length * free.curvature.ldlt().solve(free.gradient);
    for (int term = 0; term < kTermCount; ++term) {
      if (kTerms[term].sign == kFor) next[term] = std::max(0.0, next[term]);
    }
    Loss there = Evaluate(choices, next);
    const bool better = there.value < loss.value;
    length = better ? std::min(1.0, 2 * length) : length / 2;
    if (!better) continue;
    weights = next;
    loss = std::move(there);
  }
  return weights;
}

void Fit(std::span<char*> data_sets) {
  std::vector<Choice> choices = LearnFromInventedJobs();
  for (const char* data_set : data_sets) {
    std::fprintf(stderr, "Aligning %s\n", data_set);
    std::ranges::move(LearnFromDataSet(data_set), std::back_inserter(choices));
  }
  const VectorXd before =
      Eigen::VectorXf::Map(align::kBuiltInWeights.data(), kTermCount).cast<double>();
  const VectorXd likeliest = Minimise(choices, before, 0);
  std::fprintf(stderr, "Loss: %.4f before, %.4f at best\n", Evaluate(choices, before).value,
               Evaluate(choices, likeliest).value);
  // A wrong merge costs more than a missed link. Only the objections hear of that, or the prior
  // of every small job would fall.
  constexpr double kCostOfAMerge = 2.5;
  for (Choice& choice : choices) choice.weight *= choice.look_alike ? kCostOfAMerge : 1;
  const VectorXd cautious = Minimise(choices, likeliest, align::kFirstObjection);
  // The examples came of the weights in the build, so a whole step would overshoot.
  const VectorXd after = (before + cautious) / 2;
  std::puts("// Name, sign and weight. Written by bench/fit; docs/method.md has the command.");
  for (int term = 0; term < kTermCount; ++term) {
    std::printf("HYDRASTORE_TERM(%s, %s, %.2f)\n", kTerms[term].name, kSigns.at(kTerms[term].sign),
                after[term]);
  }
}

}  // namespace
}  // namespace hydrastore::bench

int main(int count, char** arguments) try {
  if (count < 2) {
    std::fputs("usage: fit_weights DATA_SET_FOLDER... > terms.inc\n", stderr);
    return 2;
  }
  hydrastore::bench::Fit(std::span(arguments, count).subspan(1));
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "fit_weights: %s\n", failure.what());
  return 1;
}
