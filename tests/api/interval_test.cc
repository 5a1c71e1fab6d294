#include <gmock/gmock.h>

#include "tests/support/test_database.h"

namespace hydrastore::test {
namespace {

std::tuple<std::int64_t, int, int> Parsed(const char* text) {
  const TimePoint point = OrThrow(TimePoint::Parse(text));
  return {point.year(), point.month(), point.day()};
}

TEST(TimePoint, KeepsThePrecisionGiven) {
  EXPECT_EQ(Parsed("1952"), std::tuple(1952, 0, 0));
  EXPECT_EQ(Parsed("1952-03"), std::tuple(1952, 3, 0));
  EXPECT_EQ(Parsed("1952-03-11"), std::tuple(1952, 3, 11));
  EXPECT_EQ(Parsed("+1952-03-11T23:30:00.5-05:00"), std::tuple(1952, 3, 11));
  EXPECT_EQ(Parsed("1952-03-11 08:30"), std::tuple(1952, 3, 11));
  EXPECT_FALSE(OrThrow(TimePoint::Parse("")).known());
  EXPECT_TRUE(OrThrow(TimePoint::Parse("0000")).known());
}

TEST(TimePoint, TakesWhatRealSourcesHold) {
  EXPECT_EQ(Parsed("-0044-03-15"), std::tuple(-44, 3, 15));
  EXPECT_EQ(Parsed("-423"), std::tuple(-423, 0, 0));
  EXPECT_EQ(Parsed("12000"), std::tuple(12000, 0, 0));
  EXPECT_EQ(Parsed("-13800000000"), std::tuple(-13'800'000'000, 0, 0));
  EXPECT_EQ(Parsed("1936-11-31"), std::tuple(1936, 11, 31));
}

TEST(TimePoint, RefusesWhatItWouldHaveToGuess) {
  for (const char* text : {"soon", "-", "1952-", "1952-3-11", "1952-13", "1952-03-32", "1952-00-11",
                           "19520311", "11-03-12", "03/04/1952", "1952-03-11T25:00", "1952-03-11x",
                           "1952.5", "-999999999999999999999"}) {
    const auto point = TimePoint::Parse(text);
    ASSERT_FALSE(point.ok()) << text;
    EXPECT_THAT(point.error().message, testing::HasSubstr(text));
  }
}

}  // namespace
}  // namespace hydrastore::test
