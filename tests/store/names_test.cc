#include "store/names.h"

#include <gtest/gtest.h>

namespace hydrastore::store {
namespace {

TEST(Names, AnIdSpellsAName) {
  EXPECT_EQ(NameInId("<Luis_Milla>"), "Luis Milla");
  EXPECT_EQ(NameInId("yago:Luis_Milla"), "Luis Milla");
  EXPECT_EQ(NameInId("https://en.example.org/wiki/AC/DC_(band)"), "AC/DC (band)");
  EXPECT_EQ(NameInId("http://example.org/people#Zo%C3%AB_Ash"), "Zoë Ash");
  EXPECT_EQ(NameInId("Port_u0028_Ash_u0029_"), "Port(Ash)");
  EXPECT_EQ(NameInId("2004_Summer_Olympics"), "2004 Summer Olympics");
  EXPECT_EQ(NameInId("Ada"), "Ada");
  EXPECT_EQ(NameInId("東京"), "東京");
}

TEST(Names, ACodeSpellsNone) {
  for (const char* code :
       {"Q42", "A1234567", "17", "x", "wd:Q42", "http://example.org/entity/Q42", "person_17",
        "Staff_Record_1017", "Order_17_Open", "PER-1017-EN", "http://example.org/p/10#this",
        "row_17_of_table", "/m/0bcdx", "_:genid", "deadbeefcafe",
        "9e107d9d372bb6826bd81d3542a419d6", "123e4567-fade-beef-a456-42661417400a", "用户17"}) {
    EXPECT_EQ(NameInId(code), "") << code;
  }
}

TEST(Names, FoldingIgnoresCaseAccentsScriptAndPunctuation) {
  EXPECT_EQ(FoldName("  Zoë  O'Brien-Ash, Jr. "), "zoe o brien ash jr");
  EXPECT_EQ(FoldName("Москва"), "moskva");
  EXPECT_EQ(FoldName("http://example.org/resource/Port_Ash"), "port ash");
  EXPECT_EQ(FoldName("Police (New Ambria)"), "police(new ambria");
  EXPECT_EQ(FoldName("(Untitled)"), "untitled");
  EXPECT_EQ(FoldName("?!"), "");
  EXPECT_LE(FoldName(std::string(60'000, 'a')).size(), 256U);
}

TEST(Names, OnlyAnAbsoluteIriIsTheSameEverywhere) {
  EXPECT_TRUE(IsAbsoluteIri("https://example.org/Q1"));
  EXPECT_TRUE(IsAbsoluteIri("<urn:isbn:0451450523>"));
  EXPECT_FALSE(IsAbsoluteIri("wd:Q1"));
  EXPECT_FALSE(IsAbsoluteIri("<Luis_Milla>"));
}

}  // namespace
}  // namespace hydrastore::store
