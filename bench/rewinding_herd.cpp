#include "herd.hpp"

#include <array>

namespace gambol::bench {
namespace {

class RewindingHerd final : public Herd {
public:
    explicit RewindingHerd(std::unique_ptr<Herd> herd) : herd_(std::move(herd)) { herd_->save(0); }

    void tick(std::span<const Order> orders) override {
        orders_[ticks_++ % slots].assign(orders.begin(), orders.end());
        const std::size_t from = ticks_ - std::min(ticks_, slots - 1);
        herd_->restore(from % slots);
        for (std::size_t tick = from; tick < ticks_; ++tick) {
            herd_->tick(orders_[tick % slots]);
            herd_->save((tick + 1) % slots);
        }
    }

    [[nodiscard]] DVec3 feet(std::size_t index) const override { return herd_->feet(index); }

private:
    std::unique_ptr<Herd> herd_;
    std::array<std::vector<Order>, slots> orders_;
    std::size_t ticks_ = 0;
};

} // namespace

std::unique_ptr<Herd> make_rewinding_herd(std::unique_ptr<Herd> herd) {
    return std::make_unique<RewindingHerd>(std::move(herd));
}

} // namespace gambol::bench
