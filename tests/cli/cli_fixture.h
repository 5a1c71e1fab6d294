#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "tests/formats/files.h"
#include "tests/support/temp_dir.h"

namespace hydrastore::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs the real program in a folder that holds two tellings of who kept which lighthouse. The
// graphs archive (k1, l1...) and atlas (Q1, Q11...) agree, but k4 is in the archive alone.
class CliTest : public testing::Test {
 protected:
  CliTest() {
    std::filesystem::create_directory(dir_ / "tmp");
    Put("archive.tsv",
        "head\trelation\ttail\tstart\tend\n"
        "k1\tkept\tl1\t1871-03-04\t1880-06-17\n"
        "k2\tkept\tl1\t1880-06-18\t1902-11-30\n"
        "k2\tkept\tl2\t1902-12-09\t1911-02-13\n"
        "k3\tkept\tl2\t1911-02-14\t1934-08-21\n"
        "k4\tsank_near\tl9\t1640\t1640\n");
    Put("atlas.tsv",
        "head\trelation\ttail\tstart\tend\n"
        "Q1\tkeeper_of\tQ11\t1871-03-04\t1880-06-17\n"
        "Q2\tkeeper_of\tQ11\t1880-06-18\t1902-11-30\n"
        "Q2\tkeeper_of\tQ12\t1902-12-09\t1911-02-13\n"
        "Q3\tkeeper_of\tQ12\t1911-02-14\t1934-08-21\n");
    Put("archive.names.tsv", "id\tname\nk1\tIngrid Solvang\nk2\tTobias Wrenfield\nk3\tMaeve Orr\n");
    Put("atlas.names.tsv", "id\tname\nQ1\tIngrid Solvang\nQ2\tTobias Wrenfield\nQ3\tMaeve Orr\n");
    Put("seeds.tsv", "source\ttarget\nl1\tQ11\nl2\tQ12\n");
  }

  void Put(const std::string& name, const std::string& text) { WriteFile(dir_ / name, text); }
  std::string Contents(const std::string& name) { return ReadFile(dir_ / name); }
  bool Exists(const std::string& name) { return std::filesystem::exists(dir_ / name); }

  // The folder tmp serves as the system's temporary folder.
  Outcome Shell(const std::string& script) {
    const std::string line = "cd '" + dir_.path().string() +
                             "' && export TMPDIR=\"$PWD/tmp\" PATH='" HYDRASTORE_PROGRAM_FOLDER
                             "':\"$PATH\" && { " +
                             script + "; } </dev/null >stdout 2>stderr";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, Contents("stdout"), Contents("stderr")};
  }

  // The output of a command that must succeed without a message.
  std::string Ok(const std::string& arguments) {
    const Outcome outcome = Shell("hydrastore " + arguments);
    EXPECT_EQ(outcome.status, 0) << arguments;
    EXPECT_EQ(outcome.err, "") << arguments;
    return outcome.out;
  }

  // The message of a command that must end with `status` and without output.
  std::string Fails(int status, const std::string& arguments) {
    const Outcome outcome = Shell("hydrastore " + arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    return outcome.err;
  }

  TempDir dir_;
};

}  // namespace hydrastore::test
