#pragma once

#include <gambol.h>
#include <gambol/math/status.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

// What every function of gambol.h does with its arguments, and with whatever goes wrong.
namespace gambol::c {

/// Thrown to fail the call in progress.
struct Failure : std::runtime_error {
    Failure(gambol_result code, const std::string& cause) : std::runtime_error(cause), result(code) {}

    gambol_result result;
};

[[noreturn]] void refuse(const char* argument, const std::string& fault);
void require(const Status& status, gambol_result result = GAMBOL_ERROR_ARGUMENT);
void require_index(std::size_t index, std::size_t count, const char* items);
/// Tells the caller how much there is, and then fails if that is more than there is room for.
void give_count(std::size_t needed, std::uint32_t capacity, std::uint32_t& count);
/// The same, and copies them.
void give_bytes(std::span<const std::byte> ours, std::uint8_t* bytes, std::uint32_t capacity, std::uint32_t* length);

/// Makes the exception that is being handled this thread's last error.
gambol_result report_exception(const char* function) noexcept;

template <class Work> gambol_result guarded(const char* function, Work work) noexcept {
    try {
        work();
        return GAMBOL_OK;
    } catch (...) {
        return report_exception(function);
    }
}

/// Runs `work`, whose refusals name only a field, and puts the name of the struct and `joint` before that.
template <class Work> auto within(const char* argument, const char* joint, Work work) {
    try {
        return work();
    } catch (const Failure& failure) {
        throw Failure(failure.result, std::string(argument) + joint + failure.what());
    }
}

template <class Item> Item& given(Item* pointer, const char* argument) {
    if (pointer == nullptr) {
        refuse(argument, "is null");
    }
    return *pointer;
}

/// Makes the handle that `make` returns, once it is sure that the caller can take it.
template <class Handle, class Make>
gambol_result making(const char* function, Handle** handle, const char* argument, Make make) {
    return guarded(function, [&] {
        Handle*& made = given(handle, argument);
        made = make();
    });
}

/// An array, which may be null if it is empty.
template <class Item> Item* given(Item* items, std::size_t count, const char* argument) {
    return count > 0 ? &given(items, argument) : items;
}

/// The `size` that a caller's struct starts with, if some version of that struct could have it.
std::size_t size_of(const void* sized, std::size_t alignment, const char* argument);
[[noreturn]] void refuse_newer(const char* argument);

/// A caller's struct of any version as ours. The fields that it lacks are those of `ours`.
template <class Sized> Sized read(const Sized* theirs, const char* argument, Sized ours = {}) {
    const std::size_t size = size_of(theirs, alignof(Sized), argument);
    const std::size_t shared = std::min(size, sizeof ours);
    std::memcpy(&ours, theirs, shared);
    const auto* bytes = reinterpret_cast<const unsigned char*>(theirs);
    bool asks_for_more = std::any_of(bytes + shared, bytes + size, [](unsigned char byte) { return byte != 0; });
    if constexpr (requires { ours.reserved; }) {
        asks_for_more = asks_for_more || ours.reserved != decltype(ours.reserved){};
    }
    if constexpr (requires { ours.reserved_2; }) {
        asks_for_more = asks_for_more || ours.reserved_2 != decltype(ours.reserved_2){};
    }
    if (asks_for_more) {
        refuse_newer(argument);
    }
    return ours;
}

template <class Sized> Sized read_or_defaults(const Sized* theirs, const char* argument) {
    return theirs != nullptr ? read(theirs, argument) : Sized{};
}

/// What `convert` makes of each of a caller's array of structs, of any one version. Its refusals name only a field.
template <class Sized, class Convert>
auto read_all(const Sized* theirs, std::size_t count, const std::string& argument, Convert convert) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(given(theirs, count, argument.c_str()));
    std::vector<decltype(convert(Sized{}))> all;
    for (std::size_t index = 0; index < count; ++index) {
        const std::string name = argument + "[" + std::to_string(index) + "]";
        const Sized item = read(reinterpret_cast<const Sized*>(bytes + index * theirs->size), name.c_str());
        if (item.size != theirs->size) {
            throw Failure(GAMBOL_ERROR_SIZE, name + ".size is not the same as the first one's");
        }
        all.push_back(within(name.c_str(), ".", [&] { return convert(item); }));
    }
    return all;
}

template <class List> const auto& item_of(const List& list, std::uint32_t index, const char* items) {
    require_index(index, list.size(), items);
    return list[index];
}

/// A caller's struct of any version, to fill. Make it first, so that a bad one is refused before anything changes.
template <class Sized> class Answer {
public:
    Answer(Sized* theirs, const char* argument)
        : bytes_(reinterpret_cast<unsigned char*>(theirs)), size_(size_of(theirs, alignof(Sized), argument)) {}

    void fill(Sized ours) const {
        ours.size = static_cast<std::uint32_t>(size_);
        const std::size_t shared = std::min(size_, sizeof ours);
        std::memcpy(bytes_, &ours, shared);
        std::memset(bytes_ + shared, 0, size_ - shared);
    }

private:
    unsigned char* bytes_;
    std::size_t size_;
};

} // namespace gambol::c
