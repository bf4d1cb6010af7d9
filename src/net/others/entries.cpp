#include "net/others/entries.hpp"
#include "net/bytes.hpp"

#include <cstring>

namespace gambol::net::detail {
namespace {

/// A few words that change together.
struct Channel {
    enum class Code : std::uint8_t {
        difference, ///< Small changes are short.
        symbol,     ///< A name or an id.
        mask,       ///< Which bits have flipped.
    };

    std::size_t first;
    std::size_t count;
    Code code;
    unsigned order = 0; ///< See `BitWriter::put_count`.
    Word limit = 0;     ///< 0 for none.
};

constexpr std::size_t words_in(std::size_t bytes) {
    return bytes / sizeof(Word);
}

#define GAMBOL_CHANNEL(Of, member, ...)                                                                                \
    Channel {                                                                                                          \
        words_in(offsetof(Of, member)), words_in(sizeof(Of::member)), Channel::Code::__VA_ARGS__                       \
    }

// Each list costs one bit while nothing in it changes.
constexpr std::array heading_channels{GAMBOL_CHANNEL(ViewWords, velocity, difference, 4, most::speed),
                                      GAMBOL_CHANNEL(ViewWords, facing, difference, 5, most::half_turn),
                                      GAMBOL_CHANNEL(ViewWords, look, difference, 5, most::half_turn)};
constexpr std::array doing_channels{GAMBOL_CHANNEL(ViewWords, move, symbol),
                                    GAMBOL_CHANNEL(ViewWords, flags, mask),
                                    GAMBOL_CHANNEL(ViewWords, held, mask),
                                    GAMBOL_CHANNEL(ViewWords, layers, mask),
                                    GAMBOL_CHANNEL(ViewWords, stance, symbol),
                                    GAMBOL_CHANNEL(ViewWords, height, difference, 7, most::length),
                                    GAMBOL_CHANNEL(ViewWords, charge, difference, 6, most::direction)};
constexpr std::array ground_channels{GAMBOL_CHANNEL(ViewWords, ground, symbol),
                                     GAMBOL_CHANNEL(ViewWords, surface, symbol),
                                     GAMBOL_CHANNEL(ViewWords, ground_normal, difference, 2, most::direction),
                                     GAMBOL_CHANNEL(ViewWords, ground_point, difference, 2, most::length),
                                     GAMBOL_CHANNEL(ViewWords, stepped, difference, 6, most::word),
                                     GAMBOL_CHANNEL(ViewWords, ground_velocity, difference, 2, most::speed),
                                     GAMBOL_CHANNEL(ViewWords, turn, difference, 6, most::half_turn)};
constexpr std::array hold_channels{GAMBOL_CHANNEL(ViewWords, attitude, difference, 2, most::direction),
                                   GAMBOL_CHANNEL(ViewWords, grip, symbol),
                                   GAMBOL_CHANNEL(ViewWords, grip_point, difference, 5, most::word),
                                   GAMBOL_CHANNEL(ViewWords, grip_normal, difference, 2, most::direction),
                                   GAMBOL_CHANNEL(ViewWords, settling, difference, 4, most::length)};
constexpr std::array rare_channels{GAMBOL_CHANNEL(ViewWords, id, symbol),
                                   GAMBOL_CHANNEL(ViewWords, fineness, difference, 0, most::fineness),
                                   GAMBOL_CHANNEL(ViewWords, radius, symbol, 0, most::word),
                                   GAMBOL_CHANNEL(ViewWords, high, difference, 0, most::high),
                                   GAMBOL_CHANNEL(ViewWords, frame, difference, 4, most::half_turn),
                                   GAMBOL_CHANNEL(ViewWords, teleports, difference),
                                   GAMBOL_CHANNEL(ViewWords, passes, mask),
                                   GAMBOL_CHANNEL(ViewWords, collision, symbol),
                                   GAMBOL_CHANNEL(ViewWords, layout, symbol)};
constexpr std::array carrier_channels{GAMBOL_CHANNEL(CarrierWords, body, symbol),
                                      GAMBOL_CHANNEL(CarrierWords, ridden, mask),
                                      GAMBOL_CHANNEL(CarrierWords, high, difference, 0, most::high),
                                      GAMBOL_CHANNEL(CarrierWords, position, difference, 5),
                                      GAMBOL_CHANNEL(CarrierWords, rotation, difference, 5, most::rotation),
                                      GAMBOL_CHANNEL(CarrierWords, velocity, difference, 4, most::speed)};
constexpr std::array forecast_channels{GAMBOL_CHANNEL(ViewWords, position, difference, 3),
                                       GAMBOL_CHANNEL(ViewWords, move_ticks, difference, 4, most::word),
                                       GAMBOL_CHANNEL(ViewWords, air_ticks, difference, 4, most::word)};

#undef GAMBOL_CHANNEL

using Channels = std::span<const Channel>;
constexpr std::array<Channels, 5> plain_channels{heading_channels, doing_channels, ground_channels, hold_channels,
                                                 rare_channels};

template <class Of> using Flat = Words<sizeof(Of) / sizeof(Word)>;
template <class Of> Flat<Of> flat(const Of& words) {
    return std::bit_cast<Flat<Of>>(words);
}

/// Bits enough for any number below `count`.
unsigned width_for(std::size_t count) {
    return count > 1 ? static_cast<unsigned>(std::bit_width(count - 1)) : 0;
}

struct Encoder {
    BitWriter& bits;
    Shared& shared;

