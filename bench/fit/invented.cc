#include "bench/fit/invented.h"

#include <array>
#include <string>
#include <utility>

#include "align/random.h"
#include "tools/cli/or_throw.h"

namespace hydrastore::bench {
namespace {

using cli::OrThrow;
using Both = std::array<std::string, 2>;  // The source's, and the target's.

class Inventor {
 public:
  explicit Inventor(unsigned seed)
      : random_(seed),
        named_(seed % 2 == 0),
        typed_(named_ && Below(3) == 0),
        years_only_{Below(3) == 0, Below(6) == 0},
        kept_(Pick({1.F, 1.F, 1.F, 0.9F, 0.9F, 0.6F})) {}

  Job Invent() && {
    const int holders = Below(40) == 0 ? 2000 : Pick({3, 3, 5, 5, 8, 12, 30, 90, 200});
    const int offices = Pick({1, 1, 1, 2, 4});
    const bool unrelated = Below(6) == 0;
    for (int office = 0; office < offices; ++office) {
      if (unrelated) {
        AddOffice(holders, {true, false});
        AddOffice(holders, {false, true});
      } else {
        AddOffice(holders, {true, true});
      }
    }
    for (int more = named_ ? 4 + holders / 3 : 0; more > 0; --more) {
      unrelated || Below(2) == 0 ? AddLookAlikes() : AddTwoSpellings();
    }
    if (named_ && !unrelated && Below(3) == 0) AddColleagues();
    job_.cold = !unrelated && Below(3) == 0;
    return std::move(job_);
  }

 private:
  int Below(int limit) { return static_cast<int>(random_.Below(limit)); }
  template <typename Item>
  Item Pick(std::initializer_list<Item> items) {
    return items.begin()[random_.Below(items.size())];
  }

  std::string Word() {
    std::string word;
    for (int syllables = 2 + Below(3); syllables > 0; --syllables) {
      word += "bdfghklmnprstvz"[Below(15)];
      word += "aeiou"[Below(5)];
      if (Below(3) == 0) word += "lnrs"[Below(4)];
    }
    return word;
  }
  std::string GivenName() { return Word().substr(0, 4); }
  std::string Words(int count) { return count == 1 ? Word() : Word() + ' ' + Words(count - 1); }

  Write& Graph(int side) { return side == 0 ? job_.source : job_.target; }

  // The IDs of one thing, of which a graph knows once it has a fact.
  Both NewEntity() {
    const Both ids = {std::to_string(random_.Next()), std::to_string(random_.Next())};
    job_.hidden.push_back({ids[0], ids[1]});
    return ids;
  }

  void Call(int side, const Both& ids, const std::string& name, const char* type = nullptr) {
    if (named_) OrThrow(Graph(side).AddName(ids[side], name));
    if (typed_ && type != nullptr) OrThrow(Graph(side).AddFact({ids[side], "type", type}));
  }

  // `day` counts from the year 0, in years of twelve months of 28 days.
  [[nodiscard]] TimePoint Date(int side, int day) const {
    const int year = day / kDaysInAYear;
    return OrThrow(years_only_[side] ? TimePoint::Of(year)
                                     : TimePoint::Of(year, 1 + day / 28 % 12, 1 + day % 28));
  }

  // A short list is a succession. The holders of a long one overlap, as members do.
  void AddOffice(int holders, std::array<bool, 2> known) {
    const Both office = NewEntity();
    const std::string title = Word() + " of " + Word();
    int day = (2020 - std::min(4 * holders, 250) - Below(30)) * kDaysInAYear;
    for (int holder = 0; holder < holders; ++holder) {
      const Both person = NewEntity();
      const std::string name = Words(2);
      const int length = 100 + Below(7 * kDaysInAYear);
      for (const int side : {0, 1}) {
        if (!known[side] || (holder > 0 && random_.Fraction() > kept_)) continue;
        const int slip = Below(12) == 0 ? Below(9) : 0;
        OrThrow(Graph(side).AddFact({person[side],
                                     side == 0 ? "held" : "position",
                                     office[side],
                                     {Date(side, day + slip), Date(side, day + length)}}));
        Call(side, person, name, "Person");
        Call(side, office, title);
      }
      day += length * std::min(holders, 60) / holders;
    }
  }

