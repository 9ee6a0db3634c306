// What keel_bench prints on stdout.
#pragma once

#include "runner/results.hpp"

namespace keel::bench {

void printList(const Options& options);
void printTables(const Options& options, const Results& results);
void printJson(const Options& options, const Results& results);

}  // namespace keel::bench
