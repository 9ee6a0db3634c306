/// @file
/// The release that these headers are of, in C and in C++. docs/compatibility.md says what later ones keep.
#pragma once

/// The parts of the release's number.
/// @{
#define KEEL_VERSION_MAJOR 0
#define KEEL_VERSION_MINOR 1
#define KEEL_VERSION_PATCH 0
/// @}

/// A release as one number that rises, for `#if KEEL_VERSION >= KEEL_MAKE_VERSION(0, 2, 0)`.
#define KEEL_MAKE_VERSION(major, minor, patch) (1000000U * (major) + 1000U * (minor) + (patch))

/// This release, as such a number.
#define KEEL_VERSION KEEL_MAKE_VERSION(KEEL_VERSION_MAJOR, KEEL_VERSION_MINOR, KEEL_VERSION_PATCH)