  // Two people with one term: relatives in one body, or ministers of one cabinet.
  void AddColleagues() {
    const bool relatives = Below(2) == 0;
    const std::string family = Word();
    const Both body = NewEntity();
    const int start = (1970 + Below(40)) * kDaysInAYear + Below(kDaysInAYear);
    const int end = start + 100 + Below(7 * kDaysInAYear);
    for (const int side : {0, 1}) {
      const Both person = NewEntity();
      const Both post = relatives ? body : NewEntity();
      OrThrow(Graph(side).AddFact({person[side],
                                   side == 0 ? "held" : "position",
                                   post[side],
                                   {Date(side, start), Date(side, end)}}));
      Call(side, person, GivenName() + ' ' + (relatives ? family : Word()), "Person");
      Call(side, post, relatives ? "Council of Trade" : "Minister of " + Word());
    }
  }

  // An entity that shares no neighbour with the other graph.
  void AddStranger(int side, const Both& ids, const std::string& name, int year,
                   const char* type = "Person") {
    Call(side, ids, name, type);
    const std::string relation = {"xy"[side], "123"[Below(3)]};
    for (int facts = 1 + Below(3); facts > 0; --facts) {
      const Both other = NewEntity();
      const int day = (year + (facts - 1) * Below(10)) * kDaysInAYear + Below(kDaysInAYear);
      const Interval when =
          year == 0 ? Interval() : Interval{Date(side, day), Date(side, day + Below(2) * 900)};
      OrThrow(Graph(side).AddFact({ids[side], relation, other[side], when}));
      Call(side, other, Words(1 + Below(2)));
    }
  }

  int RecentYearOrNone() { return Below(3) == 0 ? 0 : 1970 + Below(40); }

  // Relatives are often of the same time, too.
  std::array<int, 2> TwoYears() {
    const int year = RecentYearOrNone();
    return {year, Below(2) == 0 ? year : RecentYearOrNone()};
  }

  void AddTwoSpellings() {
    const std::string first = Word();
    const std::string middle = Word();
    const std::string last = Word();
    const std::string name = first + ' ' + last;
    const Both names = Pick<Both>({
        {name, name},
        {name, name},
        {name, first + ' ' + middle + ' ' + last},
        {name, first + ' ' + middle[0] + ". " + last},
        {name, first.substr(0, 1) + ". " + last},
        {name, last + ", " + first},
        {name, name + " (" + middle + ')'},
        {name, first + 'h' + ' ' + last},
        {first + " of " + middle + ' ' + last, {first[0], middle[0], last[0]}},
    });
    const Both ids = NewEntity();
    const int swap = Below(2);
    const std::array<int, 2> years = TwoYears();
    for (const int side : {0, 1}) AddStranger(side, ids, names[side ^ swap], years[side]);
  }

  void AddLookAlikes() {
    const std::string word = Word();
    const std::string name = Word() + ' ' + word;
    const std::string family = Words(1 + Below(2));
    const int swap = Below(2);
    if (const int kind = Below(6); kind == 0 || (kind == 1 && typed_)) {  // Namesakes.
      AddStranger(swap, NewEntity(), name, 2000);
      AddStranger(1 - swap, NewEntity(), name, kind == 0 ? 1870 - Below(200) : RecentYearOrNone(),
                  kind == 0 ? "Person" : "Ship");
      return;
    }
    const std::string title = "Warden of " + word + " of " + family;
    const Both names = Pick<Both>({
        {Word() + ' ' + family, Word() + ' ' + family},
        {GivenName() + ' ' + family, GivenName() + ' ' + family},
        {GivenName() + ' ' + family, GivenName() + ' ' + family},
        {Word() + ' ' + family, Word() + ' ' + family},
        {name, word},
        {"Police (" + family + ')', family},
        {"University of " + family, family},
        {"Member of " + name, name},
        {family + " Harbour Board", family},
        {family + " (album)", family + " (ship)"},
        {"Deputy " + title, title},
        {family + ' ' + Word() + " rowing team " + word, family + " rowing team " + word},
        {family + " II", family + " III"},
        {family + " Cup 1998", family + " Cup 1999"},
    });
    const std::array<int, 2> years = TwoYears();
    for (const int side : {0, 1}) AddStranger(side, NewEntity(), names[side ^ swap], years[side]);
  }

  static constexpr int kDaysInAYear = 12 * 28;

  align::Random random_;
  bool named_;
  bool typed_;
  std::array<bool, 2> years_only_;
  float kept_;  // The chance that a graph knows of a holder.
  Job job_;
};

}  // namespace

Job InventJob(unsigned seed) { return Inventor(seed).Invent(); }

}  // namespace hydrastore::bench
