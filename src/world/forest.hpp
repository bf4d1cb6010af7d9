#pragma once

#include "world/box_tree.hpp"

#include <algorithm>
#include <iterator>

namespace gambol::detail {

/// Finds which items are near something, while they come and go. Each keeps its `bounds()` while it is in.
/// A tree cannot grow, so there are several, each at least twice the size of the next.
/// Adding an item then rebuilds only small ones, most of the time.
template <class Item> class Forest {
public:
    void add(Item& item) {
        std::vector<Item*> members{&item};
        std::size_t kept = groves_.size();
        for (; kept > 0 && groves_[kept - 1].members.size() < 2 * members.size(); --kept) {
            std::ranges::remove_copy(groves_[kept - 1].members, std::back_inserter(members), nullptr);
        }
        Grove merged(members);
        groves_.resize(kept + 1);
        groves_.back() = std::move(merged);
    }

    void remove(Item& item) {
        for (Grove& grove : groves_) {
            grove.tree.search(item.bounds(), [&](std::size_t first, std::size_t count) {
                std::ranges::replace(std::span(grove.members).subspan(first, count), &item, nullptr);
            });
        }
    }

    template <class Shape, class Visit> void search(const Shape& shape, Visit visit) const {
        for (const Grove& grove : groves_) {
            grove.tree.search(shape, [&](std::size_t first, std::size_t count) {
                for (Item* item : std::span(grove.members).subspan(first, count)) {
                    if (item != nullptr) {
                        visit(*item);
                    }
                }
            });
        }
    }

private:
    struct Grove {
        Grove() = default;
        explicit Grove(std::span<Item* const> given) {
            std::vector<Bounds> boxes(given.size());
            std::ranges::transform(given, boxes.begin(), &Item::bounds);
            for (const std::uint32_t index : tree.build(boxes)) {
                members.push_back(given[index]);
            }
        }

        BoxTree tree;
        std::vector<Item*> members; ///< Null where one was removed, until the grove is next merged.
    };

    std::vector<Grove> groves_;
};

} // namespace gambol::detail
