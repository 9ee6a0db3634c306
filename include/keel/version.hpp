/// @file
/// The versions of the library, of its files and of its results. docs/compatibility.md says what each promises.
#pragma once

#include <keel/export.h>
#include <keel/version.h>

#include <cstdint>

namespace keel {

/// The `KEEL_VERSION` of the library that is running, which may differ from the headers' if it is shared.
KEEL_API std::uint32_t libraryVersion();

/// The format of the saves that this release writes. It reads this and every earlier one.
inline constexpr std::uint32_t saveFormatVersion = 1;
/// Releases with the same number give the same bits from the same calls. Saves and replays carry it.
inline constexpr std::uint32_t simulationVersion = 1;

}  // namespace keel
