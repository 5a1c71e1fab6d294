#pragma once

// Marks what the shared library exports.
#define HYDRASTORE_API __attribute__((visibility("default")))
