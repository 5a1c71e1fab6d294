#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

// The benchmark's workloads, each on a data set's folder. docs/results.md describes them.
namespace hydrastore::bench {

void TimeFormats(const std::filesystem::path& data_set);
void TimeInterfaces(const std::filesystem::path& data_set);
void TimeLiveStores(std::span<const std::filesystem::path> data_sets);
void MeasureAgreement(const std::filesystem::path& data_set);
void MeasureBatches(const std::filesystem::path& data_set);
void MeasureBank(const std::filesystem::path& data_set);

// Writes a data set with about this many facts in its two graphs together.
void Generate(const std::filesystem::path& data_set, std::uint64_t facts);

// Writes a data set of so many copies of another.
void Multiply(const std::filesystem::path& data_set, const std::filesystem::path& original,
              unsigned copies);

}  // namespace hydrastore::bench
