// Writing, checking and making the calls of the list `Calls`.
#pragma once

#include "world/replay/calls.hpp"
#include "world/saves/bytes.hpp"

namespace keel::detail {

bool isListedCall(RecordKind kind);

void writeArguments(saving::Writer& out, const LoggedCall& call);
/// Reads a call's arguments and drops them.
void skipArguments(saving::Reader& in, RecordKind kind);
/// Reads them and makes the call. The error is the reader's or the world's.
Status playCall(saving::Reader& in, RecordKind kind, World& world);

}  // namespace keel::detail