    /// If it is in `list`, writes where, and returns true.
    template <class Item> bool put_known(std::vector<Item>& list, const Item& item) const {
        const auto found = std::ranges::find(list, flat(item), flat<Item>);
        if (bits.put_flag(found != list.end())) {
            bits.put(found - list.begin(), width_for(list.size()));
            return true;
        }
        list.push_back(item);
        return false;
    }

    void put_symbol(Word word) const {
        if (!put_known(shared.symbols, word)) {
            const auto width = static_cast<unsigned>(std::bit_width(static_cast<std::uint32_t>(word) | 1U));
            bits.put(width - 1, 5);
            bits.put(static_cast<std::uint32_t>(word), width);
        }
    }

    void put_id(BodyId id) const {
        put_symbol(static_cast<Word>(id));
        put_symbol(static_cast<Word>(id >> 32U));
    }

    void put_word(const Channel& channel, Word now, Word before) const {
        const auto change = static_cast<std::uint32_t>(now) - static_cast<std::uint32_t>(before);
        if (channel.code == Channel::Code::difference) {
            bits.put_count(change << 1U ^ (0U - (change >> 31U)), channel.order);
        } else if (channel.code == Channel::Code::mask) {
            for (auto flips = static_cast<std::uint32_t>(now ^ before); bits.put_flag(flips != 0); flips &= flips - 1) {
                bits.put(std::countr_zero(flips), 5);
            }
        } else if (channel.count == 1 || bits.put_flag(change != 0)) {
            put_symbol(now);
        }
    }

    void put_channels(Channels channels, std::span<const Word> now, std::span<const Word> before) const {
        const auto put_changed = [&](std::size_t first, std::size_t end) {
            return bits.put_flag(!std::equal(&now[first], now.data() + end, &before[first]));
        };
        if (!put_changed(channels.front().first, channels.back().first + channels.back().count)) {
            return;
        }
        for (const Channel& channel : channels) {
            const std::size_t end = channel.first + channel.count;
            for (std::size_t at = put_changed(channel.first, end) ? channel.first : end; at < end; ++at) {
                put_word(channel, now[at], before[at]);
            }
        }
    }

    void put_view(const View& view, const View& base, Tick elapsed, float dt) const {
        const auto now = flat(view.words);
        const auto before = flat(forecast(base.words, view.words, elapsed, dt));
        for (const Channels channels : plain_channels) {
            put_channels(channels, now, before);
        }
        for (const auto member : {&ViewWords::carrier, &ViewWords::former_carrier}) {
            const CarrierWords& carrier = view.words.*member;
            if (bits.put_flag(flat(carrier) != flat(base.words.*member)) && !put_known(shared.carriers, carrier)) {
                put_channels(carrier_channels, flat(carrier), flat(base.words.*member));
            }
        }
        put_channels(forecast_channels, now, before);
        if (bits.put_flag(view.variables != base.variables && view.variable_bytes() != base.variable_bytes())) {
            Bytes changes;
            put_changes(changes, view.variable_bytes(), base.variable_bytes());
            bits.put_count(static_cast<std::uint32_t>(changes.size()), 3);
            for (const std::byte byte : changes) {
                bits.put(std::to_integer<std::uint64_t>(byte), 8);
            }
        }
    }

