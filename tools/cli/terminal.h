#pragma once

#include <string>
#include <string_view>

#include "hydrastore/alignment.h"

// Messages and progress, on standard error. Any thread may call these.
namespace hydrastore::cli {

// `text` with control characters and invalid UTF-8 spelt as \xNN, so that a terminal obeys none.
std::string Printable(std::string_view text);

// Prints "hydrastore: message" as a line.
void Say(std::string_view message);

// Replaces the progress line. It shows only on a terminal.
void ShowActivity(std::string_view activity);
void ShowProgress(const Progress& progress);
void ClearProgress();

}  // namespace hydrastore::cli
