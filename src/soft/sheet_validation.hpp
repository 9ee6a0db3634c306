#pragma once

#include "soft/sheets.hpp"

namespace keel::detail {

/// Checks the rules that hold between steps, and names the first that is broken.
Status validateSheets(const Sheets& sheets);

}  // namespace keel::detail
