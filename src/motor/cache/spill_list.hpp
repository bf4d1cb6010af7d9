#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <vector>

namespace gambol::detail {

/// A list without a limit that starts on the stack, which stays in the CPU's cache from one character to the next.
/// If it outgrows that it moves to `spill`, whose memory is kept for next time.
template <class Item, std::size_t OnStack> class SpillList {
public:
    explicit SpillList(std::vector<Item>& spill) : spill_(spill) {}
    SpillList(const SpillList&) = delete;
    SpillList& operator=(const SpillList&) = delete;

    /// Makes the item in place.
    template <class Make> Item& add(Make make) {
        if (size_ == capacity_) {
            grow();
        }
        return *new (items_ + size_++) Item(make());
    }
    void clear() { size_ = 0; }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] Item* begin() { return items_; }
    [[nodiscard]] Item* end() { return items_ + size_; }
    Item& operator[](std::size_t index) { return items_[index]; }

private:
    static_assert(std::is_trivially_copyable_v<Item>);

    void grow() {
        const bool on_stack = capacity_ == OnStack;
        capacity_ *= 2;
        if (spill_.size() < capacity_) {
            spill_.resize(capacity_);
        }
        if (on_stack) {
            std::memcpy(static_cast<void*>(spill_.data()), items_, size_ * sizeof(Item));
        }
        items_ = spill_.data();
    }

    std::vector<Item>& spill_;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = OnStack;
    alignas(Item) std::array<std::byte, sizeof(Item) * OnStack> stack_;
    Item* items_ = reinterpret_cast<Item*>(&stack_);
};

} // namespace gambol::detail
