/** @file
 * Marks what a shared build of Keel exports. The C and the C++ headers both use it. */
#pragma once

/** Stands before each class and function that the libraries define. A program needs no define of its own: Windows
 * links to a function that a DLL exports without `dllimport`, and Keel exports no data. */
#if !defined(KEEL_BUILDING_SHARED)
#define KEEL_API
#elif defined(_WIN32)
#define KEEL_API __declspec(dllexport)
#else
#define KEEL_API __attribute__((visibility("default")))
#endif
