// Opens a store, writes one term of office to each of two graphs, and asks for the link.

#include <cstdlib>
#include <iostream>
#include <type_traits>
#include <utility>

#include "hydrastore/database.h"

using namespace hydrastore;

template <typename T>
T OrExit(Result<T>&& result) {
  if (!result.ok()) {
    std::cerr << result.error().message << '\n';
    std::exit(1);
  }
  if constexpr (!std::is_void_v<T>) return std::move(result).value();
}

int main(int count, char** arguments) {
  Database database = OrExit(Database::Open(count > 1 ? arguments[1] : "coast.store"));
  const Interval term{OrExit(TimePoint::Parse("1874-10-04")), OrExit(TimePoint::Of(1889))};

  Write encyclopedia;
  OrExit(encyclopedia.AddFact({"Agnes_Holloway", "keeper of", "Skerry_Point", term}));
  OrExit(database.Apply("encyclopedia", std::move(encyclopedia)));

  Write ledger;
  OrExit(ledger.AddFact({"L32", "paid at", "L90", term}));
  OrExit(ledger.AddName("L32", "Holloway, Agnes"));
  OrExit(database.Apply("ledger", std::move(ledger)));

  for (const Match& match : OrExit(database.Get("ledger", "L32")).matches) {
    std::cout << "L32 is " << match.id << ", with confidence " << match.confidence << '\n';
  }
}
