#include "c/boundary.hpp"

#include <gambol/io/error.hpp>
#include <gambol/math/ids.hpp>

#include <new>

namespace gambol::c {
namespace {

thread_local std::string last_message;
thread_local const char* last_error = "";

gambol_result report(const char* function, gambol_result result, const char* cause) noexcept {
    try {
        last_message = std::string(function) + ": " + cause;
        last_error = last_message.c_str();
    } catch (const std::bad_alloc&) {
        last_error = "out of memory";
    }
    return result;
}

} // namespace

void refuse(const char* argument, const std::string& fault) {
    throw Failure(GAMBOL_ERROR_ARGUMENT, argument + (" " + fault));
}

void require(const Status& status, gambol_result result) {
    if (!status.ok()) {
        throw Failure(result, status.error);
    }
}

void require_index(std::size_t index, std::size_t count, const char* items) {
    if (index >= count) {
        refuse("index",
               "is " + std::to_string(index) + ", but the number of " + items + " is " + std::to_string(count));
    }
}

void give_count(std::size_t needed, std::uint32_t capacity, std::uint32_t& count) {
    count = static_cast<std::uint32_t>(needed);
    if (needed > capacity) {
        throw Failure(GAMBOL_ERROR_SIZE,
                      "capacity is " + std::to_string(capacity) + ", but must be at least " + std::to_string(needed));
    }
}

void give_bytes(std::span<const std::byte> ours, std::uint8_t* bytes, std::uint32_t capacity, std::uint32_t* length) {
    std::uint8_t* room = given(bytes, capacity, "bytes");
    give_count(ours.size(), capacity, given(length, "length"));
    std::ranges::copy(ours, reinterpret_cast<std::byte*>(room));
}

gambol_result report_exception(const char* function) noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return report(function, failure.result, failure.what());
    } catch (const FileError& error) {
        return report(function, GAMBOL_ERROR_DATA, error.what());
    } catch (const std::bad_alloc&) {
        return report(function, GAMBOL_ERROR_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return report(function, GAMBOL_ERROR_INTERNAL, error.what());
    } catch (...) {
        return report(function, GAMBOL_ERROR_INTERNAL, "an unknown exception");
    }
}

std::size_t size_of(const void* sized, std::size_t alignment, const char* argument) {
    // Anything larger was never set, and anything as small as a pointer is `sizeof` the wrong thing.
    constexpr std::uint32_t largest = 4096;
    std::uint32_t size = 0;
    std::memcpy(&size, &given(static_cast<const unsigned char*>(sized), argument), sizeof size);
    if (size <= sizeof(void*) || size > largest || size % alignment != 0) {
        throw Failure(GAMBOL_ERROR_SIZE,
                      argument + ("->size is " + std::to_string(size)) + ": set it to the sizeof the struct");
    }
    return size;
}

void refuse_newer(const char* argument) {
    throw Failure(GAMBOL_ERROR_VERSION, argument +
                                            (" sets a field that version " + std::to_string(GAMBOL_API_VERSION)) +
                                            " of the API does not have; start the struct as zeros");
}

} // namespace gambol::c

uint32_t gambol_api_version() {
    return GAMBOL_API_VERSION;
}

const char* gambol_last_error() {
    return gambol::c::last_error;
}

uint32_t gambol_name_id(const char* name) {
    return name != nullptr ? gambol::name_id(name) : 0;
}
