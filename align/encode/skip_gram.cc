#include "align/encode/skip_gram.h"

#include <algorithm>
#include <cmath>

#include "align/encode/vectors.h"

namespace hydrastore::align {
namespace {

constexpr int kWalkLength = 8;
constexpr std::size_t kWindow = 2;
constexpr float kFirstRate = 0.2F;

// Tokens are dealt into parts, and pairs into a grid by the parts of their two tokens. The cells of
// one diagonal share no vector, so threads learn from them at once, without locks or races.
constexpr std::size_t kParts = 16;
constexpr std::size_t kWalksInASlice = 1024;

struct Pair {
  WalkToken centre;
  WalkToken context;
};
using Grid = std::array<std::array<std::vector<Pair>, kParts>, kParts>;

// The share of each token's mentions that is learnt from. Hubs and roles are most of any walk, and
// say the least.
std::vector<float> KeptShares(const WalkGraph& graph, WalkToken tokens) {
  constexpr float kCommon = 100;
  std::vector<float> shares(tokens);
  for (WalkToken place = 0; place < graph.places(); ++place) {
    for (const WalkGraph::Step& step : graph.steps(place)) {
      ++shares[step.place];
      ++shares[step.role];
    }
  }
  for (float& share : shares) share = std::sqrt(kCommon / std::max(share, kCommon));
  return shares;
}

class Learner {
 public:
  Learner(const WalkGraph& graph, WalkToken tokens)
      : graph_(graph), kept_(KeptShares(graph, tokens)), centres_(tokens), contexts_(tokens) {
    constexpr float kSpread = 0.2F;  // Enough that a token which is seldom met stays distinct.
    Random random(tokens);
    for (TokenRow& row : centres_) {
      for (float& value : row) value = (random.Fraction() - 0.5F) * kSpread;
    }
  }

  void Deal(std::span<const WalkToken> starts, Random random, Grid& grid) const {
    std::vector<WalkToken> walk;
    for (const WalkToken start : starts) {
      walk.clear();
      graph_.Walk(start, kWalkLength, random, walk);
      std::erase_if(walk, [&](WalkToken token) { return random.Fraction() >= kept_[token]; });
      for (std::size_t at = 1; at < walk.size(); ++at) {
        for (std::size_t before = at - std::min(at, kWindow); before < at; ++before) {
          const WalkToken a = walk[at];
          const WalkToken b = walk[before];
          grid[a % kParts][b % kParts].push_back({a, b});
          grid[b % kParts][a % kParts].push_back({b, a});
        }
      }
    }
  }

  // Uses up the pairs of one cell. Negatives are other contexts of that cell, and so are drawn by
  // their frequency.
  void Learn(std::vector<Pair>& cell, Random& random, float rate) {
    const auto learn = BestKernels().learn;
    for (const auto [centre, context] : cell) {
      std::array<float*, kContexts> rows{contexts_[context].data()};
      for (int at = 1; at < kContexts; ++at) {
        rows[at] = contexts_[cell[random.Below(cell.size())].context].data();
      }
      learn(centres_[centre].data(), rows.data(), rate);
    }
    cell.clear();
  }

  std::vector<TokenRow> Vectors() && { return std::move(centres_); }

 private:
  const WalkGraph& graph_;
  std::vector<float> kept_;
  std::vector<TokenRow> centres_;
  std::vector<TokenRow> contexts_;
};

}  // namespace

std::vector<TokenRow> SkipGram(const WalkGraph& graph, WalkToken tokens,
                               std::span<const WalkToken> starts, WorkerPool& pool) {
  Learner learner(graph, tokens);
  std::vector<Grid> slices;
  for (std::size_t done = 0; done < starts.size(); done += kParts * kWalksInASlice) {
    slices.resize(std::min(kParts, (starts.size() - done + kWalksInASlice - 1) / kWalksInASlice));
    pool.ForEachTask(slices.size(), [&](unsigned /*worker*/, std::size_t slice) {
      const std::size_t first = done + slice * kWalksInASlice;
      learner.Deal(starts.subspan(first, std::min(kWalksInASlice, starts.size() - first)),
                   Random(first), slices[slice]);
    });
    const float rate =
        kFirstRate * (1 - static_cast<float>(done) / static_cast<float>(starts.size()));
    for (std::size_t diagonal = 0; diagonal < kParts; ++diagonal) {
      pool.ForEachTask(kParts, [&](unsigned /*worker*/, std::size_t part) {
        Random random(done + diagonal * kParts + part);
        for (Grid& grid : slices)
          learner.Learn(grid[part][(part + diagonal) % kParts], random, rate);
      });
    }
  }
  return std::move(learner).Vectors();
}

}  // namespace hydrastore::align
