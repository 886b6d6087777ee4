#include "sources/text_source.hpp"

#include <cstring>

#include "base/progress.hpp"
#include "sources/digest.hpp"
#include "sources/reader.hpp"
#include "sources/spool.hpp"
#include "text/table.hpp"

namespace cli {
namespace {

constexpr std::size_t held_bytes = 32 << 20;

// Parts of several rows are read together, unless a call for each is cheaper than the bytes
// between.
constexpr std::size_t bytes_per_read = 256 << 10, most_skipped_bytes = 4096;

// A table is held in memory while it is small, or smaller than a stream's 5 p^2 doubles.
std::size_t bytes_to_hold(std::size_t p) {
    return std::max(held_bytes, 5 * p * p * sizeof(double));
}

// A larger table goes through a stream. It goes to a temporary file if it must be seen again: for
// scores, or because the fit has gaps to treat, which streams do not. With a bounded rank it
// streams from the first row, and has no digest, which would hold every row of a wide table.
class TextSource final : public Source {
public:
    TextSource(InputFile file, const ReadSettings& settings)
        : table_(std::move(file), settings), threads_(settings.threads),
          can_stream_(!settings.gaps.allowed && !settings.gaps.fill_value),
          bounded_(can_stream_ && settings.max_rank > 0), stored_(table_.columns().variables),
          values_(bounded_ ? held_bytes : bytes_to_hold(stored_.size())) {}

    Model fit(const MakeOptions& options, bool every_row) override {
        if (!was_read_) read(options, every_row);
        if (!stream_) return fit_view(kept_rows(), options(), kept_weights());
        prinax_model* model = nullptr;
        check(prinax_stream_solve(stream_.get(), options().get(), &model));
        return Model(model);
    }

    void visit(bool, const Visitor& visitor) override {
        Batch batch;
        if (!was_read_)
            while (table_.read(batch)) visitor(batch);
        else if (digest_)
            for (const auto& [place, row] : digest_->rows()) visitor(batch = row);
        else
            visit_kept_rows(visitor);
    }

    const Columns& columns() const override { return table_.columns(); }
    Names notes() const override { return table_.notes(); }

private:
    void read(const MakeOptions& options, bool every_row) {
        if (bounded_) stream_ = start_stream(options());
        for (Batch batch; table_.read(batch);) {
            if (!stream_ && can_stream_ &&
                !values_.has_room_for(batch.values.size() * sizeof(double))) {
                stream_ = start_stream(options());
                if (!every_row) start_digest();
            }
            if (stream_) push(stream_, batch.values.data(), batch.rows, batch.weights);
            if (digest_)
                digest_->add(batch);
            else if (every_row || !bounded_)
                keep(batch);
        }
        was_read_ = true;
    }

    void start_digest() {
        digest_.emplace(stored_.size(), threads_);
        visit_kept_rows([&](const Batch& batch) { digest_->add(batch); });
    }

    void visit_kept_rows(const Visitor& visitor) const {
        const Index p = std::ssize(columns().variables);
        Batch batch;
        std::size_t label_start = 0;
        for (const auto& [rows, label_end] : batches_) {
            show_progress("scoring", static_cast<double>(batch.first) / static_cast<double>(rows_));
            batch.rows = rows;
            batch.values.resize(rows * p);
            copy(batch.first, rows, 0, p, batch.values.data());
            batch.weights = kept_weights(batch.first, rows);
            batch.labels = kept_labels(label_start, label_end);
            visitor(batch);
            batch.first += rows;
            label_start = label_end;
        }
    }

    Stream start_stream(const Options& options) const {
        prinax_stream* created = nullptr;
        check(prinax_stream_create(std::ssize(stored_), options.get(), &created));
        Stream stream(created);
        if (rows_ > 0) push(stream, held_values(), rows_, kept_weights());
        return stream;
    }

    void push(const Stream& stream, const double* values, Index rows,
              const std::vector<double>& weights) const {
        const prinax_view x = input_view(values, rows, std::ssize(stored_));
        check(prinax_stream_push(stream.get(), &x, weights.empty() ? nullptr : weights.data(),
                                 threads_));
    }

    void keep(const Batch& batch) {
        values_.append(batch.values.data(), batch.values.size() * sizeof(double));
        weights_.append(batch.weights.data(), batch.weights.size() * sizeof(double));
        std::string labels;
        for (const std::string& label : batch.labels) labels.append(label).push_back('\0');
        labels_.append(labels.data(), labels.size());
        batches_.emplace_back(batch.rows, labels_.size());
        rows_ += batch.rows;
    }

    const double* held_values() const {
        return reinterpret_cast<const double*>(values_.in_memory());
    }

    prinax_view kept_rows() {
        const Index p = std::ssize(columns().variables);
        if (held_values() && columns().variables == stored_)
            return input_view(held_values(), rows_, p);
        reader_.copy = [this](auto... block) { copy(block...); };
        return reader_.view(PRINAX_FLOAT64, rows_, p);
    }

    // The stored rows may also have columns that never came to hold a number.
    void copy(Index row, Index rows, Index column, Index count, double* out) const {
        const std::size_t width = stored_.size(), row_bytes = width * sizeof(double);
        if (count == std::ssize(stored_))
            return values_.read(row * row_bytes, out, rows * row_bytes);
        std::vector<std::size_t> places;
        for (const std::size_t j : std::span(columns().variables).subspan(column, count))
            places.push_back(std::ranges::lower_bound(stored_, j) - stored_.begin());
        const std::size_t span = places.back() - places.front() + 1;
        const Index at_once = (width - span) * sizeof(double) > most_skipped_bytes
                                  ? 1
                                  : static_cast<Index>(1 + bytes_per_read / row_bytes);
        std::vector<double> part;
        for (Index first = row; first < row + rows; first += at_once) {
            part.resize((std::min(at_once, row + rows - first) - 1) * width + span);
            values_.read((first * width + places.front()) * sizeof(double), part.data(),
                         part.size() * sizeof(double));
            for (std::size_t start = 0; start < part.size(); start += width)
                for (const std::size_t place : places)
                    *out++ = part[start + place - places.front()];
        }
    }

    std::vector<double> kept_weights() const { return kept_weights(0, rows_); }

    std::vector<double> kept_weights(Index first, Index rows) const {
        std::vector<double> weights(columns().weight ? rows : 0);
        if (!weights.empty())
            weights_.read(first * sizeof(double), weights.data(), rows * sizeof(double));
        return weights;
    }

    Names kept_labels(std::size_t start, std::size_t end) const {
        std::string text(end - start, '\0');
        labels_.read(start, text.data(), text.size());
        Names labels;
        for (std::size_t at = 0; at < text.size(); at += labels.back().size() + 1)
            labels.emplace_back(text.c_str() + at);
        return labels;
    }

    Table table_;
    int threads_;
    bool can_stream_, bounded_, was_read_ = false;
    std::vector<std::size_t> stored_; // the columns of values_
    Spool values_, weights_{held_bytes / 4}, labels_{held_bytes / 4};
    std::vector<std::pair<Index, std::size_t>> batches_; // their rows, and where their labels end
    Index rows_ = 0;
    Reader reader_;
    Stream stream_;
    std::optional<Digest> digest_; // in place of the kept rows
};

} // namespace

std::unique_ptr<Source> text_source(InputFile file, const ReadSettings& settings) {
    return std::make_unique<TextSource>(std::move(file), settings);
}

} // namespace cli
