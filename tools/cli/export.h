#pragma once

#include "hydrastore/database.h"
#include "tools/cli/commands.h"
#include "tools/cli/output.h"
#include "tools/formats/output/row_writer.h"

namespace hydrastore::cli {

// For one of the formats that are tables.
formats::RowFormat RowFormatOf(OutputFormat format);

// Writes to `output`, spelling out any control characters if that is a terminal.
formats::TextSink SinkOf(Output& output, OutputFormat format);

// Ends a table, and warns of the cells that it could not hold as they were.
void Finish(formats::RowWriter& rows);

// Writes what is asked for of two graphs to `output`, and commits it. If that is their links and
// there are none, it says why.
void Export(const Database& database, const GraphPair& graphs, const ExportOptions& options,
            Output& output);

}  // namespace hydrastore::cli