    void put_event(const Event& event) const {
        const auto* built_in = std::ranges::find(events::all, event.kind);
        if (bits.put_flag(built_in != events::all.end())) {
            bits.put(built_in - events::all.begin(), width_for(events::all.size()));
        } else {
            put_symbol(static_cast<Word>(event.kind.id));
        }
        if (bits.put_flag(event.value != 0 && std::isfinite(event.value))) {
            put_symbol(std::bit_cast<Word>(event.value));
        }
        if (bits.put_flag(event.body != no_body)) {
            put_id(event.body);
        }
    }
};

struct Decoder {
    BitReader bits;
    Shared shared{};

    void require(bool condition) { bits.bad = bits.bad || !condition; }

    template <class List> typename List::value_type get_item(const List& list) {
        const std::uint64_t index = bits.get(width_for(list.size()));
        require(index < list.size());
        return bits.bad ? typename List::value_type{} : list[index];
    }

    Word get_symbol() {
        return bits.get_flag()
                   ? get_item(shared.symbols)
                   : shared.symbols.emplace_back(static_cast<Word>(bits.get(static_cast<unsigned>(bits.get(5)) + 1)));
    }

    BodyId get_id() {
        const auto low = static_cast<std::uint32_t>(get_symbol());
        return BodyId{static_cast<std::uint32_t>(get_symbol())} << 32U | low;
    }

    Word get_word(const Channel& channel, Word before) {
        auto word = static_cast<std::uint32_t>(before);
        if (channel.code == Channel::Code::difference) {
            const std::uint32_t code = bits.get_count(channel.order);
            word += code >> 1U ^ (0U - (code & 1U));
        } else if (channel.code == Channel::Code::mask) {
            while (bits.get_flag()) {
                word ^= 1U << bits.get(5);
            }
        } else if (channel.count == 1 || bits.get_flag()) {
            return get_symbol();
        }
        return static_cast<Word>(word);
    }

    template <class Of> void get_channels(Channels channels, Of& words) {
        const bool any = bits.get_flag();
        Flat<Of> now = flat(words);
        for (const Channel& channel : channels) {
            const bool changed = any && bits.get_flag();
            for (Word& word : std::span(now).subspan(channel.first, channel.count)) {
                word = changed ? get_word(channel, word) : word;
                require(channel.limit == 0 || (word >= -channel.limit && word <= channel.limit));
                word = bits.bad ? 0 : word;
            }
        }
        words = std::bit_cast<Of>(now);
    }

    View get_view(const View& base, Tick elapsed, float dt) {
        View view = base;
        ViewWords& words = view.words;
        for (const Channels channels : plain_channels) {
            get_channels(channels, words);
        }
        for (CarrierWords* carrier : {&words.carrier, &words.former_carrier}) {
            if (!bits.get_flag()) {
                continue;
            }
            if (bits.get_flag()) {
                *carrier = get_item(shared.carriers);
            } else {
                get_channels(carrier_channels, *carrier);
                shared.carriers.push_back(*carrier);
            }
        }
        const ViewWords expected = forecast(base.words, words, elapsed, dt);
        words.position = expected.position;
        words.move_ticks = expected.move_ticks;
        words.air_ticks = expected.air_ticks;
        get_channels(forecast_channels, words);
        if (bits.get_flag()) {
            Bytes changes;
            for (std::uint32_t left = bits.get_count(3); left > 0 && !bits.bad; --left) {
                changes.push_back(static_cast<std::byte>(bits.get(8)));
            }
            Variables variables = base.variable_bytes();
            Reader reader{changes};
            require(get_changes(reader, variables) && !reader.cut_short && reader.left.empty());
            view.variables = std::make_shared<const Variables>(variables);
        }
        return view;
    }

