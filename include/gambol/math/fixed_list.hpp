#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>

namespace gambol {

/// A list that never allocates. It converts to `std::span`.
template <class Item, std::size_t Capacity> class FixedList {
public:
    FixedList() {} // NOLINT(modernize-use-equals-default): unused slots cost nothing because they stay unwritten.

    FixedList(const FixedList& other) { *this = other; }
    ~FixedList() = default;

    FixedList& operator=(const FixedList& other) { // NOLINT(cert-oop54-cpp): `memmove` allows for itself.
        size_ = other.size_;
        std::memmove(storage_.data(), other.storage_.data(), size_ * sizeof(Item));
        return *this;
    }

    /// Returns false, and changes nothing, if the list is full.
    bool push_back(const Item& item) {
        if (full()) {
            return false;
        }
        data()[size_++] = item;
        return true;
    }
    void pop_back() { --size_; }
    void clear() { size_ = 0; }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }
    [[nodiscard]] Item* data() { return reinterpret_cast<Item*>(storage_.data()); }
    [[nodiscard]] const Item* data() const { return reinterpret_cast<const Item*>(storage_.data()); }
    [[nodiscard]] Item* begin() { return data(); }
    [[nodiscard]] Item* end() { return data() + size_; }
    [[nodiscard]] const Item* begin() const { return data(); }
    [[nodiscard]] const Item* end() const { return data() + size_; }
    Item& operator[](std::size_t index) { return data()[index]; }
    const Item& operator[](std::size_t index) const { return data()[index]; }

private:
    static_assert(std::is_trivially_copyable_v<Item>);

    std::size_t size_ = 0;
    alignas(Item) std::array<std::byte, sizeof(Item) * Capacity> storage_;
};

} // namespace gambol
