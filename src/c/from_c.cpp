#include "c/from_c.hpp"

#include <cstdint>

namespace keel::c {

using detail::makeError;

bool Reader::check(const Status& status) {
    if (ok() && !status)
        status_ = status;
    return status.has_value();
}

bool Reader::refuse(ErrorCode code, const char* fault, std::uint64_t value, const char* mend) {
    if (field_ == nullptr)
        return check(makeError(code, "an argument {} {}; {}", fault, value, mend));
    return check(makeError(code, "{}.{} {} {}; {}", owner_, field_, fault, value, mend));
}

Acceptor* Reader::keep(const Acceptor& acceptor) {
    if (firstAcceptor_.accept == nullptr)
        firstAcceptor_ = acceptor;
    return acceptor == firstAcceptor_ ? &firstAcceptor_ : &laterAcceptors_.emplace_front(acceptor);
}

bool Reader::checkGiven(const void* pointer, const char* what) {
    return pointer != nullptr || check(makeError(ErrorCode::InvalidArgument, "the {} is null; give one", what));
}

bool Reader::checkArray(const void* data, std::size_t count, std::size_t itemSize) {
    if (data == nullptr && count != 0)
        return refuse(ErrorCode::InvalidArgument, "is a null array with a count of", count, "give it items, or 0");
    // Only a file's bytes come near either bound. The usual cause is a negative count.
    if (count > PTRDIFF_MAX / itemSize || (itemSize > 1 && count > INT32_MAX))
        return refuse(ErrorCode::LimitExceeded, "has a count of", count, "give the number of items");
    return true;
}

bool Reader::checkEnum(bool known, std::uint32_t value, const char* type) {
    if (known)
        return true;
    const Error mend = makeError(ErrorCode::InvalidArgument, "give one of the constants of a {}", type);
    return refuse(ErrorCode::InvalidArgument, "is", value, mend.message);
}

bool Reader::checkReserved(const Layout& layout, const void* reserved, std::size_t size) {
    return isZeros(reserved, size) ||
           check(makeError(ErrorCode::Unsupported,
                           "{}.reserved is not zeros; start from the defaults or from zeros, or, if it sets a field of "
                           "a later release, use a later library",
                           layout.name));
}

void Reader::reportTo(const World& world) {
    if (world_ == nullptr)
        world_ = &world;
}

void Reader::adopt(const Error& error) {
    check(error);
    world_ = nullptr;
}

Status Reader::report() const { return world_ != nullptr ? world_->report(status_) : status_; }

}  // namespace keel::c