    Event get_event() {
        Event event;
        if (bits.get_flag()) {
            event.kind = get_item(events::all);
        } else {
            event.kind.id = static_cast<NameId>(get_symbol());
        }
        event.value = bits.get_flag() ? std::bit_cast<float>(get_symbol()) : 0;
        require(std::isfinite(event.value));
        event.body = bits.get_flag() ? get_id() : no_body;
        return event;
    }
};

constexpr unsigned age_order = 3;
const View no_view{};

} // namespace

EntryWriter::EntryWriter(Tick tick, float dt, std::size_t slots, std::size_t most_bytes)
    : tick_(tick), dt_(dt), slot_width_(width_for(slots)), most_bits_(8 * std::min(most_bytes, SIZE_MAX / 8)) {
    bits_.bytes.reserve(std::min(most_bytes, default_budget));
    bits_.put_count(slot_width_);
}

bool EntryWriter::add(const ViewEntry& entry, const Sighting* base) {
    const std::array sizes{bits_.size, shared_.symbols.size(), shared_.carriers.size()};
    const Tick age = base != nullptr ? tick_ - base->tick : 0;
    const Encoder encoder{bits_, shared_};
    bits_.put_flag(true);
    bits_.put(entry.slot, slot_width_);
    if (bits_.put_flag(entry.view != nullptr)) {
        if (bits_.put_flag(age != shared_.base_age)) {
            bits_.put_count(static_cast<std::uint32_t>(age), age_order);
        }
        encoder.put_view(*entry.view, base != nullptr ? *base->view : no_view, age, dt_);
    }
    for (const TimedEvent& timed : entry.events) {
        bits_.put_flag(true);
        bits_.put_count(static_cast<std::uint32_t>(tick_ - timed.tick), age_order);
        encoder.put_event(timed.event);
    }
    bits_.put_flag(false);
    if (!entry.events.empty()) {
        bits_.put_count(static_cast<std::uint32_t>(tick_ - entry.events_until));
        if (!entry.view) {
            encoder.put_id(entry.id);
        }
    }
    // One bit is for the end.
    if (bits_.size >= most_bits_ || count_ == ViewEntry::most_in_packet) {
        bits_.truncate(sizes[0]);
        shared_.symbols.resize(sizes[1]);
        shared_.carriers.resize(sizes[2]);
        return false;
    }
    shared_.base_age = entry.view ? age : shared_.base_age;
    ++count_;
    return true;
}

Bytes EntryWriter::finish() {
    bits_.put_flag(false);
    return count_ > 0 ? std::move(bits_.bytes) : Bytes();
}

Status read_entries(ByteView bytes, Tick tick, float dt, const Sightings& known, std::vector<ViewEntry>& entries) {
    if (bytes.empty()) {
        return {};
    }
    Decoder decoder{{bytes}};
    BitReader& bits = decoder.bits;
    const unsigned slot_width = bits.get_count();
    decoder.require(slot_width <= std::numeric_limits<Slot>::digits);
    for (Tick& age = decoder.shared.base_age; bits.get_flag();) {
        ViewEntry& entry = entries.emplace_back(ViewEntry{static_cast<Slot>(bits.get(slot_width))});
        if (bits.get_flag()) {
            age = bits.get_flag() ? bits.get_count(age_order) : age;
            const View* base = age > 0 ? known.find(entry.slot, tick - age) : &no_view;
            if (base == nullptr) {
                return {"the packet builds on one that is no longer remembered"};
            }
            entry.view = std::make_shared<const View>(decoder.get_view(*base, age, dt));
        }
        while (bits.get_flag()) {
            const Tick ago = bits.get_count(age_order);
            entry.events.push_back({tick - ago, decoder.get_event()});
            decoder.require(ago <= tick && entry.events.size() <= ViewEntry::most_events);
        }
        if (!entry.events.empty()) {
            entry.events_until = tick - bits.get_count();
            entry.id = entry.view ? entry.view->id() : decoder.get_id();
            decoder.require(entry.events_until <= tick);
        }
        decoder.require(entries.size() <= ViewEntry::most_in_packet);
    }
    return {bits.bad || !bits.at_end() ? "the packet's news of other characters is cut short or damaged" : ""};
}

} // namespace gambol::net::detail
