/// @file
/// What every part of the C API uses: errors, handles and storage. keel/keel.h has the rules that all calls follow.
#pragma once

#include <keel/export.h>
#include <keel/version.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
/// Opens declarations that have C linkage.
#define KEEL_C_BEGIN extern "C" {
/// Closes them.
#define KEEL_C_END }
#else
/// Opens declarations that have C linkage.
#define KEEL_C_BEGIN
/// Closes them.
#define KEEL_C_END
#endif

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// One byte. Keel writes 0 or 1, and reads all but 0 as true.
typedef uint8_t KeelBool;

/// How a call ended: `KEEL_OK`, or a `KEEL_ERROR_` constant. A later release may add errors.
typedef uint32_t KeelStatus;

/// The values of a `KeelStatus`.
enum {
    KEEL_OK = 0,                         ///< It was done.
    KEEL_ERROR_INVALID_ARGUMENT = 1,     ///< A value, pointer, size or enumerator is wrong.
    KEEL_ERROR_INVALID_ID = 2,           ///< An id is null or stale.
    KEEL_ERROR_INVALID_OPERATION = 3,    ///< The call does not apply to this object, or not at this time.
    KEEL_ERROR_DEGENERATE_GEOMETRY = 4,  ///< A hull has no volume, or a mesh no area.
    KEEL_ERROR_LIMIT_EXCEEDED = 5,       ///< A value is outside its own range, keel/c/limits.h or a reader's limits.
    KEEL_ERROR_OUT_OF_MEMORY = 6,        ///< The allocator refused.
    KEEL_ERROR_FILE_UNREADABLE = 7,      ///< A file is missing or cannot be read.
    KEEL_ERROR_FILE_MALFORMED = 8,       ///< A file breaks its format's rules.
    KEEL_ERROR_UNSUPPORTED = 9,          ///< A file or a struct needs a feature that this release lacks.
    KEEL_ERROR_FILE_UNWRITABLE = 10,     ///< A file cannot be written. What was at its path is still there.
    KEEL_ERROR_FILE_FOREIGN = 11,        ///< A file is not of the kind that was asked for.
    KEEL_ERROR_FILE_TRUNCATED = 12,      ///< A file ends early.
    KEEL_ERROR_FILE_DAMAGED = 13,        ///< A file's checksum is wrong.
    KEEL_ERROR_FILE_TOO_NEW = 14,        ///< A file has the format of a later release.
    KEEL_ERROR_DESYNC = 15               ///< A replay has parted from the run that it recorded.
};

/// Why a call was refused.
typedef struct KeelError {
    KeelStatus code;    ///< What the call returned.
    char message[252];  ///< Null-terminated UTF-8; names the field, the value and the mend.
} KeelError;

/// Owns shapes and bodies, and steps them: a `keel::World`.
typedef struct KeelWorld KeelWorld;

/// An immutable, reference-counted shape: a `keel::Geometry`. One cooked shape has one address.
typedef struct KeelGeometry KeelGeometry;

/// Owns the arrays and strings that a result points to.
typedef struct KeelStorage KeelStorage;

/// The `KEEL_VERSION` of the library that is running.
KEEL_API uint32_t keelLibraryVersion(void);

/// Frees it, and with it what its result points to. Null is allowed.
KEEL_API void keelStorageFree(KeelStorage* storage);

KEEL_C_END  // NOLINTEND(modernize-use-using)
